package distinctly.input.record;

import distinctly.core.Hasher;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.Numbers;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.time.TimeParser;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link RowBatch}: each row's text as a range of {@link #bytes}, empty when the
 * value is missing. A typed column overrides the methods here to avoid writing text that nobody
 * reads.
 */
public class Column {
  private static final byte[] NO_TEXT = new byte[Words.SLACK];

  public final String name;
  public final int[] starts;
  public final int[] ends;

  /** Has {@link Words#SLACK} bytes after every value. */
  public byte[] bytes = new byte[Words.SLACK];

  /** True only if all rows of the current batch have one value, so that one can stand for all. */
  public boolean uniform;

  public Column(String name, int capacity) {
    this.name = name;
    this.starts = new int[capacity];
    this.ends = new int[capacity];
  }

  public final void set(int row, int start, int end) {
    starts[row] = start;
    ends[row] = end;
  }

  /** Must be called, once per batch or more, before the text is read. */
  public void loadText() {}

  /** Returns numbers that stand for this batch's values, if the column has any. */
  public @Nullable Codes codes() {
    return null;
  }

  /** Returns the form of the name under which other files have this column. */
  public String matchedName() {
    return ColumnNames.fold(name);
  }

  /** Returns whether values are text in the file, and so may be spelled in several ways. */
  public boolean isText() {
    return true;
  }

  /** Returns true only if every value's text is known to be its id, without a look at each row. */
  public boolean isClean() {
    return false;
  }

  /** Returns whether a value is how this format writes that there is none. */
  public boolean isNull(int row) {
    return false;
  }

  /** Writes a whole number as its digits, if this format has numbers; returns whether it did. */
  public boolean simplifyNumber(int row) {
    return false;
  }

  /** Returns whether values are stored as floating-point numbers, which may have lost digits. */
  public boolean isFloating() {
    return false;
  }

  /** Returns whether a value is a whole number that has lost digits. */
  public boolean isRounded(int row) {
    return Values.hasExponent(bytes, starts[row], ends[row]) && Numbers.isRounded(text(row));
  }

  /** Makes a value missing. */
  public void clear(int row) {
    ends[row] = starts[row];
    uniform = false;
  }

  /** Makes every value one that the record does not have, and lets go of their block. */
  public final void clearAll() {
    bytes = NO_TEXT;
    Arrays.fill(starts, 0);
    Arrays.fill(ends, 0);
  }

  public final boolean hasText(int row, byte[] text) {
    return Arrays.equals(bytes, starts[row], ends[row], text, 0, text.length);
  }

  public final String text(int row) {
    return Values.decode(bytes, starts[row], ends[row]);
  }

  /** Hashes the batch's chosen rows into {@code hashes}, leaving out missing values. */
  public void hash(RowBatch batch, Hasher hasher, Hashes hashes) {
    loadText();
    int count = 0;
    for (int i = 0; i < batch.chosen; i++) {
      int row = batch.rows[i];
      int length = ends[row] - starts[row];
      if (length > 0) {
        hashes.values[count] = hasher.hash(bytes, starts[row], length);
        hashes.rows[count++] = row;
      }
    }
    hashes.count = count;
  }

  /** Returns the batch's earliest and latest time as two rows, or null if that takes parsing. */
  public @Nullable Column timeSpan() {
    return null;
  }

  /** Reads a row's value as a time, and returns what {@link TimeParser#day} does. */
  public int day(int row, TimeParser parser) {
    return parser.day(bytes, starts[row], ends[row]);
  }
}
