package distinctly.input.record;

import distinctly.grammar.Bounds;
import java.util.Arrays;

/**
 * What a file says of a column's values in one of its parts.
 *
 * @param ends has the {@link Bounds#low} end in row 0, and the high one in row 1
 */
public record ValueRange(Column ends, Bounds.Order order, boolean someMissing) {
  public Bounds bounds() {
    ends.loadText();
    return new Bounds(end(0), end(1), order, someMissing);
  }

  private byte[] end(int row) {
    return Arrays.copyOfRange(ends.bytes, ends.starts[row], ends.ends[row]);
  }
}
