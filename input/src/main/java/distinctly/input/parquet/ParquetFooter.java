package distinctly.input.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.format.FileMetaData;

/**
 * A file's metadata. Nearly all of it describes column chunks, of which few are wanted, so a chunk
 * is decoded only by the thread that needs it.
 */
final class ParquetFooter {
  static final String ENCRYPTED = "it is encrypted";

  private static final int TRAILER_BYTES = 8;
  private static final int ROW_GROUPS_FIELD = 4;

  /** All but the row groups. */
  final FileMetaData metadata;

  private final ThriftStruct groups;

  ParquetFooter(FileChannel file) throws IOException {
    groups = new ThriftStruct(read(file), 0, ROW_GROUPS_FIELD);
    metadata = groups.decodeWithoutList(new FileMetaData());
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

  ParquetGroup group(int index) throws IOException {
    return new ParquetGroup(groups, index);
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
