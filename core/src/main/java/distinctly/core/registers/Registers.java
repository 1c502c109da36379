package distinctly.core.registers;

import distinctly.core.likelihood.CellCounts;

/**
 * The registers of ExaLogLog with t = 2 and d = 24 (Ertl, arXiv:2402.13726).
 *
 * <p>A hash picks a register and a <i>value</i> from 1 up: four values to each <i>level</i>, and
 * each level half as likely as the one below. The top byte of a register is the largest value seen,
 * and the 24 flags under it say which of the next 24 smaller values were seen. Value 0 counts as
 * always seen, which saves a branch.
 */
public final class Registers {
  public static final int FLAG_BITS = 24;
  public static final int FLAGS = (1 << FLAG_BITS) - 1;

  /** The flag that the largest value would have. */
  private static final int TOP = 1 << FLAG_BITS;

  private static final int RISES = 512;

  /**
   * What a value does to a register, by how far it is above the top, less 1 and modulo {@link
   * #RISES}. The first half has what is added to the bare top: the rise, if any, and the flag of
   * the lower of the two. The second half has how far the old flags move down.
   */
  private static final int[] STEPS = new int[2 * RISES];

  static {
    for (int gap = 1; gap < RISES / 2; gap++) {
      int flag = gap <= FLAG_BITS ? TOP >>> gap : 0;
      STEPS[RISES - gap - 1] = flag;
      STEPS[gap - 1] = gap << FLAG_BITS | flag;
      STEPS[RISES + gap - 1] = gap <= FLAG_BITS ? gap : FLAG_BITS;
    }
  }

  private Registers() {}

  public static int maxValue(int precision) {
    return 4 * (63 - precision);
  }

  /** Returns the e for which a hash gives one register this value with probability 2^-e. */
  public static int exponent(int value, int precision) {
    return Math.min(precision + 3 + ((value - 1) >> 2), CellCounts.MAX_EXPONENT);
  }

  /** Returns the largest value that a register has seen, or 0. */
  public static int top(int register) {
    return register >>> FLAG_BITS;
  }

  /** Returns the register that a hash goes to, out of {@code count}. */
  public static int index(long hash, int count) {
    return ((int) hash >>> 2) & (count - 1);
  }

  /** Returns the leading zeros of a hash, down to the bits that pick its register. */
  public static int level(long hash, int count) {
    return Long.numberOfLeadingZeros(hash | (4L * count - 1));
  }

  public static int value(long hash, int count) {
    return 4 * level(hash, count) + ((int) hash & 3) + 1;
  }

  /** Returns the register that has seen all that either of two has. */
  public static int join(int a, int b) {
    int topA = top(a);
    int topB = top(b);
    int top = Math.max(topA, topB);
    int flagsA = ((a & FLAGS) | TOP) >>> Math.min(top - topA, 31);
    int flagsB = ((b & FLAGS) | TOP) >>> Math.min(top - topB, 31);
    return top << FLAG_BITS | ((flagsA | flagsB) & FLAGS);
  }

  /** Adds a hash and returns whether a register changed. */
  public static boolean insert(int[] registers, long hash) {
    return insert(registers, hash, level(hash, registers.length));
  }

  /** Adds a hash whose {@link #level} is known. It has no branch, as none would be predictable. */
  public static boolean insert(int[] registers, long hash, int level) {
    int index = index(hash, registers.length);
    int before = registers[index];
    int step = (4 * level + ((int) hash & 3) - top(before)) & (RISES - 1);
    int after = ((before & ~FLAGS) + STEPS[step]) | (before & FLAGS) >>> STEPS[RISES + step];
    registers[index] = after;
    return (after ^ before) != 0; // the JIT would make a branch of after != before
  }

  /** Adds a range of hashes, skipping those whose level is below {@code lowestLevel}. */
  public static void insertAll(int[] registers, long[] hashes, int from, int to, int lowestLevel) {
    for (int i = from; i < to; i++) {
      int level = level(hashes[i], registers.length);
      if (level >= lowestLevel) {
        insert(registers, hashes[i], level);
      }
    }
  }

  /** Adds the registers of a sketch of the same or a higher precision. */
  public static void merge(int[] into, int[] from) {
    if (from.length == into.length) {
      BulkJoin.joinAll(into, from);
      return;
    }
    int lastLevel = maxValue(precision(from)) - 4;
    int precision = precision(into);
    for (int i = 0; i < from.length; i++) {
      int register = from[i];
      if (top(register) > lastLevel) {
        // The leading zeros of these hashes reached the index bits, so the count was capped. The
        // index is now shorter, and the count goes on into the bits that it no longer uses.
        int zeros =
            Integer.numberOfLeadingZeros(i >>> precision) - 32 + precision(from) - precision;
        register = raise(register, lastLevel, 4 * zeros);
      }
      into[i & (into.length - 1)] = join(into[i & (into.length - 1)], register);
    }
  }

  /** Returns a register with its values above {@code limit} raised by {@code amount}. */
  private static int raise(int register, int limit, int amount) {
    int raised = 0;
    for (int gap = 0; gap <= FLAG_BITS; gap++) {
      if (((register | TOP) & (TOP >>> gap)) != 0) {
        int value = top(register) - gap;
        raised = join(raised, (value > limit ? value + amount : value) << FLAG_BITS);
      }
    }
    return raised;
  }

  /** Returns how many of the lowest levels can no longer change a register, or less. */
  public static int settledLevels(int register) {
    // The lowest value not yet seen; the one above the top if every flag is set.
    int seenFlags = Integer.numberOfTrailingZeros(~((register & FLAGS) | TOP));
    int unseen = top(register) - FLAG_BITS + seenFlags;
    return (unseen - 1) >> 2;
  }

  /** Returns whether some set of hashes leads to this register. */
  public static boolean isValid(int register, int precision) {
    int fromZeroDown = FLAGS & ((TOP | FLAGS) >>> Math.min(top(register), 31));
    return top(register) <= maxValue(precision) && (register & fromZeroDown) == flag(top(register));
  }

  /** Returns the flag of the value {@code gap} below the top, or 0 if it has no flag. */
  public static int flag(int gap) {
    return STEPS[RISES - 1 - (gap & 0xFF)];
  }

  public static int precision(int[] registers) {
    return Integer.numberOfTrailingZeros(registers.length);
  }

  public static CellCounts cells(int[] registers) {
    return RegisterCells.count(registers);
  }
}
