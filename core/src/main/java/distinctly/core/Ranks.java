package distinctly.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The two forms of {@link HyperLogLog} registers. Dense, they are one byte each. Sparse, they are a
 * hash table of <i>pairs</i>, {@code index << 6 | rank}, in which 0 marks a free slot.
 */
final class Ranks {
  static final int RANK_BITS = 6;
  static final int MAX_RANK = (1 << RANK_BITS) - 1;

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Ranks() {}

  static int pair(int index, int rank) {
    return index << RANK_BITS | rank;
  }

  static int index(int pair) {
    return pair >>> RANK_BITS;
  }

  static int rank(int pair) {
    return pair & MAX_RANK;
  }

  /** Returns the slot that holds a register's pair, or else the free one where it belongs. */
  static int slot(int[] table, int index) {
    int slot = Tokens.home(index, table.length);
    while (table[slot] != 0 && index(table[slot]) != index) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  /** Adds a table's {@code count} pairs to one with room for them, and returns how many are new. */
  static int mergePairs(int[] into, int[] from, int count) {
    // Packing them first spares a branch on free slots that no processor can predict.
    int[] pairs = new int[count];
    for (int slot = 0, next = 0; next < count; slot++) {
      pairs[next] = from[slot];
      next += -from[slot] >>> 31;
    }
    int added = 0;
    for (int pair : pairs) {
      int slot = slot(into, index(pair));
      int before = into[slot];
      added += (before - 1) >>> 31;
      into[slot] = Math.max(before, pair);
    }
    return added;
  }

  /** Keeps the larger of each two registers, eight at a time and without a branch. */
  static void merge(byte[] into, byte[] from) {
    int i = 0;
    for (; i <= into.length - Long.BYTES; i += Long.BYTES) {
      long ours = (long) LONG.get(into, i);
      // A byte's high bit survives the subtraction exactly if their rank is at least ours.
      long difference = ((long) LONG.get(from, i) | HIGH_BITS) - ours;
      long higher = difference & HIGH_BITS;
      LONG.set(into, i, ours + (difference & (higher - (higher >>> 7))));
    }
    for (; i < into.length; i++) {
      into[i] = (byte) Math.max(into[i], from[i]);
    }
  }
}
