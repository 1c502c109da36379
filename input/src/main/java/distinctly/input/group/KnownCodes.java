package distinctly.input.group;

import distinctly.input.record.Codes;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the groups of rows by their columns' {@link Codes}, such as days and the entries of a
 * Parquet dictionary. For most rows, the text is then never written or compared.
 */
final class KnownCodes {
  private static final int SLOT_BITS = 14;
  private static final long FREE = -1;

  /** The rows whose groups the last {@link #lookUp} did not find. */
  final int[] unknown = new int[RowBatch.MAX_ROWS];

  private final long[] joined = new long[RowBatch.MAX_ROWS];
  private final @Nullable Codes[] codes;
  private long[] keys = {};
  private int[] groups = {};
  private boolean coded;

  KnownCodes(int columns) {
    codes = new Codes[columns];
  }

  /** Notes the groups of the chosen rows that are known, and returns how many are not. */
  int lookUp(RowBatch batch, Column[] columns, int[] groupOfRow) {
    coded = join(columns, batch.rows[batch.chosen - 1] + 1);
    if (!coded) {
      System.arraycopy(batch.rows, 0, unknown, 0, batch.chosen);
      return batch.chosen;
    }
    int count = 0;
    for (int i = 0, chosen = batch.chosen; i < chosen; i++) {
      int row = batch.rows[i];
      int slot = slot(joined[row]);
      groupOfRow[row] = groups[slot];
      if (keys[slot] != joined[row]) {
        unknown[count++] = row;
      }
    }
    return count;
  }

  /** Takes the groups that have been found for the unknown rows. */
  void learn(int count, int[] groupOfRow) {
    for (int i = 0; coded && i < count; i++) {
      long key = joined[unknown[i]];
      keys[slot(key)] = key;
      groups[slot(key)] = groupOfRow[unknown[i]];
    }
  }

  /** Puts each row's codes into one number, and returns false if that cannot be done. */
  @SuppressWarnings("ReferenceEquality")
  private boolean join(Column[] columns, int rows) {
    int bits = 0;
    boolean changed = !coded;
    for (int i = 0; i < columns.length; i++) {
      Codes own = columns[i].codes();
      if (own == null || (bits += own.bits()) >= Long.SIZE) {
        return false;
      }
      changed |= own != codes[i];
      codes[i] = own;
      append(own.ofRow(), own.bits(), i == 0 ? 0 : -1, rows);
    }
    if (changed) {
      keys = keys.length > 0 ? keys : new long[1 << SLOT_BITS];
      groups = groups.length > 0 ? groups : new int[1 << SLOT_BITS];
      Arrays.fill(keys, FREE);
    }
    return true;
  }

  private void append(int[] ofRow, int bits, long kept, int rows) {
    long mask = (1L << bits) - 1;
    for (int row = 0; row < rows; row++) {
      joined[row] = (joined[row] & kept) << bits | (ofRow[row] & mask);
    }
  }

  private static int slot(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
  }
}
