package distinctly.input.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * A file's metadata. Nearly all of it describes column chunks, of which few are wanted, so a chunk
 * is decoded only by the thread that needs it.
 */
final class ParquetFooter {
  static final String ENCRYPTED = "it is encrypted";

  private static final int TRAILER_BYTES = 8;
  private static final int ROW_GROUPS_FIELD = 4;
  private static final int COLUMNS_FIELD = 1;

  /** All but the row groups. */
  final FileMetaData metadata;

  private final byte[] bytes;
  private final ThriftCursor groups;

  ParquetFooter(FileChannel file) throws IOException {
    bytes = read(file);
    groups = new ThriftCursor(bytes, 0, ROW_GROUPS_FIELD);
    metadata = ThriftInput.decode(new FileMetaData(), groups.keeping(new BitSet()));
  }

  private static byte[] read(FileChannel file) throws IOException {
    long end = file.size() - TRAILER_BYTES;
    byte[] trailer = ParquetPages.stream(file, Math.max(0, end)).readNBytes(TRAILER_BYTES);
    String magic = new String(trailer, StandardCharsets.ISO_8859_1);
    if (magic.endsWith("PARE")) {
      throw new IOException(ENCRYPTED);
    } else if (end < 0 || !magic.endsWith("PAR1")) {
      throw new IOException("no footer; is it truncated, unfinished, or itself zipped?");
    }
    int length = ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (length <= 0 || length > end) {
      throw new IOException("its footer is longer than the file");
    } else if (length > Runtime.getRuntime().maxMemory() / 4) {
      throw new IOException("its footer is damaged, or too large for the memory");
    }
    byte[] footer = new byte[length];
    ParquetPages.stream(file, end - length).readNBytes(footer, 0, length);
    return footer;
  }

  int groupCount() {
    return groups.size();
  }

  /** Returns a row group in which all chunks but the wanted ones are null. */
  RowGroup group(int index, BitSet wanted) throws IOException {
    var chunks = new ThriftCursor(bytes, groups.startOf(index), COLUMNS_FIELD);
    if (chunks.size() < wanted.length()) {
      throw new IOException("a row group lacks a column");
    }
    RowGroup group = ThriftInput.decode(new RowGroup(), chunks.keeping(wanted));
    Iterator<ColumnChunk> decoded = group.columns.iterator();
    ColumnChunk[] all = new ColumnChunk[wanted.length()];
    for (int i = wanted.nextSetBit(0); i >= 0; i = wanted.nextSetBit(i + 1)) {
      all[i] = decoded.next();
    }
    return group.setColumns(Arrays.asList(all));
  }

  /** A table's folder is refused, but a shell's wildcard names its files one by one. */
  boolean isOfTable() {
    for (int i = 0; i < metadata.getKey_value_metadataSize(); i++) {
      String key = metadata.key_value_metadata.get(i).key;
      if (key.equals("iceberg.schema") || key.startsWith("hoodie_")) {
        return true;
      }
    }
    return false;
  }
}
