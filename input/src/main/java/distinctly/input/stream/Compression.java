package distinctly.input.stream;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import distinctly.input.result.InputException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** The kinds of compression that are read, each as any number of concatenated streams. */
public enum Compression {
  GZIP,
  ZSTD,
  BZIP2,
  XZ;

  /** Recognises compression by a file's first ten bytes. */
  static @Nullable Compression of(byte[] first) {
    String hex = HexFormat.of().formatHex(first);
    if (hex.startsWith("1f8b")) {
      return GZIP;
    } else if (hex.startsWith("28b52ffd") || (hex.startsWith("5") && hex.startsWith("2a4d18", 2))) {
      // The second test finds zstd's skippable frames, with which pzstd begins its files.
      return ZSTD;
    } else if (hex.startsWith("425a68") && (hex.endsWith("59265359") || hex.endsWith("45385090"))) {
      return BZIP2;
    }
    return hex.startsWith("fd377a585a00") ? XZ : null;
  }

  public InputStream decompress(InputStream compressed) throws IOException {
    try {
      return new FilterInputStream(Libraries.open(this, compressed)) {
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
          try {
            return in.read(bytes, offset, length);
          } catch (IOException e) {
            throw damaged(e);
          }
        }
      };
    } catch (IOException e) {
      throw damaged(e);
    } catch (LinkageError e) {
      throw unloadable(name(), e);
    }
  }

  /** Zstd and snappy unpack their native code into the temporary folder, and run it from there. */
  public static InputException unloadable(String codec, Error cause) {
    return new InputException(
        "the native code for "
            + codec.toLowerCase(Locale.ROOT)
            + " cannot be loaded; if "
            + System.getProperty("java.io.tmpdir")
            + " is read-only, full or noexec, name another folder with -Djava.io.tmpdir=DIR in"
            + " JAVA_OPTS",
        cause);
  }

  private IOException damaged(IOException cause) {
    String data = "the " + name().toLowerCase(Locale.ROOT) + " data";
    return new IOException(
        cause instanceof EOFException
            ? data + " is truncated; is the file still being written or copied?"
            : data + " is truncated or damaged (" + cause.getMessage() + ")",
        cause);
  }

  /** A class of its own, so that reading a plain file loads none of these libraries. */
  private static final class Libraries {
    static InputStream open(Compression kind, InputStream in) throws IOException {
      return switch (kind) {
        case GZIP -> in instanceof FileStream file ? new GzipFile(file) : new GzipStream(in);
        case ZSTD -> new ZstdInputStreamNoFinalizer(buffered(in)).setLongMax(31);
        case BZIP2 -> new BZip2CompressorInputStream(buffered(in), true);
        case XZ -> new XZInputStream(buffered(in));
      };
    }

    private static InputStream buffered(InputStream in) {
      return new BufferedInputStream(in, 1 << 16);
    }
  }
}
