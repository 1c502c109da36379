package distinctly.input;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of single values: how numbers are spelled, and how bytes are shown. */
final class Values {
  private static final int SHOWN = 60;
  private static final int MAX_DIGITS = 40;

  private Values() {}

  static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  static int skipDigits(byte[] bytes, int at, int end) {
    while (at < end && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Returns the end of {@code 42} in {@code 42.0} or {@code 42.00}, or else {@code end}. */
  static int wholeNumberEnd(byte[] bytes, int start, int end) {
    int point = end - 1;
    while (point > start && bytes[point] == '0') {
      point--;
    }
    if (point <= start || point == end - 1 || bytes[point] != '.') {
      return end;
    }
    int digits = bytes[start] == '-' ? start + 1 : start;
    boolean padded = bytes[digits] == '0' && point - start > 1;
    return digits < point && !padded && skipDigits(bytes, digits, point) == point ? point : end;
  }

  /** Returns the digits of a whole number such as {@code 1.2E+3}, or null for anything else. */
  static byte @Nullable [] expandExponent(byte[] bytes, int start, int end) {
    String text = new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
    if (text.length() > 2 * MAX_DIGITS || !Exponent.PATTERN.matcher(text).matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(text).stripTrailingZeros();
    return number.scale() > 0 || number.scale() < -MAX_DIGITS
        ? null
        : number.toPlainString().getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Decodes UTF-8. Other bytes become {@code \xNN}, so that unlike values still look unlike. */
  static String decode(byte[] bytes, int start, int end) {
    String text = new String(bytes, start, end - start, StandardCharsets.UTF_8);
    if (text.indexOf('\ufffd') < 0) {
      return text;
    }
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, start, end - start);
    CharBuffer out = CharBuffer.allocate(4 * (end - start));
    while (decoder.decode(in, out, true).isError()) {
      out.put("\\x" + HexFormat.of().toHexDigits(in.get()));
    }
    return out.flip().toString();
  }

  /** Quotes a value for a message. */
  static String quote(byte[] bytes, int start, int end) {
    return "'" + shorten(decode(bytes, start, Math.min(end, start + 4 * SHOWN))) + "'";
  }

  static String shorten(String text) {
    return text.length() <= SHOWN ? text : text.substring(0, SHOWN) + "...";
  }

  /** Compiled only if a number with an exponent is met. */
  private static final class Exponent {
    static final Pattern PATTERN = Pattern.compile("-?\\d+(\\.\\d+)?[eE][+-]?\\d{1,3}");
  }
}
