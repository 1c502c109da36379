package distinctly.core.hash;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/**
 * XXH3-64 (xxHash 0.8). Ids are short, so lengths of 1 to 64 bytes are implemented here: they
 * inline with constant keys, and can hash words taken straight from a string. hash4j does the other
 * lengths.
 */
public final class Xxh3 {
  private static final long PRIME = 0x9E3779B185EBCA87L;

  // The first words of XXH3's default secret.
  private static final long KEY_0 = 0xBE4BA423396CFEB8L;
  private static final long KEY_1 = 0x1CAD21F72C81017CL;
  private static final long KEY_2 = 0xDB979083E96DD4DEL;
  private static final long KEY_3 = 0x1F67B3B7A4A44072L;
  private static final long KEY_4 = 0x78E5C0CC4EE679CBL;
  private static final long KEY_5 = 0x2172FFCC7DD05A82L;
  private static final long KEY_6 = 0x8E2443F7744608B8L;
  private static final long KEY_7 = 0x4C263A81E69035E0L;

  /** Seed 1 as XXH3 uses it for 4 to 8 bytes: with its low half again, reversed, above. */
  private static final long SEED_1 = 0x0100000000000001L;

  /** Loaded only by a program that needs it. */
  private static final class AnyLength {
    static final Hasher64 HASHER = Hashing.xxh3_64();
  }

  private Xxh3() {}

  /** Hashes bytes with seed 0. */
  public static long ofBytes(byte[] bytes, int offset, int length) {
    if (length == 0 || length > 64) {
      return AnyLength.HASHER.hashBytesToLong(bytes, offset, length);
    }
    if (length <= Long.BYTES) {
      return ofWord(ByteWords.padded(bytes, offset), length);
    }
    int end = offset + length;
    if (length <= 16) {
      return ofWords(
          ByteWords.littleEndian(bytes, offset), ByteWords.littleEndian(bytes, end - 8), length);
    }
    long sum = length * PRIME;
    sum += mix(bytes, offset, KEY_0, KEY_1) + mix(bytes, end - 16, KEY_2, KEY_3);
    if (length > 32) {
      sum += mix(bytes, offset + 16, KEY_4, KEY_5) + mix(bytes, end - 32, KEY_6, KEY_7);
    }
    return avalanche(sum);
  }

  /** Hashes the low 1 to 8 bytes of a word with seed 0. */
  public static long ofWord(long word, int length) {
    if (length >= 4) {
      long ends = word << 32 | (word >>> (Byte.SIZE * (length - 4)) & 0xFFFFFFFFL);
      return scramble(ends, KEY_1 ^ KEY_2, length);
    }
    long last = word >>> (Byte.SIZE * (length - 1)) & 0xFF;
    long middle = word >>> (Byte.SIZE * (length >> 1)) & 0xFF;
    long all = middle << 24 | (word & 0xFF) << 16 | (long) length << 8 | last;
    long h = (all ^ (KEY_0 ^ KEY_0 << 32) >>> 32) * 0xC2B2AE3D27D4EB4FL;
    h = (h ^ h >>> 29) * 0x165667B19E3779F9L;
    return h ^ h >>> 32;
  }

  /** Hashes 9 to 16 bytes with seed 0, given the first eight and the last eight. */
  public static long ofWords(long first, long last, int length) {
    long low = first ^ KEY_3 ^ KEY_4;
    long high = last ^ KEY_5 ^ KEY_6;
    return avalanche(length + Long.reverseBytes(low) + high + foldedProduct(low, high));
  }

  /**
   * Hashes 17 to 40 ASCII bytes with seed 0. Up to 32, {@code third} is the word before the last
   * one and {@code fourth} is unused; beyond, the first four words are consecutive.
   */
  public static long ofAscii(
      long first, long second, long third, long fourth, long last, int length) {
    long sum = length * PRIME + mixAscii(first, second, KEY_0, KEY_1);
    if (length <= 32) {
      return avalanche(sum + mixAscii(third, last, KEY_2, KEY_3));
    }
    int skip = length - 32;
    return avalanche(
        sum
            + mixAscii(straddle(third, fourth, skip), last, KEY_2, KEY_3)
            + mixAscii(third, fourth, KEY_4, KEY_5)
            + mixAscii(straddle(first, second, skip), straddle(second, third, skip), KEY_6, KEY_7));
  }

  /** ASCII leaves the keys' signs as they are, so the JIT knows them. */
  private static long mixAscii(long low, long high, long lowKey, long highKey) {
    return foldedProduct(low ^ lowKey, high ^ highKey, lowKey >> 63, highKey >> 63);
  }

  /** Returns the word that starts 1 to 8 bytes into a pair of words. */
  private static long straddle(long low, long high, int skip) {
    return low >>> 1 >>> (Byte.SIZE * skip - 1) | high << (-Byte.SIZE * skip);
  }

  /** Hashes a number's 8 little-endian bytes with seed 1. No two numbers have the same hash. */
  public static long ofLong(long number) {
    return scramble(Long.rotateLeft(number, 32), (KEY_1 ^ KEY_2) - SEED_1, Long.BYTES);
  }

  /** XXH3 spreads the word xor the key. Spread apart, the key becomes one constant. */
  private static long scramble(long word, long key, int length) {
    long h = (spread(word) ^ spread(key)) * 0x9FB21C651E98DF25L;
    h = (h ^ ((h >>> 35) + length)) * 0x9FB21C651E98DF25L;
    return h ^ h >>> 28;
  }

  private static long spread(long word) {
    return word ^ Long.rotateLeft(word, 49) ^ Long.rotateLeft(word, 24);
  }

  private static long mix(byte[] bytes, int offset, long lowKey, long highKey) {
    long low = ByteWords.littleEndian(bytes, offset);
    long high = ByteWords.littleEndian(bytes, offset + Long.BYTES);
    return (low | high) >= 0
        ? mixAscii(low, high, lowKey, highKey)
        : foldedProduct(low ^ lowKey, high ^ highKey);
  }

  /** Returns the two halves of the unsigned 128-bit product, xored. */
  private static long foldedProduct(long a, long b) {
    return foldedProduct(a, b, a >> 63, b >> 63);
  }

  private static long foldedProduct(long a, long b, long signOfA, long signOfB) {
    return (a * b) ^ (Math.multiplyHigh(a, b) + (signOfA & b) + (signOfB & a));
  }

  private static long avalanche(long sum) {
    long h = (sum ^ sum >>> 37) * 0x165667919E3779F9L;
    return h ^ h >>> 32;
  }
}
