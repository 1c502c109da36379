package distinctly.store.cells;

import distinctly.store.file.Database;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds cells, wherever they lie: in the table of their span, or in the journal. */
public final class CellReader {
  /** Reading past this many unwanted rows costs about as much as another query. */
  private static final int LONGEST_GAP = 32;

  public final Journal journal;
  final Database db;
  @Nullable DecodedUnions decoded;

  public CellReader(Database db) {
    this.db = db;
    journal = new Journal(db);
  }

  /** Has scans of few sketches keep them decoded, in so many bytes. Only a reader may do this. */
  public void keepDecoded(long memory) {
    decoded = new DecodedUnions(this, memory);
  }

  /**
   * Hands over, in no order, the cells that together hold some keys' ids in a period. Each comes
   * with the place of its key.
   *
   * @param keys ascending
   */
  void read(Period period, int[] keys, ObjIntConsumer<Cell> sink) {
    readTable(period, keys, sink);
    journal.read(period, keys, sink);
  }

  /** Does the same without the journal, so that a key has at most one cell. */
  void readTable(Period period, int[] keys, ObjIntConsumer<Cell> sink) {
    for (int first = 0, last = 0; first < keys.length; first = ++last) {
      while (last + 1 < keys.length && keys[last + 1] - keys[last] <= LONGEST_GAP) {
        last++;
      }
      db.query(
          period.span().selectRange,
          row -> {
            int place = Arrays.binarySearch(keys, Period.keyOf(row.getLong(1)));
            if (place >= 0) {
              sink.accept(new Cell(period, keys[place], Database.blob(row, 2)), place);
            }
          },
          period.row(keys[first]),
          period.row(keys[last]));
    }
  }

  /** Returns the keys that have ids in any of some periods. */
  public BitSet keysIn(List<Period> periods) {
    var keys = new BitSet();
    for (Period period : periods) {
      db.query(
          period.span().selectIds,
          row -> keys.set(Period.keyOf(row.getLong(1))),
          period.row(0),
          period.lastRow());
      keys.or(journal.keysIn(period));
    }
    return keys;
  }

  /** Returns the periods that have rows in a span's table, whatever the list of days says. */
  public List<Period> periodsInTable(Span span) {
    List<Period> periods = new ArrayList<>();
    for (long after = Long.MIN_VALUE; ; ) {
      List<String> next = db.texts(span.selectNext, after);
      if (next.isEmpty()) {
        return periods;
      }
      long row = Long.parseLong(next.get(0));
      periods.add(Period.ofRow(span, row));
      after = row | 0xFFFFFFFFL;
    }
  }
}
