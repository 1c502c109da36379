package distinctly.core.registers;

/**
 * The sparse form of {@link HyperLogLog} registers: a hash table of <i>pairs</i>, {@code index << 6
 * | rank}, in which 0 marks a free slot.
 */
public final class Pairs {

  private Pairs() {}

  public static int of(int index, int rank) {
    return index << Ranks.RANK_BITS | rank;
  }

  public static int index(int pair) {
    return pair >>> Ranks.RANK_BITS;
  }

  public static int rank(int pair) {
    return pair & Ranks.MAX_RANK;
  }

  /**
   * Returns the most pairs that a sketch keeps: a larger table would be as big as its registers.
   */
  public static int limit(int precision) {
    return Tokens.capacity((1 << precision) / Integer.BYTES / 2);
  }

  /** Returns the slot that holds a register's pair, or else the free one where it belongs. */
  public static int slot(int[] table, int index) {
    int slot = Tokens.home(index, table.length);
    while (table[slot] != 0 && index(table[slot]) != index) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  /**
   * Returns a table with this one's {@code count} pairs, and a capacity of {@code room} or more.
   */
  public static int[] grown(int[] table, int count, int room) {
    int[] larger = new int[Tokens.lengthFor(room)];
    merge(larger, table, count);
    return larger;
  }

  /** Adds a table's {@code count} pairs to one with room for them, and returns how many are new. */
  public static int merge(int[] into, int[] from, int count) {
    int added = 0;
    // Packing the pairs first avoids an unpredictable branch on free slots.
    for (int pair : packed(from, count)) {
      int slot = slot(into, index(pair));
      int before = into[slot];
      added += (before - 1) >>> 31;
      into[slot] = Math.max(before, pair);
    }
    return added;
  }

  private static int[] packed(int[] table, int count) {
    int[] pairs = new int[count];
    for (int slot = 0, next = 0; next < count; slot++) {
      pairs[next] = table[slot];
      next += -table[slot] >>> 31;
    }
    return pairs;
  }

  /** Returns a table's {@code count} pairs by ascending index. */
  public static int[] sorted(int[] table, int count) {
    int[] pairs = packed(table, count);
    Tokens.sort(pairs);
    return pairs;
  }

  /** Returns the pairs of the registers in use, by ascending index. */
  public static int[] ofRegisters(byte[] registers) {
    int[] pairs = new int[Ranks.used(registers)];
    for (int i = 0, next = 0; i < registers.length; i++) {
      if (registers[i] != 0) {
        pairs[next++] = of(i, registers[i]);
      }
    }
    return pairs;
  }

  public static byte[] toRegisters(int[] table, int precision) {
    byte[] registers = new byte[1 << precision];
    for (int pair : table) {
      if (pair != 0) {
        registers[index(pair)] = (byte) rank(pair);
      }
    }
    return registers;
  }
}
