package distinctly.input.parquet;

import distinctly.input.record.Column;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** Fills one thread's column from a file, some rows at a time. */
interface ParquetValues {
  Column column();

  /** Starts at a row other than 0 only if the column has one value per row. */
  void open(FileChannel file, ParquetGroup group, long firstRow) throws IOException;

  /** Returns how many rows can be read at once, which is at least one. */
  int available() throws IOException;

  /** Reads no more rows than are {@link #available}. */
  void read(int rows) throws IOException;

  /** Gives up the memory that the column's values lie in. */
  void close();
}
