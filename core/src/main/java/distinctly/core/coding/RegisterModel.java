package distinctly.core.coding;

import distinctly.core.registers.Registers;
import org.jspecify.annotations.Nullable;

/**
 * The prefix codes for the registers of a sketch with a given <i>load</i>, which is its mean top
 * value and grows by 4 when the count doubles. They follow from the chance that each cell is hit,
 * so no table is stored. {@link RegisterCoder} says what the symbols are.
 */
final class RegisterModel {
  /** A head symbol can name this many top values, from {@link #lowestTop} up. */
  static final int TOPS = 63;

  /** The head of a register whose top value is out of that range. */
  static final int ESCAPE = TOPS << 4;

  private static final int BODY_LEVELS = 5;
  private static final int FRACTION_BITS = 30;
  private static final long CERTAIN = 1L << FRACTION_BITS;
  private static final int MIN_RATE = -76;
  private static final int MAX_RATE = 6;

  // Built on first use, without locks. Their fields are final, so a race only builds one twice.
  private static final @Nullable RegisterModel[] MODELS = new RegisterModel[256];
  private static final @Nullable PrefixCode[] BODIES =
      new PrefixCode[(MAX_RATE - MIN_RATE + 1) * (BODY_LEVELS + 1)];

  final int lowestTop;
  final PrefixCode head;

  /** For each head symbol, the bits of the register that it determines. */
  final int[] headBits = new int[PrefixCode.SYMBOLS];

  private final int load;

  /** Filled as they are needed: a sketch uses few, and building them is much of a short run. */
  private final @Nullable PrefixCode[] bodies = new PrefixCode[TOPS];

  private RegisterModel(int load) {
    this.load = load;
    lowestTop = Math.max(0, load - 18);
    int[] weights = new int[PrefixCode.SYMBOLS];
    for (int top = lowestTop; top < lowestTop + TOPS; top++) {
      addHeads(top, rate(top), weights);
    }
    weights[ESCAPE] = 32;
    head = new PrefixCode(weights);
  }

  static RegisterModel of(int load) {
    RegisterModel model = MODELS[load];
    if (model == null) {
      model = new RegisterModel(load);
      MODELS[load] = model;
    }
    return model;
  }

  private int rate(int top) {
    return load - 16 - 4 * ((top - 1) >> 2);
  }

  /** Returns the code of both halves of the body, for a top value so far above the lowest. */
  PrefixCode body(int offset) {
    PrefixCode code = bodies[offset];
    if (code == null) {
      int top = lowestTop + offset;
      code = sharedBody(rate(top), Math.max(0, Math.min((top - 1) >> 2, BODY_LEVELS)));
      bodies[offset] = code;
    }
    return code;
  }

  private void addHeads(int top, int rate, int[] weights) {
    int turn = (top - 1) & 3;
    long topEmpty = emptyChance(rate);
    long bottomEmpty = emptyChance(rate + 4 * (BODY_LEVELS + 1));
    // All cells above the top are empty: 3 - turn of its own level, and the higher levels, which
    // together are as likely as 4 more such cells.
    long topChance = top == 0 ? CERTAIN : CERTAIN - topEmpty;
    for (int cell = 0; cell < 7 - turn; cell++) {
      topChance = times(topChance, topEmpty);
    }
    int valueZero = Registers.flag(top);
    for (int edge = 0; edge < 16; edge++) {
      long chance = topChance;
      boolean possible = true;
      for (int bit = 0; bit < 4; bit++) {
        boolean hit = (edge >>> bit & 1) != 0;
        if (top > (bit < turn ? 0 : Registers.FLAG_BITS - bit + turn)) {
          long empty = bit < turn ? topEmpty : bottomEmpty;
          chance = times(chance, hit ? CERTAIN - empty : empty);
        } else {
          possible &= !hit;
        }
      }
      int symbol = (top - lowestTop) << 4 | edge;
      int flags = (edge << Registers.FLAG_BITS | edge) >>> turn & Registers.FLAGS;
      weights[symbol] = possible ? weight(chance) : 0;
      headBits[symbol] = top << Registers.FLAG_BITS | flags | valueZero;
    }
  }

  /** Returns the code for half a body: two cells from each of {@code levels} levels under a top. */
  private static PrefixCode sharedBody(int rate, int levels) {
    int key = (rate - MIN_RATE) * (BODY_LEVELS + 1) + levels;
    PrefixCode code = BODIES[key];
    if (code == null) {
      code = new PrefixCode(bodyWeights(rate, levels));
      BODIES[key] = code;
    }
    return code;
  }

  private static int[] bodyWeights(int rate, int levels) {
    // The chances of all patterns of the first cells, extended by one cell at a time.
    long[] chances = new long[1 << (2 * levels)];
    chances[0] = CERTAIN;
    for (int cell = 0; cell < 2 * levels; cell++) {
      long empty = emptyChance(rate + 4 * (1 + cell / 2));
      for (int pattern = (1 << cell) - 1; pattern >= 0; pattern--) {
        chances[2 * pattern + 1] = times(chances[pattern], CERTAIN - empty);
        chances[2 * pattern] = times(chances[pattern], empty);
      }
    }
    int[] weights = new int[PrefixCode.SYMBOLS];
    for (int pattern = 0; pattern < chances.length; pattern++) {
      weights[RegisterCoder.fold(spread(pattern << (2 * (BODY_LEVELS - levels))))] =
          weight(chances[pattern]);
    }
    return weights;
  }

  /** Moves five pairs of bits to the low ends of five nibbles. */
  private static int spread(int pairs) {
    return (pairs & 3)
        | (pairs & 0xC) << 2
        | (pairs & 0x30) << 4
        | (pairs & 0xC0) << 6
        | (pairs & 0x300) << 8;
  }

  /** Returns the chance that a cell is empty when it expects 2^(rate / 4) hashes. */
  static long emptyChance(int rate) {
    return Math.round(CERTAIN * StrictMath.exp(-StrictMath.pow(2, rate / 4.0)));
  }

  private static long times(long a, long b) {
    return (a * b) >> FRACTION_BITS;
  }

  /** Never 0, so that every valid register can be coded, and no code is very long. */
  private static int weight(long chance) {
    return 1 + (int) (chance >> 12);
  }
}
