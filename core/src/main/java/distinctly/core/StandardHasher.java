package distinctly.core;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Objects;

/**
 * XXH3-64 of an id's text. So that integers need no formatting, text that is the canonical decimal
 * form of a {@code long} is instead hashed as that number's 8 bytes, under a seed of its own.
 */
final class StandardHasher implements Hasher {
  static final StandardHasher INSTANCE = new StandardHasher();

  private static final int MAX_DIGITS = 19;
  private static final long ZEROS = 0x3030303030303030L;

  /** Holds the functions apart, so that a program that only reads sketches never loads them. */
  private static final class Xxh3 {
    static final Hasher64 TEXT = Hashing.xxh3_64();
    static final Hasher64 INTEGER = Hashing.xxh3_64(1);
  }

  private StandardHasher() {}

  @Override
  public long hash(long id) {
    return Xxh3.INTEGER.hashLongToLong(id);
  }

  @Override
  public long hash(byte[] id, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, id.length);
    if (length > 0 && length <= MAX_DIGITS + 1) {
      if (id[offset] != '-') {
        long number = parse(id, offset, length);
        if (number >= 0) {
          return hash(number);
        }
      } else if (length > 1) {
        long magnitude = parse(id, offset + 1, length - 1);
        if (magnitude > 0 || magnitude == Long.MIN_VALUE) {
          return hash(-magnitude);
        }
      }
    }
    return Xxh3.TEXT.hashBytesToLong(id, offset, length);
  }

  /** Returns the unsigned value of 1 to 19 digits without a leading zero, and otherwise -1. */
  private static long parse(byte[] text, int offset, int length) {
    if (length < Long.BYTES) {
      long digits = (Words.littleEndian(text, offset, length) ^ ZEROS) << (-Byte.SIZE * length);
      return areDigits(digits) && (text[offset] != '0' || length == 1) ? value(digits) : -1;
    }
    // Nearly all other text, IP addresses included, fails at this one well-predicted branch.
    long first = Words.littleEndian(text, offset) ^ ZEROS;
    if (!areDigits(first) || text[offset] == '0' || length > MAX_DIGITS) {
      return -1;
    }
    int head = ((length - 1) & 7) + 1;
    long number = value(first << (-Byte.SIZE * head));
    for (int at = head; at < length; at += Long.BYTES) {
      long digits = Words.littleEndian(text, offset + at) ^ ZEROS;
      if (!areDigits(digits)) {
        return -1;
      }
      number = number * 100_000_000 + value(digits);
    }
    return number;
  }

  /** Returns whether all eight bytes are 0 to 9. */
  private static boolean areDigits(long digits) {
    return ((digits | (digits + 0x7676767676767676L)) & 0x8080808080808080L) == 0;
  }

  /** Returns the number of eight digits, the first in the low byte, by joining neighbours. */
  private static long value(long digits) {
    long pairs = ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (10_000L << 32 | 1)) >>> 32;
  }

  @Override
  public String toString() {
    return "XXH3";
  }
}
