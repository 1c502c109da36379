package distinctly.input.bytes;

import distinctly.grammar.Numbers;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The text of single values: quick tests for the spellings of numbers, and how bytes are shown. */
public final class Values {
  private static final int SHOWN = 60;
  private static final int NULL = 0x4C4C554E; // "NULL", little-endian

  private Values() {}

  /** Returns false for nearly every value but a whole number written with a point or exponent. */
  public static boolean mayBeSpelledOut(byte[] bytes, int start, int end) {
    if (end - start < Integer.BYTES) {
      return end - start == 3 && bytes[start + 1] == '.';
    }
    // One word holds the endings to look for: ".0", "00" and "+11". The rest begin like "1.2E7".
    int tail = (int) Words.get(bytes, end - Integer.BYTES);
    int pair = tail >>> 16;
    return pair == ('0' << 8 | '.')
        || (pair == ('0' << 8 | '0') && Numbers.wholeEnd(bytes, start, end) < end)
        || (tail & 0xFF00) == '+' << 8
        || ((bytes[start + 1] == '.' || bytes[start] == '-') && hasExponent(bytes, start, end));
  }

  /**
   * Is true for all values that {@link #mayBeSpelledOut} and are numbers, for a table's two nulls,
   * and for few others. Having no loop, it suits a pass over all of a column.
   */
  public static boolean isOdd(byte[] bytes, int start, int end) {
    int head = (int) Words.get(bytes, start);
    int tail = (int) Words.get(bytes, Math.max(start, end - Integer.BYTES));
    return (tail >>> 16 == ('0' << 8 | '.') && (byte) head <= '9')
        || tail >>> 16 == ('0' << 8 | '0')
        || (tail & 0xFF00) == '+' << 8
        || (head & 0xFF00) == '.' << 8
        || (byte) head == '-'
        || (byte) head == '\\'
        || head == NULL;
  }

  /** Returns whether a value has an E where an exponent's would be. */
  public static boolean hasExponent(byte[] bytes, int start, int end) {
    for (int at = Math.max(start + 1, end - 5); at < end - 1; at++) {
      if ((bytes[at] | 0x20) == 'e') {
        return Numbers.isDigit(bytes[at - 1]) && Numbers.isDigit(bytes[end - 1]);
      }
    }
    return false;
  }

  /**
   * Returns whether a float or double, by its width, is so large that it stands for several ids.
   */
  public static boolean skipsIntegers(double value, int width) {
    double exact = width == Short.BYTES ? 0x1p11 : width == Float.BYTES ? 0x1p24 : 0x1p53;
    return Double.isFinite(value) && Math.abs(value) >= exact;
  }

  /** Decodes UTF-8. Other bytes become {@code \xNN}, so that unlike values still look unlike. */
  public static String decode(byte[] bytes, int start, int end) {
    String text = new String(bytes, start, end - start, StandardCharsets.UTF_8);
    if (text.indexOf('\ufffd') < 0) {
      return text;
    }
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, start, end - start);
    // A buffer for the worst case would take eight times the value's bytes.
    CharBuffer piece = CharBuffer.allocate(Math.min(end - start + 1, 1 << 12));
    var out = new StringBuilder(end - start);
    while (in.hasRemaining()) {
      boolean invalid = decoder.decode(in, piece.clear(), true).isError();
      out.append(piece.array(), 0, piece.position());
      if (invalid) {
        HexFormat.of().toHexDigits(out.append("\\x"), in.get());
      }
    }
    return out.toString();
  }

  /** Quotes a value for a message. */
  public static String quote(byte[] bytes, int start, int end) {
    return "'" + shorten(decode(bytes, start, Math.min(end, start + 4 * SHOWN))) + "'";
  }

  public static String shorten(String text) {
    return text.length() <= SHOWN ? text : text.substring(0, SHOWN) + "...";
  }
}
