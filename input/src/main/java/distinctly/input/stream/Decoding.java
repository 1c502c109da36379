package distinctly.input.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Turns stored bytes into UTF-8 text without compression or a byte-order mark. */
public final class Decoding {
  static final int MAGIC_BYTES = 10;

  private Decoding() {}

  /** Returns a stream whose first bytes can be looked at without being consumed. */
  public static PushbackInputStream peekable(InputStream in) {
    return new PushbackInputStream(in, MAGIC_BYTES);
  }

  /** Returns the first few bytes, and leaves them to be read. */
  public static byte[] peek(PushbackInputStream in) throws IOException {
    byte[] first = in.readNBytes(MAGIC_BYTES);
    in.unread(first);
    return first;
  }

  /** Returns the length of UTF-8's byte-order mark if some bytes begin with it, and else 0. */
  public static int markLength(byte[] first) {
    return new String(first, ISO_8859_1).startsWith("\u00ef\u00bb\u00bf") ? 3 : 0;
  }

  /** Returns a stream's text. That is the stream itself, past any mark, if it is plain UTF-8. */
  public static InputStream decode(PushbackInputStream in, @Nullable Charset encoding)
      throws IOException {
    Compression kind = Compression.of(peek(in));
    if (kind == null) {
      return utf8(in, encoding);
    }
    PushbackInputStream unpacked = peekable(kind.decompress(in));
    if (Compression.of(peek(unpacked)) != null) {
      throw new IOException("the data is compressed twice; decompress it once first");
    }
    return utf8(unpacked, encoding);
  }

  /**
   * Returns at most so many bytes of a delivery's text. It may be gzipped, but have no other
   * compression, since those let the data say how much memory it takes to unpack.
   */
  public static byte[] delivery(byte[] body, @Nullable Charset encoding, int most)
      throws IOException {
    if (body.length > 0 && body[0] == '{' && encoding == null) {
      return body;
    }
    PushbackInputStream in = peekable(new ByteArrayInputStream(body));
    Compression kind = Compression.of(peek(in));
    if (kind != null && kind != Compression.GZIP) {
      throw new IOException("of the kinds of compression, only gzip is taken");
    }
    try (InputStream text = decode(in, encoding)) {
      return text.readNBytes(most);
    }
  }

  private static InputStream utf8(PushbackInputStream in, @Nullable Charset encoding)
      throws IOException {
    byte[] first = peek(in);
    if (markLength(first) > 0) {
      in.readNBytes(markLength(first));
      return in;
    } else if (Arrays.equals(first, new byte[MAGIC_BYTES])) {
      // After logrotate's copytruncate, a writer goes on at its old place and leaves a hole.
      InputStream rest = new BufferedInputStream(in, 1 << 16);
      skipZeros(rest);
      return utf8(peekable(rest), encoding);
    } else if (encoding != null && encoding.name().startsWith("UTF-32")) {
      return transcode(in, encoding);
    }
    String mark = new String(first, ISO_8859_1);
    if (mark.startsWith("\u00ff\u00fe") || mark.startsWith("\u00fe\u00ff")) {
      return transcode(in, StandardCharsets.UTF_16);
    }
    return encoding == null || encoding.equals(UTF_8) ? in : transcode(in, encoding);
  }

  /** Skips zero bytes in a stream that supports marks. */
  private static void skipZeros(InputStream in) throws IOException {
    byte[] zeros = new byte[512];
    byte[] next = new byte[zeros.length];
    for (int count = 0, other = -1; count >= 0 && other < 0; ) {
      in.mark(next.length);
      count = in.read(next);
      other = count < 0 ? -1 : Arrays.mismatch(next, 0, count, zeros, 0, count);
      if (other >= 0) {
        in.reset();
        in.skipNBytes(other);
      }
    }
  }

  /** The decoder is strict: replacing bad bytes could make two ids one. */
  private static InputStream transcode(InputStream in, Charset encoding) throws IOException {
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, encoding.newDecoder()))
        .setCharset(UTF_8)
        .get();
  }
}
