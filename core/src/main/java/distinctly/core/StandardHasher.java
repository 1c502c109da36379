package distinctly.core;

import distinctly.core.hash.ByteWords;
import distinctly.core.hash.Decimal;
import distinctly.core.hash.Xxh3;
import java.util.Objects;

/**
 * XXH3-64 of an id's text. So that integers need no formatting, text that is the canonical decimal
 * form of a {@code long} is instead hashed as that number's 8 bytes, under a seed of its own.
 */
final class StandardHasher implements Hasher {
  static final StandardHasher INSTANCE = new StandardHasher();

  private StandardHasher() {}

  @Override
  public long hash(long id) {
    return Xxh3.ofLong(id);
  }

  @Override
  public long hash(byte[] id, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, id.length);
    if (mayBeInteger(id, offset, length)) {
      int minus = id[offset] == '-' ? 1 : 0;
      long magnitude = Decimal.parse(id, offset + minus, length - minus);
      if (magnitude - minus >= 0) { // after a minus, from 1 to 2^63
        return hash((magnitude ^ -minus) + minus);
      }
    }
    return Xxh3.ofBytes(id, offset, length);
  }

  /** Tests only the lengths that XXH3 does, as each is mispredicted when ids vary in length. */
  private static boolean mayBeInteger(byte[] id, int offset, int length) {
    return length <= 16
        ? length > 0
        : length <= 32 && Decimal.allDigits(ByteWords.littleEndian(id, offset + Long.BYTES));
  }

  /** Takes short ASCII text straight from its characters, as encoding costs more than hashing. */
  @Override
  public long hash(CharSequence id) {
    int length = id.length();
    if (length == 0 || length > 40) {
      return Hasher.super.hash(id);
    }
    long first =
        length < Long.BYTES ? ByteWords.asciiPrefix(id, length) : ByteWords.asciiWord(id, 0);
    long last = length <= Long.BYTES ? first : ByteWords.asciiWord(id, length - Long.BYTES);
    if ((first | last) < 0 || (byte) first == '-') {
      return Hasher.super.hash(id);
    }
    if (length > 16) {
      return hashLonger(id, first, last);
    }
    long number = (byte) first == '0' && length > 1 ? -1 : Decimal.digits(first, last, length);
    if (number >= 0) {
      return hash(number);
    }
    return length <= Long.BYTES ? Xxh3.ofWord(first, length) : Xxh3.ofWords(first, last, length);
  }

  /** Hashes 17 to 40 characters, which covers UUIDs and most addresses and digests. */
  private long hashLonger(CharSequence id, long first, long last) {
    int length = id.length();
    long second = ByteWords.asciiWord(id, 8);
    long third = length > 32 ? ByteWords.asciiWord(id, 16) : ByteWords.asciiWord(id, length - 16);
    long fourth = length > 32 ? ByteWords.asciiWord(id, 24) : 0;
    if ((second | third | fourth) < 0 || (length <= 32 && Decimal.allDigits(second))) {
      return Hasher.super.hash(id);
    }
    return Xxh3.ofAscii(first, second, third, fourth, last, length);
  }

  @Override
  public String toString() {
    return "XXH3";
  }
}
