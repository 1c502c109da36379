package distinctly.core.registers;

import distinctly.core.likelihood.CellCounts;
import java.util.Arrays;

/**
 * Tokens, and hash tables of them. A token is the 32 bits of a hash that a register of any
 * precision could use: its low 26 bits, then the number of leading zeros (0 to 38) in the rest.
 *
 * <p>A table is made of buckets of four slots, which fill from the front. A token whose own bucket
 * is full goes to the next one that is not.
 */
public final class Tokens {
  public static final int ADDRESS_BITS = 26;
  public static final int LEVEL_BITS = 6;
  public static final int MAX_LEVEL = Long.SIZE - ADDRESS_BITS;

  /** Marks a free slot; no token has this level. */
  public static final int FREE = -1;

  private static final int BUCKET = 4;
  private static final int SPREAD_FROM = 8;
  private static final int CROWD = 64;

  private Tokens() {}

  public static int of(long hash) {
    return (int) hash << LEVEL_BITS | Long.numberOfLeadingZeros(hash | ((1 << ADDRESS_BITS) - 1));
  }

  /** Returns a hash with this token. All such hashes have the same effect on a sketch. */
  public static long hash(int token) {
    return ((Long.MIN_VALUE >>> level(token)) & (-1L << ADDRESS_BITS)) | address(token);
  }

  public static int address(int token) {
    return token >>> LEVEL_BITS;
  }

  public static int level(int token) {
    return token & ((1 << LEVEL_BITS) - 1);
  }

  /** Returns the e for which a random hash has a token of this level with probability 2^-e. */
  static int exponent(int level) {
    return Math.min(ADDRESS_BITS + 1 + level, CellCounts.MAX_EXPONENT);
  }

  /** Returns the most tokens that a sketch of this precision holds before it turns dense. */
  public static int limit(int precision) {
    return 3 << (precision - 2);
  }

  /**
   * Returns a bound on how far the most likely count of ids lies above a count of tokens. No token
   * is likelier than 2^-27, so while the bound is below 1 it is twice the truth or more.
   */
  public static double mostHidden(int count) {
    return (double) count * count / (2 << ADDRESS_BITS);
  }

  /** Returns how many entries a table of this length takes. */
  public static int capacity(int length) {
    return (length >> 2) * 3;
  }

  /** Returns the shortest table length that takes {@code count} entries. */
  public static int lengthFor(int count) {
    return Math.max(BUCKET, 2 * Integer.highestOneBit((4 * count - 1) / 3));
  }

  /** Returns where to start looking in a table whose length is a power of two. */
  public static int home(int token, int length) {
    return (token * 0x9E3779B1) >>> (Integer.numberOfLeadingZeros(length) + 1);
  }

  /** Adds a token to a table that has a free slot, and returns whether it was absent. */
  public static boolean insert(int[] table, int token) {
    // A bucket is searched and filled as a whole, as a branch for each slot would be unpredictable.
    for (int at = home(token, table.length) & -BUCKET; ; at = (at + BUCKET) & (table.length - 1)) {
      int a = table[at];
      int b = table[at + 1];
      int c = table[at + 2];
      int d = table[at + 3];
      if ((same(a, token) | same(b, token) | same(c, token) | same(d, token)) < 0) {
        return false;
      }
      if (d == FREE) {
        table[at] = token;
        table[at + 1] = a;
        table[at + 2] = b;
        table[at + 3] = c;
        return true;
      }
    }
  }

  /** Returns a number that is negative exactly if the two are equal. */
  private static int same(int a, int b) {
    return ((a ^ b) - 1) & ~(a ^ b);
  }

  /** Returns 1 for a token and 0 for a free slot, without a branch. */
  private static int count(int slot) {
    return ~same(slot, FREE) >>> 31;
  }

  /** Returns a table of the given length, a power of two, with the tokens in {@code slots}. */
  public static int[] table(int[] slots, int length) {
    int[] table = new int[length];
    Arrays.fill(table, FREE);
    byte[] filled = new byte[length / BUCKET];
    for (int token : slots) {
      int bucket = home(token, length) >>> 2;
      while (filled[bucket] == BUCKET) {
        bucket = (bucket + 1) & (filled.length - 1);
      }
      // The tokens are distinct, and copying a free slot does no harm.
      table[BUCKET * bucket + filled[bucket]] = token;
      filled[bucket] += (byte) count(token);
    }
    return table;
  }

  /** Returns the {@code count} tokens in {@code slots}, without the free slots between them. */
  public static int[] packed(int[] slots, int count) {
    int[] tokens = new int[count];
    for (int slot = 0, next = 0; next < count; slot++) {
      int token = slots[slot];
      tokens[next] = token;
      next += count(token);
    }
    return tokens;
  }

  /** Sorts tokens in place, as unsigned numbers. */
  public static void sort(int[] tokens) {
    if (tokens.length >= SPREAD_FROM && !spread(tokens)) {
      Arrays.setAll(tokens, i -> tokens[i] ^ Integer.MIN_VALUE);
      Arrays.sort(tokens);
      Arrays.setAll(tokens, i -> tokens[i] ^ Integer.MIN_VALUE);
      return;
    }
    for (int i = 1; i < tokens.length; i++) {
      int token = tokens[i];
      int j = i;
      for (; j > 0 && Integer.toUnsignedLong(tokens[j - 1]) > Integer.toUnsignedLong(token); j--) {
        tokens[j] = tokens[j - 1];
      }
      tokens[j] = token;
    }
  }

  /**
   * Orders tokens by so many of their top bits that few share them. Returns false if too many do,
   * as the hashes were not random.
   */
  private static boolean spread(int[] tokens) {
    int used = 0;
    for (int token : tokens) {
      used |= token;
    }
    int bits = Math.min(Integer.SIZE + 1 - Integer.numberOfLeadingZeros(tokens.length), 22);
    int shift = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(used) - bits);
    int[] next = new int[(used >>> shift) + 1];
    for (int token : tokens) {
      next[token >>> shift]++;
    }
    int counts = 0;
    for (int top = 0, start = 0; top < next.length; top++) {
      int count = next[top];
      next[top] = start;
      start += count;
      counts |= count;
    }
    for (int token : tokens.clone()) {
      tokens[next[token >>> shift]++] = token;
    }
    return counts < CROWD;
  }

  public static CellCounts cells(int[] slots) {
    // Whole counts, added in a fixed order, keep the estimate independent of the table's layout.
    int[] byLevel = new int[1 << LEVEL_BITS];
    long levels = 0;
    for (int token : slots) {
      byLevel[level(token)]++;
      levels |= 1L << level(token);
    }
    var cells = new CellCounts();
    for (levels &= ~(1L << level(FREE)); levels != 0; levels &= levels - 1) {
      int level = Long.numberOfTrailingZeros(levels);
      cells.addHit(exponent(level), byLevel[level]);
    }
    cells.restAreEmpty();
    return cells;
  }
}
