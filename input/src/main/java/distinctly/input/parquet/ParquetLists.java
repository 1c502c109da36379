package distinctly.input.parquet;

import distinctly.input.bytes.Limits;
import distinctly.input.record.Column;
import distinctly.input.record.ListColumn;
import java.io.IOException;
import java.nio.channels.FileChannel;

/**
 * Reads a column of lists. Its pages hold a run of elements, each marked if it continues a list. A
 * list that is null or empty has one null element there, and a list of lists is read as one list.
 */
final class ParquetLists implements ParquetValues {
  private final ParquetField field;
  private final ParquetReader elements;
  private final ListColumn lists;
  private final int[] repeats;

  /** How many of the row group's elements have not been taken from its pages. */
  private long unread;

  private int next;
  private int size;

  ParquetLists(ParquetField field, int capacity) {
    this.field = field;
    this.elements = new ParquetReader(field, capacity);
    this.lists = new ListColumn(field.name(), capacity);
    this.repeats = new int[capacity];
  }

  @Override
  public Column column() {
    return lists;
  }

  @Override
  public void open(FileChannel file, ParquetGroup group, long firstRow) throws IOException {
    elements.open(file, group, firstRow);
    unread = group.chunk(field).meta_data.num_values - firstRow;
    next = size;
  }

  @Override
  public int available() {
    return repeats.length;
  }

  @Override
  public void read(int rows) throws IOException {
    Column values = elements.column();
    lists.reset();
    for (int row = 0; row < rows; row++) {
      if (!hasNext()) {
        throw new IOException("a column has fewer lists than there are rows");
      }
      lists.start(row);
      do {
        lists.add(row, values.bytes, values.starts[next], values.ends[next]);
        next++;
        if (lists.ends[row] - lists.starts[row] > Limits.RECORD_BYTES) {
          throw new IOException("a list is longer than a record may be");
        }
      } while (hasNext() && repeats[next] > 0);
    }
  }

  @Override
  public void close() {
    elements.close();
  }

  private boolean hasNext() throws IOException {
    if (next == size && unread > 0) {
      size = Math.min(repeats.length, elements.available());
      next = 0;
      unread -= size;
      elements.readRepeats(repeats, size);
      elements.read(size);
      elements.column().loadText();
    }
    return next < size;
  }
}
