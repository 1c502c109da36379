package distinctly.core.hash;

/** Parses and formats decimal digits eight at a time. */
public final class Decimal {
  /** The room that a formatted number needs before its end. */
  public static final int FORMAT_BYTES = 24;

  /** The most digits that a {@code long} has. */
  private static final int MAX_DIGITS = 19;

  private static final long ZEROS = 0x3030303030303030L;

  /** What eight more digits multiply a number by. */
  private static final long WORD = 100_000_000;

  private Decimal() {}

  /** Returns the unsigned value of 1 to 19 digits without a leading zero, and otherwise -1. */
  public static long parse(byte[] text, int offset, int length) {
    long first = ByteWords.padded(text, offset) ^ ZEROS;
    long digits = first << (-Byte.SIZE * Math.min(length, Long.BYTES));
    if (notDigits(digits) != 0
        || length == 0
        || length > MAX_DIGITS
        || ((byte) first == 0 && length > 1)) {
      return -1;
    }
    if (length <= Long.BYTES) {
      return value(digits);
    }
    long number = value(first << (-Byte.SIZE * length));
    long last = ByteWords.littleEndian(text, offset + length - Long.BYTES) ^ ZEROS;
    long wrong = notDigits(last);
    if (length > 16) {
      long middle = ByteWords.littleEndian(text, offset + length - 16) ^ ZEROS;
      wrong |= notDigits(middle);
      number = number * WORD + value(middle);
    }
    return wrong == 0 ? number * WORD + value(last) : -1;
  }

  /** Returns whether all eight bytes of a word are digits. */
  public static boolean allDigits(long word) {
    return notDigits(word ^ ZEROS) == 0;
  }

  /** Returns the value of 1 to 16 digits, given their first and last words, and otherwise -1. */
  public static long digits(long first, long last, int length) {
    if (length <= Long.BYTES) {
      long digits = (first ^ ZEROS) << (-Byte.SIZE * length);
      return notDigits(digits) == 0 ? value(digits) : -1;
    }
    if (!allDigits(first) || !allDigits(last)) {
      return -1;
    }
    return value((first ^ ZEROS) << (-Byte.SIZE * length)) * WORD + value(last ^ ZEROS);
  }

  /** Returns 0 if all eight bytes are 0 to 9. */
  private static long notDigits(long digits) {
    return (digits | (digits + 0x7676767676767676L)) & 0x8080808080808080L;
  }

  /** Returns the value of eight digits, the first in the low byte. Each step joins neighbours. */
  private static long value(long digits) {
    long pairs = ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }

  /** Writes a number so that it ends at some place, and returns where it starts. */
  public static int format(long number, byte[] text, int end) {
    int start = formatUnsigned(Math.abs(number), text, end);
    text[start - 1] = '-';
    return number < 0 ? start - 1 : start;
  }

  /** Does the same for a number without a sign. */
  public static int formatUnsigned(long number, byte[] text, int end) {
    int start = end;
    long rest = number;
    long digits;
    do {
      long upper = (rest >>> 1) / (WORD / 2);
      digits = digitsOf(rest - upper * WORD);
      start -= Long.BYTES;
      ByteWords.putLittleEndian(text, start, digits | ZEROS);
      rest = upper;
    } while (rest != 0);
    return start + (Long.numberOfTrailingZeros(digits | 1L << 56) >> 3); // 0 keeps its last zero
  }

  /** Undoes {@link #value}. Each step divides all its parts at once, by 10,000, 100 and 10. */
  private static long digitsOf(long value) {
    long fours = value / 10_000 | (value % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (pairs - 10 * tens) << 8;
  }
}
