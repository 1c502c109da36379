package distinctly.input.record;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Some hundreds of records, column by column. Each stage runs one short loop over a batch, which
 * stays in the processor's cache and is reused, so that nothing is allocated per record.
 */
public final class RowBatch {
  public static final int MAX_ROWS = 1024;

  private static final int[] ALL_ROWS = new int[MAX_ROWS];

  static {
    for (int row = 0; row < MAX_ROWS; row++) {
      ALL_ROWS[row] = row;
    }
  }

  public final int capacity;

  /** The columns of the {@link WantedColumns}, in its order. */
  public final List<Column> columns = new ArrayList<>();

  /**
   * If every column is read and most may be missing from these rows, those beyond the named ones
   * that are not.
   */
  public @Nullable List<Column> present;

  /** Each row's line number within its part of the file. */
  public final int[] lines;

  /** The first {@link #chosen} entries are the rows that no stage has dropped. */
  public final int[] rows;

  public int chosen;

  /** For live events, each chosen row's minute since 1970 by the clocks of the zone. */
  public long @Nullable [] minutes;

  /** Where faults in these rows are reported. */
  public FilePart part = new FilePart(0);

  /** Creates a batch with fewer rows the more columns it has. */
  public RowBatch(int width) {
    capacity = Math.max(8, Math.min(MAX_ROWS, 32 * MAX_ROWS / Math.max(1, width)));
    lines = new int[capacity];
    rows = new int[capacity];
  }

  /** Takes in {@code size} fresh rows, all chosen. */
  public void begin(int size) {
    System.arraycopy(ALL_ROWS, 0, rows, 0, size);
    chosen = size;
    part.records += size;
  }

  public void keep(IntPredicate test) {
    int kept = 0;
    for (int i = 0; i < chosen; i++) {
      if (test.test(rows[i])) {
        rows[kept++] = rows[i];
      }
    }
    chosen = kept;
  }
}
