package distinctly.input.parquet;

import java.io.IOException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.RowGroup;

/** The metadata of a row group. A column chunk's is decoded only when it is asked for. */
final class ParquetGroup {
  private static final int COLUMNS_FIELD = 1;

  final long rows;

  private final ThriftStruct chunks;

  ParquetGroup(ThriftStruct groups, int index) throws IOException {
    this.chunks = groups.enter(index, COLUMNS_FIELD);
    this.rows = Math.max(0, chunks.decodeWithoutList(new RowGroup()).num_rows);
  }

  ColumnChunk chunk(ParquetField field) throws IOException {
    if (field.chunk() >= chunks.size()) {
      throw new IOException("a row group lacks a column");
    }
    return chunks.decode(field.chunk(), new ColumnChunk());
  }
}
