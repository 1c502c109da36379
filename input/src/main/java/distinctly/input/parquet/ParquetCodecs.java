package distinctly.input.parquet;

import com.github.luben.zstd.Zstd;
import distinctly.input.result.InputException;
import distinctly.input.stream.Compression;
import distinctly.input.stream.Libdeflate;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyApi;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyNative;

/** Decompresses Parquet pages. */
final class ParquetCodecs {
  private ParquetCodecs() {}

  /** Decompresses {@code in[from, to)} into exactly {@code out[from, end)}, which has slack. */
  static void decompress(CompressionCodec codec, byte[] in, int from, int to, byte[] out, int end)
      throws IOException {
    int length = to - from;
    int room = end - from;
    long written;
    try {
      written =
          switch (codec) {
            // Native snappy is faster than Java's, but trusts the page's length, so check that.
            case SNAPPY ->
                NativeSnappy.API.uncompressedLength(in, from, length) != room
                    ? 0
                    : NativeSnappy.API.rawUncompress(in, from, length, out, from);
            case ZSTD -> Zstd.decompressByteArray(out, from, room, in, from, length);
            case LZ4_RAW -> new Lz4Decompressor().decompress(in, from, length, out, from, room);
            case LZ4 -> oldLz4(in, from, to, out, end);
            case GZIP -> gzip(in, from, length, out, room);
            default ->
                throw new InputException(
                    codec + " compression is not supported; write the file with zstd or snappy");
          };
    } catch (LinkageError | SnappyError e) {
      throw Compression.unloadable(codec.name(), e);
    }
    if (written != room) {
      throw new IOException("a page has " + written + " bytes instead of " + room);
    }
  }

  private static int gzip(byte[] in, int from, int length, byte[] out, int room)
      throws IOException {
    if (Libdeflate.inflate(ByteBuffer.wrap(in, from, length), ByteBuffer.wrap(out, from, room))) {
      return room;
    }
    InputStream page = new ByteArrayInputStream(in, from, length);
    try (InputStream plain = Compression.GZIP.decompress(page)) {
      // Asking for a byte too many makes it reach, and check, the last checksum.
      return plain.readNBytes(out, from, room + 1);
    }
  }

  /** Reads pages marked LZ4, which some writers frame as Hadoop does and others leave bare. */
  private static int oldLz4(byte[] in, int from, int to, byte[] out, int end) {
    try {
      return hadoopLz4(in, from, to, out, end);
    } catch (RuntimeException notFramed) {
      return new Lz4Decompressor().decompress(in, from, to - from, out, from, end - from);
    }
  }

  /** Hadoop's framing: a block's plain size, then pieces that each start with their own size. */
  private static int hadoopLz4(byte[] in, int from, int to, byte[] out, int end) {
    ByteBuffer frames = ByteBuffer.wrap(in, from, to - from);
    int at = from;
    while (frames.hasRemaining()) {
      int size = frames.getInt();
      Objects.checkFromIndexSize(at, size, end);
      for (int blockEnd = at + size; at < blockEnd; ) {
        int length = frames.getInt();
        at += new Lz4Decompressor().decompress(in, frames.position(), length, out, at, end - at);
        frames.position(frames.position() + length);
      }
    }
    return at - from;
  }

  /** Snappy's own loader searches the class path even for code that is unpacked already. */
  private static final class NativeSnappy {
    static final SnappyApi API = load();

    private static SnappyApi load() {
      String unpacked = System.getProperty("distinctly.snappy.library");
      if (unpacked == null) {
        Snappy.maxCompressedLength(0); // Any call loads the code.
      } else {
        System.load(unpacked);
      }
      return new SnappyNative();
    }
  }
}
