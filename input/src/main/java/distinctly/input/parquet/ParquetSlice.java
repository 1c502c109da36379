package distinctly.input.parquet;

import distinctly.input.record.RowBatch;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageEncodingStats;

/** Some rows of a row group, which one thread reads. */
final class ParquetSlice {
  private static final int LEAST_ROWS = 1 << 19;
  private static final int MOST_SLICES = 16;

  /** Each slice decompresses the dictionary and its own first page, so these must be small. */
  private static final int MOST_PAGE_BYTES = 4 << 20;

  /** The fewest bytes in which an offset index lists a page, or near that. */
  private static final int BYTES_PER_ENTRY = 10;

  final long rows;

  private final ParquetGroup group;
  private final long first;
  private long done;

  /** Takes one of so many slices. Of a group that cannot be cut, the first has all the rows. */
  ParquetSlice(ParquetGroup group, List<ParquetField> fields, int index, int count)
      throws IOException {
    long all = group.rows;
    long each = count > 1 && canCut(group, fields) ? all / count + 1 : all;
    this.group = group;
    this.first = Math.min(all, index * each);
    this.rows = Math.min(each, all - first);
  }

  /** Returns into how many slices to cut each group, so that a few large ones busy all threads. */
  static int perGroup(long rows, int groups) {
    long bySize = rows / Math.max(1, groups) / LEAST_ROWS;
    return (int) Math.max(1, Math.min(bySize, MOST_SLICES / Math.max(1, groups)));
  }

  private static boolean canCut(ParquetGroup group, List<ParquetField> fields) throws IOException {
    for (ParquetField field : fields) {
      if (!canCut(group.chunk(field), group.rows)) {
        return false;
      }
    }
    return true;
  }

  private static boolean canCut(ColumnChunk chunk, long rows) {
    ColumnMetaData column = chunk.meta_data;
    // Lists have more values than rows, and then a page's header does not tell its rows.
    return column.num_values == rows
        && column.total_uncompressed_size / pageCount(chunk) <= MOST_PAGE_BYTES
        && column.data_page_offset - ParquetPages.start(column) <= MOST_PAGE_BYTES;
  }

  private static long pageCount(ColumnChunk chunk) {
    long pages = 0;
    for (int i = 0; i < chunk.meta_data.getEncoding_statsSize(); i++) {
      PageEncodingStats kind = chunk.meta_data.encoding_stats.get(i);
      pages += kind.count;
    }
    return Math.max(1, pages > 0 ? pages : chunk.offset_index_length / BYTES_PER_ENTRY);
  }

  /** Fills a batch with the next rows, and returns false if there are none. */
  boolean next(FileChannel file, List<ParquetValues> readers, RowBatch batch) throws IOException {
    if (done == rows) {
      return false;
    }
    int count = (int) Math.min(batch.capacity, rows - done);
    for (int i = 0; i < readers.size(); i++) {
      if (done == 0) {
        readers.get(i).open(file, group, first);
      }
      count = Math.min(count, readers.get(i).available());
    }
    for (int i = 0; i < readers.size(); i++) {
      readers.get(i).read(count);
    }
    batch.begin(count);
    number(batch.lines, batch.rows, count, (int) done + 1);
    done += count;
    return true;
  }

  /** Adding to an array, unlike counting, lets the compiler use SIMD. */
  private static void number(int[] lines, int[] rows, int count, int firstLine) {
    for (int i = 0; i < count; i++) {
      lines[i] = rows[i] + firstLine;
    }
  }
}
