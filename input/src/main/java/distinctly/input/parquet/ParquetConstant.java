package distinctly.input.parquet;

import distinctly.input.record.Column;
import distinctly.input.record.CopiedColumn;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A column that is not stored: it has the value of a folder in every row, or is missing. */
final class ParquetConstant implements ParquetValues {
  private final CopiedColumn column;
  private final int length;

  ParquetConstant(String name, String value, int capacity) {
    byte[] text = value.getBytes(StandardCharsets.UTF_8);
    length = text.length;
    column = new CopiedColumn(name, capacity);
    column.append(0, text, 0, length);
    read(capacity);
  }

  @Override
  public Column column() {
    return column;
  }

  @Override
  public void open(FileChannel file, ParquetGroup group, long firstRow) {}

  @Override
  public int available() {
    return Integer.MAX_VALUE;
  }

  /** Gives back their value to any rows that were cleared in the last batch. */
  @Override
  public void read(int rows) {
    if (!column.uniform) {
      Arrays.fill(column.ends, length);
      column.uniform = true;
    }
  }

  @Override
  public void close() {}
}
