package distinctly.input.parquet;

import distinctly.input.bytes.Words;

/** Writes the text of UUIDs eight characters at a time, without allocating. */
final class UuidText {
  static final int LENGTH = 36;

  private UuidText() {}

  /** Writes the UUID that has these sixteen bytes. */
  static void write(byte[] bytes, int from, byte[] text, int at) {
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
    return nibbles + Words.repeat('0') + letters * ('a' - '0' - 10);
  }
}
