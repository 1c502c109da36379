package distinctly.store;

import static distinctly.store.Events.SETTINGS;
import static distinctly.store.Events.START;
import static distinctly.store.Events.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.store.Events.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
  private static final List<Event> EVENTS = Events.random(5, 1500, 50);
  private static final String S0 = "(SELECT id FROM keys WHERE value = '[\"s0\"]')";
  private static final String FIRST_DAY_OF_S0 = "id = " + (START.toEpochDay() << 32) + " | " + S0;

  @TempDir Path folder;
  private Path file;
  private Store store;

  @BeforeEach
  void fill() {
    file = folder.resolve("store.db");
    store = Events.store(file, EVENTS);
  }

  private List<String> faults() {
    try (Snapshot snapshot = store.read()) {
      return snapshot.verify();
    }
  }

  private List<Count> report(Query query) {
    try (Snapshot snapshot = store.read()) {
      return snapshot.report(query);
    }
  }

  private void assertRefusedAndUnchanged(String message) throws IOException {
    byte[] before = Files.readAllBytes(file);
    assertThatThrownBy(store::read)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(message);
    assertThatThrownBy(() -> Events.commit(store.write(SETTINGS), EVENTS))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(message);
    assertThat(file).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("store.db");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "\n", "day,client\n2024-01-01,a\n"})
  void aFileThatIsNotAStoreIsLeftAlone(String text) throws IOException {
    Files.writeString(file, text);
    assertRefusedAndUnchanged("is not a Distinctly store");
  }

  @Test
  void somebodyElsesDatabaseIsLeftAlone() throws IOException, SQLException {
    Files.delete(file);
    Events.sql(file, "CREATE TABLE customers (name)");
    assertRefusedAndUnchanged("not a Distinctly store");
  }

  @Test
  void aNewerStoreIsLeftAlone() throws IOException, SQLException {
    Events.sql(file, "PRAGMA user_version = 3");
    assertRefusedAndUnchanged("has store format 3, and this version knows format 2");
  }

  @Test
  void aStoreThatWasCutShortIsLeftAlone() throws IOException {
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 50_000));
    assertRefusedAndUnchanged("is damaged");
  }

  @Test
  void aMistypedPathCreatesNothing() {
    Store typo = Store.at(folder.resolve("stoer.db"));

    assertThat(typo.settings()).isEmpty();
    assertThatThrownBy(typo::read).hasMessageStartingWith("there is no store at");
    assertThatThrownBy(() -> typo.keepOnly(START, START))
        .hasMessageStartingWith("there is no store");
    assertThatThrownBy(() -> typo.backup(folder.resolve("copy.db")))
        .hasMessageContaining("no store");
    assertThatThrownBy(() -> Store.at(folder.resolve("new.db")).merge(List.of(typo)))
        .hasMessageContaining("no store");
    assertThatThrownBy(() -> Store.at(folder.resolve("no/such.db")).write(SETTINGS).commit())
        .hasMessageEndingWith("its folder does not exist");
    assertThat(folder.toFile().list()).containsExactly("store.db");
  }

  @ParameterizedTest
  @ValueSource(strings = {"substr(sketch, 1, length(sketch) - 1)", "x''", "'text'", "zeroblob(40)"})
  void aDamagedDayIsNamedAndCanBeReplaced(String damage) throws SQLException {
    Map<String, String> before = contents(store);
    Events.sql(file, "UPDATE daily SET sketch = " + damage + " WHERE " + FIRST_DAY_OF_S0);
    Query firstDay = Query.by("signature").asOf(START.plusDays(1)).windows(2);
    String place = "signature=s0 for the day 2023-11-20";

    assertThat(faults()).singleElement().asString().contains(place);
    assertThatThrownBy(() -> report(firstDay)).hasMessageContaining(place);
    assertThatThrownBy(() -> Events.commit(store.write(SETTINGS), EVENTS))
        .hasMessageContaining(place);
    assertThat(report(firstDay.whereNot("signature", "s0"))).isNotEmpty();

    Events.commit(
        store.replaceDays(SETTINGS), EVENTS.stream().filter(e -> e.day().equals(START)).toList());
    assertThat(contents(store)).isEqualTo(before);
  }

  @Test
  void aDamagedUnionIsNamedAndMergingIntoANewStoreMendsIt() throws SQLException {
    Map<String, String> before = contents(store);
    Events.sql(file, "UPDATE yearly SET sketch = x'00' WHERE id & 0xFFFFFFFF = " + S0);

    assertThat(faults()).hasSize(2);
    assertThatThrownBy(() -> report(Query.by("signature")))
        .hasMessageContainingAll("signature=s0 for the year 2023", "Merge");

    Store mended = Store.at(folder.resolve("mended.db"));
    mended.merge(List.of(store));
    assertThat(contents(mended)).isEqualTo(before);
  }

  @Test
  void aDamagedUnionIsRebuiltWhenItsKeyGetsIds() throws SQLException {
    Map<String, String> before = contents(store);
    Events.sql(file, "UPDATE monthly SET sketch = x'' WHERE id & 0xFFFFFFFF = " + S0);
    Events.sql(file, "UPDATE yearly SET sketch = x'00' WHERE id & 0xFFFFFFFF = " + S0);
    Events.commit(store.write(SETTINGS), EVENTS);
    assertThat(contents(store)).isEqualTo(before);
  }

  @Test
  void aMissingDayIsNoticed() throws SQLException {
    Events.sql(file, "DELETE FROM daily WHERE " + FIRST_DAY_OF_S0);
    assertThat(faults()).singleElement().asString().contains("signature=s0 for the month 2023-11");
  }

  @Test
  void anAlteredKeyIsNoticed() throws SQLException {
    Events.sql(file, "UPDATE keys SET value = '[\"t0\"]' WHERE id = " + S0);
    assertThatThrownBy(() -> report(Query.by("signature")))
        .hasMessageContaining("now reads signature=t0, was altered");
  }

  @Test
  void aFlippedBitIsFoundOrChangesNoSketch() throws IOException {
    Map<String, String> before = contents(store);
    byte[] sound = Files.readAllBytes(file);
    var random = new Random(1);
    int found = 0;
    for (int i = 0; i < 150; i++) {
      byte[] flipped = sound.clone();
      flipped[random.nextInt(flipped.length)] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, flipped);
      boolean verifies;
      try {
        verifies = faults().isEmpty();
      } catch (StoreException e) {
        verifies = false;
      }
      if (verifies) {
        assertThat(contents(store)).isEqualTo(before);
      } else {
        found++;
      }
    }
    assertThat(found).isGreaterThan(30);
  }
}
