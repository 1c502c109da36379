package distinctly.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Whether a file writes 1 February as {@code 01/02/2024} or as {@code 02/01/2024}. The first date
 * that can be read only one way settles it for the whole file, however late that date comes.
 */
final class DateOrder {
  private final Table table;
  private final ReadOptions options;
  private boolean searched;
  private @Nullable Boolean dayFirst;

  /** Takes a table whose first column is the time. */
  DateOrder(Table table, ReadOptions options) {
    this.table = table;
    this.options = options;
  }

  /**
   * Returns null if no date settles it. Reads the file a second time, up to the first that does.
   */
  synchronized @Nullable Boolean isDayFirst() {
    if (!searched) {
      searched = true;
      TimeParser parser = new TimeParser(options, () -> null);
      try (Table again = table.reopen()) {
        again.scan(batch -> search(batch, parser, again), part -> {});
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return dayFirst;
  }

  private void search(Batch batch, TimeParser parser, Table again) {
    for (int row = 0; row < batch.chosen && dayFirst == null; row++) {
      if (batch.columns.get(0).day(row, parser) != TimeParser.INVALID) {
        dayFirst = parser.evidentOrder();
      }
    }
    if (dayFirst != null) {
      again.stop();
    }
  }
}
