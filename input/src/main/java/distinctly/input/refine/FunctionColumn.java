package distinctly.input.refine;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.input.function.Functions;
import distinctly.input.record.Column;
import distinctly.input.record.CopiedColumn;
import distinctly.input.record.RowBatch;
import distinctly.input.time.TimeParser;
import java.util.List;

/**
 * A function's values. They are worked out when they are first needed, and so not for the rows that
 * conditions have dropped by then. The rules for ids look through it to its argument.
 */
final class FunctionColumn extends CopiedColumn {
  /** Whether the batch has new rows. */
  boolean stale = true;

  private final RowBatch batch;
  private final Column argument;
  private final Functions.Transform transform;
  private final byte[][] nulls;

  /** Takes the texts for which the function gives no value, as for a missing one. */
  FunctionColumn(
      String name,
      RowBatch batch,
      Column argument,
      Functions.Transform transform,
      List<String> nulls) {
    super(name, batch.capacity);
    this.batch = batch;
    this.argument = argument;
    this.transform = transform;
    this.nulls = nulls.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  @Override
  public void loadText() {
    if (stale) {
      stale = false;
      argument.loadText();
      transform.prepare(batch, argument);
      reset();
      for (int i = 0; i < batch.chosen; i++) {
        compute(batch.rows[i]);
      }
    }
  }

  private void compute(int row) {
    start(row);
    boolean missing = argument.starts[row] == argument.ends[row] || argument.isNull(row);
    for (byte[] text : nulls) {
      missing |= argument.hasText(row, text);
    }
    if (!missing) {
      transform.apply(argument.bytes, argument.starts[row], argument.ends[row], this, row);
    }
  }

  @Override
  public boolean isText() {
    return !isFloating();
  }

  @Override
  public boolean isFloating() {
    return argument.isFloating();
  }

  @Override
  public boolean isRounded(int row) {
    return argument.isRounded(row);
  }

  @Override
  public boolean simplifyNumber(int row) {
    boolean changed = argument.simplifyNumber(row);
    compute(row);
    return changed;
  }

  @Override
  public int day(int row, TimeParser parser) {
    loadText();
    return super.day(row, parser);
  }
}
