package distinctly.input.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A text whose first bytes have been read, so that its format can be told from them. */
public final class Text {

  private static final int HEAD_BYTES = 1 << 18;
  private static final int CHECKED_BYTES = 1 << 14;

  public final byte[] head;
  public final InputStream rest;

  /** Whether the head is all there is. */
  public final boolean uncut;

  private Text(byte[] head, InputStream rest, boolean uncut) {
    this.head = head;
    this.rest = rest;
    this.uncut = uncut;
  }

  /** Returns a text that is all head. */
  public static Text of(byte[] all) {
    return new Text(all, InputStream.nullInputStream(), true);
  }

  /** Returns a text that has no head. */
  public static Text unread(InputStream in) {
    return new Text(new byte[0], in, false);
  }

  /** Reads a head that shows only what kind of file this is. */
  public static Text glance(InputStream in) throws IOException {
    return new Text(in.readNBytes(Decoding.MAGIC_BYTES), in, false);
  }

  /** Reads the head of a stream: at least one line, unless that is too long. */
  public static Text of(InputStream in) throws IOException {
    return of(in, null);
  }

  /** Reads the head of a live stream, which is cut short as soon as there is {@code enough}. */
  public static Text of(InputStream in, @Nullable Predicate<byte[]> enough) throws IOException {
    boolean sized = in instanceof FileStream || in instanceof ByteArrayInputStream;
    return of(in, enough, sized ? bufferSize(in.available()) : HEAD_BYTES);
  }

  /** Reads the head of a stream that rewrites this text. */
  public Text rewritten(InputStream in, @Nullable Predicate<byte[]> enough) throws IOException {
    return of(in, enough, bufferSize());
  }

  /** Returns the room in which to read this text, or a rewriting of it. */
  public int bufferSize() {
    return uncut ? bufferSize(head.length) : HEAD_BYTES;
  }

  /** Clearing room for a whole head would take longer than reading a small text. */
  private static int bufferSize(int length) {
    return Math.min(length, HEAD_BYTES - 1) + 1;
  }

  private static Text of(InputStream in, @Nullable Predicate<byte[]> enough, int likely)
      throws IOException {
    byte[] head = new byte[likely];
    int length = 0;
    while (true) {
      int count = in.read(head, length, head.length - length);
      if (count < 0) {
        return of(Arrays.copyOf(head, length));
      }
      length += count;
      boolean full = length == head.length && length >= HEAD_BYTES;
      if (full
          ? length > Limits.RECORD_BYTES || Words.lastLineEnd(head, 0, length) >= 0
          : enough != null && enough.test(Arrays.copyOf(head, length))) {
        return new Text(Arrays.copyOf(head, length), in, false);
      }
      if (length == head.length) {
        head =
            Arrays.copyOf(
                head, Math.min(Math.max(2 * length, HEAD_BYTES), Limits.RECORD_BYTES + 1));
      }
    }
  }

  public static boolean hasLine(byte[] head) {
    return Words.lastLineEnd(head, 0, head.length) >= 0;
  }

  /** Returns the text from a place in its head on. */
  public Text from(int start) {
    return new Text(
        Arrays.copyOfRange(head, Math.min(start, head.length), head.length), rest, uncut);
  }

  /** Returns the head without the partial line at which it may have been cut. */
  public byte[] wholeLines() {
    return uncut ? head : Arrays.copyOf(head, Words.lastLineEnd(head, 0, head.length) + 1);
  }

  /** Returns whether the start is valid UTF-8. Ids need not be, but the user may want to know. */
  public boolean isUtf8() {
    ByteBuffer start = ByteBuffer.wrap(head, 0, Math.min(head.length, CHECKED_BYTES));
    // UTF-16 without a byte-order mark is full of zeros. They are valid UTF-8, but no real text
    // has them.
    for (int at = 0; at < Math.min(head.length, Long.BYTES); at++) {
      if (head[at] == 0) {
        return false;
      }
    }
    return !StandardCharsets.UTF_8
        .newDecoder()
        .decode(start, CharBuffer.allocate(start.limit()), false)
        .isError();
  }

  /** Returns the first line, one character to a byte. */
  public String firstLine() {
    int end = 0;
    while (end < head.length && !Words.isLineEnd(head[end])) {
      end++;
    }
    return new String(head, 0, end, ISO_8859_1);
  }

  /** Returns the head and then the rest. */
  public InputStream stream() {
    return new SequenceInputStream(new ByteArrayInputStream(head), rest);
  }
}
