package distinctly.core.coding;

import java.util.Arrays;

/** A canonical Huffman code for 10-bit symbols. Every tie-break here is part of the format. */
final class PrefixCode {
  static final int SYMBOL_BITS = 10;
  static final int SYMBOLS = 1 << SYMBOL_BITS;

  /** No code of a {@link RegisterModel} is longer. */
  static final int MAX_LENGTH = 24;

  /** An entry is a value above 6 bits of length, so shifting a long by it shifts by the length. */
  private static final int LENGTH_BITS = 6;

  private static final int LOOKUP_BITS = 11;
  private static final char TOO_LONG = 0xFFFF;

  /** For each symbol, the entry that holds its code. */
  private final int[] codes = new int[SYMBOLS];

  /** For each pattern of the next input bits, the entry of the symbol whose code starts it. */
  private final char[] lookup = new char[1 << LOOKUP_BITS];

  // To decode codes that are too long for the lookup table: the symbols in the order of their codes
  // and, for each length, the first code past that length's codes and the offset from a code to its
  // place among the symbols.
  private final char[] symbols = new char[SYMBOLS];
  private final int[] limits = new int[MAX_LENGTH + 1];
  private final int[] offsets = new int[MAX_LENGTH + 1];

  /** Builds the code for weights below 2^20. A symbol of weight 0 cannot be coded. */
  PrefixCode(int[] weights) {
    int[] lengths = lengths(weights);
    int[] counts = new int[MAX_LENGTH + 1];
    for (int length : lengths) {
      counts[length]++;
    }
    for (int length = 1, code = 0, index = 0; length <= MAX_LENGTH; length++) {
      limits[length] = code;
      offsets[length] = index - code;
      code = (code + counts[length]) << 1;
      index += counts[length];
    }
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
      int length = lengths[symbol];
      if (length > 0) {
        int code = limits[length]++;
        codes[symbol] = code << LENGTH_BITS | length;
        symbols[code + offsets[length]] = (char) symbol;
        int spare = LOOKUP_BITS - length;
        if (spare < 0) {
          lookup[code >>> -spare] = TOO_LONG;
        } else {
          char entry = (char) (symbol << LENGTH_BITS | length);
          Arrays.fill(lookup, code << spare, (code + 1) << spare, entry);
        }
      }
    }
  }

  /**
   * Joins the two lightest trees until one is left. At equal weight a leaf goes before a joined
   * tree, and a smaller symbol or an older tree first. If symbol 0 is alone, its code is empty.
   */
  private static int[] lengths(int[] weights) {
    int[] leaves = new int[SYMBOLS];
    int count = 0;
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
      if (weights[symbol] > 0) {
        leaves[count++] = weights[symbol] << SYMBOL_BITS | symbol;
      }
    }
    leaves = byDigit(byDigit(leaves, count, SYMBOL_BITS), count, 2 * SYMBOL_BITS);
    int[] weight = new int[2 * count - 1];
    int[] parent = new int[weight.length];
    for (int leaf = 0; leaf < count; leaf++) {
      weight[leaf] = leaves[leaf] >>> SYMBOL_BITS;
    }
    for (int node = count, leaf = 0, tree = count; node < weight.length; node++) {
      for (int side = 0; side < 2; side++) {
        int child =
            leaf < count && (tree == node || weight[leaf] <= weight[tree]) ? leaf++ : tree++;
        weight[node] += weight[child];
        parent[child] = node;
      }
    }
    int[] depth = new int[weight.length];
    int[] lengths = new int[SYMBOLS];
    for (int node = weight.length - 2; node >= 0; node--) {
      depth[node] = depth[parent[node]] + 1;
      if (node < count) {
        lengths[leaves[node] & (SYMBOLS - 1)] = depth[node];
      }
    }
    return lengths;
  }

  /**
   * One pass of a stable sort, by ten bits. In a JVM that has just started, two of these take a
   * fraction of the time of {@link Arrays#sort}.
   */
  private static int[] byDigit(int[] leaves, int count, int shift) {
    int[] starts = new int[SYMBOLS + 1];
    for (int i = 0; i < count; i++) {
      starts[1 + (leaves[i] >>> shift & (SYMBOLS - 1))]++;
    }
    for (int digit = 1; digit < SYMBOLS; digit++) {
      starts[digit] += starts[digit - 1];
    }
    int[] sorted = new int[count];
    for (int i = 0; i < count; i++) {
      sorted[starts[leaves[i] >>> shift & (SYMBOLS - 1)]++] = leaves[i];
    }
    return sorted;
  }

  /** Returns an entry whose {@link #value} is the symbol's code. */
  int encode(int symbol) {
    return codes[symbol];
  }

  /** Returns an entry whose {@link #value} is the symbol at the top of {@code window}. */
  int decode(long window) {
    int entry = lookup[(int) (window >>> -LOOKUP_BITS)];
    return entry == TOO_LONG ? decodeLong(window) : entry;
  }

  private int decodeLong(long window) {
    int length = LOOKUP_BITS + 1;
    while (window >>> -length >= limits[length]) {
      length++;
    }
    return symbols[(int) (window >>> -length) + offsets[length]] << LENGTH_BITS | length;
  }

  static int value(int entry) {
    return entry >>> LENGTH_BITS;
  }

  /** Returns the number of bits in an entry's code. */
  static int length(int entry) {
    return entry & ((1 << LENGTH_BITS) - 1);
  }
}
