package distinctly.input.parquet;

import distinctly.input.bytes.Words;

/** Writes the text of integers and UUIDs eight characters at a time, without allocating. */
final class Digits {
  /** The room that an integer needs. Its text ends there. */
  static final int INTEGER_BYTES = 3 * Long.BYTES;

  static final int UUID_BYTES = 36;

  private static final long EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = Words.repeat('0');

  private Digits() {}

  /** Writes a signed number, and returns where its text starts. */
  static int signed(long value, byte[] text, int at) {
    int start = unsigned(Math.abs(value), text, at);
    text[start - 1] = '-';
    return value < 0 ? start - 1 : start;
  }

  /** Writes an unsigned number, and returns where its text starts. */
  static int unsigned(long value, byte[] text, int at) {
    long upper = (value >>> 1) / (EIGHT_DIGITS / 2);
    long first = decimal(upper / EIGHT_DIGITS);
    long second = decimal(upper % EIGHT_DIGITS);
    long third = decimal(value - upper * EIGHT_DIGITS);
    Words.set(text, at, first + ZEROS);
    Words.set(text, at + Long.BYTES, second + ZEROS);
    Words.set(text, at + 2 * Long.BYTES, third + ZEROS);
    int zeros = Words.first(first);
    zeros += first == 0 ? Words.first(second) : 0;
    return at + zeros + (upper == 0 ? Words.first(third | 1L << 56) : 0);
  }

  /** Halves a number of eight digits three times, until each digit has a byte. */
  private static long decimal(long value) {
    long fours = value / 10_000 | (value % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (pairs - 10 * tens) << 8;
  }

  /** Writes the UUID that has these sixteen bytes. */
  static void uuid(byte[] bytes, int from, byte[] text, int at) {
    long high = Words.get(bytes, from);
    long low = Words.get(bytes, from + Long.BYTES);
    long second = hex(high >>> 32);
    long third = hex(low);
    Words.set(text, at, hex(high));
    Words.set(text, at + 8, '-' | second << 8);
    Words.set(text, at + 13, '-' | (second >>> 32) << 8);
    Words.set(text, at + 18, '-' | third << 8);
    Words.set(text, at + 23, '-' | (third >>> 32) << 8);
    Words.set(text, at + 28, hex(low >>> 32));
  }

  /** Returns the eight characters of a word's first four bytes. */
  private static long hex(long word) {
    long pairs = ((word & 0xFFFF0000L) << 16) | (word & 0xFFFF);
    long bytes = (pairs | pairs << 8) & 0x00FF00FF00FF00FFL;
    long nibbles = (bytes >>> 4 | bytes << 8) & Words.repeat(15);
    long letters = ((nibbles + Words.repeat(6)) >>> 4) & Words.repeat(1);
    return nibbles + ZEROS + letters * ('a' - '0' - 10);
  }
}
