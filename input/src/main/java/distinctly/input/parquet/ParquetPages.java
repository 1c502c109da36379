package distinctly.input.parquet;

import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Spares;
import distinctly.input.bytes.Words;
import distinctly.input.stream.FileCursor;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;

/** Reads a column's pages one at a time into the same buffers, however large its row groups are. */
final class ParquetPages {
  private static final int MAX_PAGE_BYTES = 1 << 30;

  /** A header may hold a page's least and greatest value. */
  private static final int MAX_HEADER_BYTES = 2 * Limits.RECORD_BYTES;

  /**
   * A page up to this size is accepted even if its column claims less in total, as few writers
   * check that.
   */
  private static final int USUAL_PAGE_BYTES = 1 << 24;

  /** A smaller buffer lives and dies in the young generation, which costs little. */
  private static final int LEAST_SPARE_BYTES = 1 << 16;

  private static final Spares<byte[]> SPARES = new Spares<>(buffer -> buffer.length);

  /** The current page without compression, up to {@link #length}. */
  byte[] bytes = new byte[0];

  int length;

  private byte[] stored = new byte[0];
  private byte[] kept = new byte[0];
  private InputStream in = InputStream.nullInputStream();
  private ColumnMetaData chunk = new ColumnMetaData();
  private long fileSize;

  static InputStream stream(FileChannel file, long start) {
    return new BufferedInputStream(new FileCursor(file, start));
  }

  /** Returns where a column's first page is. */
  static long start(ColumnMetaData metadata) {
    long data = metadata.data_page_offset;
    long dictionary = metadata.dictionary_page_offset;
    // Some writers give 0 for a dictionary that they do not have.
    return dictionary > 0 && (data == 0 || dictionary < data) ? dictionary : data;
  }

  void open(FileChannel file, ColumnMetaData metadata) throws IOException {
    chunk = metadata;
    fileSize = file.size();
    in = stream(file, start(metadata));
  }

  /** Reads the header of a page, which must then be loaded or skipped. */
  PageHeader nextHeader() throws IOException {
    return ThriftInput.decode(new PageHeader(), in, MAX_HEADER_BYTES);
  }

  /** Returns how many values and nulls a page of data has, and 0 for any other page. */
  static int valueCount(PageHeader header) {
    return switch (header.type) {
      case DATA_PAGE -> header.data_page_header.num_values;
      case DATA_PAGE_V2 -> header.data_page_header_v2.num_values;
      case DICTIONARY_PAGE, INDEX_PAGE -> 0;
    };
  }

  void skip(PageHeader header) throws IOException {
    in.skipNBytes(header.compressed_page_size);
  }

  void load(PageHeader header) throws IOException {
    int size = header.compressed_page_size;
    length = header.uncompressed_page_size;
    if (size > Math.min(fileSize, MAX_PAGE_BYTES)
        || length < 0
        || length > MAX_PAGE_BYTES
        || length > Math.max(chunk.total_uncompressed_size, USUAL_PAGE_BYTES)) {
      throw new IOException("a page is larger than its column");
    }
    DataPageHeaderV2 second = header.data_page_header_v2;
    boolean compressed =
        chunk.codec != CompressionCodec.UNCOMPRESSED && (second == null || second.is_compressed);
    if (!compressed) {
      length = size;
      bytes = read(bytes, header);
      return;
    }
    stored = read(stored, header);
    bytes = withRoom(bytes, length);
    int levels =
        second == null
            ? 0
            : second.repetition_levels_byte_length + second.definition_levels_byte_length;
    if (levels > Math.min(size, length)) {
      // The rest would have a negative length, which snappy's native code takes for a huge one.
      throw new IOException("levels go past their page");
    }
    System.arraycopy(stored, 0, bytes, 0, levels);
    if (levels < length) {
      ParquetCodecs.decompress(chunk.codec, stored, levels, size, bytes, length);
    }
  }

  /** Leaves the current page's bytes as they are, until this is called again. */
  void keep() {
    byte[] free = kept;
    kept = bytes;
    bytes = free;
  }

  /** Leaves the buffers to other readers. Nothing that was read may be used any more. */
  void close() {
    for (byte[] buffer : List.of(stored, bytes, kept)) {
      if (buffer.length >= LEAST_SPARE_BYTES) {
        SPARES.give(buffer);
      }
    }
    stored = bytes = kept = new byte[0];
  }

  private byte[] read(byte[] reusable, PageHeader header) throws IOException {
    int size = header.compressed_page_size;
    byte[] buffer = withRoom(reusable, size);
    if (in.readNBytes(buffer, 0, size) < size) {
      throw new EOFException("a page goes past the end of the file");
    }
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(buffer, 0, size);
      if ((int) crc.getValue() != header.crc) {
        throw new IOException("a page does not match its checksum");
      }
    }
    return buffer;
  }

  private static byte[] withRoom(byte[] buffer, int size) {
    if (size + Words.SLACK <= buffer.length) {
      return buffer;
    }
    byte[] spare = size < LEAST_SPARE_BYTES ? null : SPARES.take(size + Words.SLACK);
    return spare == null ? new byte[size + size / 16 + Words.SLACK] : spare;
  }
}
