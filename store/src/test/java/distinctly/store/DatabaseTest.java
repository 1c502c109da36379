package distinctly.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.store.file.Database;
import distinctly.store.file.StoreFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  @Test
  void aReaderWithoutLocksNoticesAWrite(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("shared.db");
    Store store = Events.store(file, Events.random(1, 50, 5));
    Files.setLastModifiedTime(file, FileTime.fromMillis(1000));

    var db = new Database(new StoreFile(file, StoreException::new), true);
    Catalog catalog = Catalog.forReading(db);
    try (var snapshot =
        new Snapshot(catalog, new KeyNumbers(catalog), Clock.systemUTC(), 1 << 28, db::close)) {
      Events.commit(store.write(Events.SETTINGS), Events.random(2, 50, 9));

      assertThatThrownBy(() -> snapshot.report(Query.everybody()))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("try again");
    }
  }
}
