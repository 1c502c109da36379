package distinctly.core.coding;

import distinctly.core.registers.Registers;

/**
 * Codes a register in three Huffman symbols and about 17.8 bits, where its entropy is 17.7.
 *
 * <p>The 24 flags cover five whole levels, the <i>body</i>, and four cells of the two levels around
 * them, the <i>edge</i>. Rotating the flags separates the two. The first symbol, the <i>head</i>,
 * is the top value with the edge. The other two each take two cells from every level of the body,
 * so they can share a code, and neither is nearly certain, which would waste bits in a Huffman
 * code. Heads and bodies are separate streams, so that a processor decodes both at once.
 */
public final class RegisterCoder {
  private static final int HALF = 0x33333;

  private RegisterCoder() {}

  public static BitWriter write(int[] registers) {
    int load = load(registers);
    RegisterModel model = RegisterModel.of(load);
    int headCapacity = registers.length * (PrefixCode.MAX_LENGTH / Byte.SIZE);
    var heads = new BitWriter(headCapacity);
    var bodies = new BitWriter(2 * headCapacity);
    for (int register : registers) {
      int top = Registers.top(register);
      int offset = top - model.lowestTop;
      int symbol = RegisterModel.ESCAPE;
      if (offset >= 0 && offset < RegisterModel.TOPS) {
        int flags = (register & Registers.FLAGS & ~Registers.flag(top)) << ((top - 1) & 3);
        symbol = offset << 4 | ((flags | flags >>> Registers.FLAG_BITS) & 15);
        PrefixCode code = model.body(offset);
        int first = code.encode(fold(flags >>> 4 & HALF));
        int second = code.encode(fold(flags >>> 6 & HALF));
        bodies.write(
            (long) PrefixCode.value(first) << PrefixCode.length(second) | PrefixCode.value(second),
            PrefixCode.length(first + second));
      } else {
        bodies.write(Integer.toUnsignedLong(register), Integer.SIZE);
      }
      int head = model.head.encode(symbol);
      heads.write(PrefixCode.value(head), PrefixCode.length(head));
    }
    var out = new BitWriter(1 + Integer.BYTES + heads.size() + bodies.size());
    out.write(load, Byte.SIZE);
    out.writeVarint(heads.size());
    out.append(heads);
    out.append(bodies);
    return out;
  }

  public static int[] read(BitReader in, int precision) {
    RegisterModel model = RegisterModel.of(in.read(Byte.SIZE));
    BitReader heads = in.split(in.readVarint());
    heads.require(1 << precision);
    int[] registers = new int[1 << precision];
    for (int i = 0; i < registers.length; i++) {
      int head = model.head.decode(heads.peek());
      heads.skip(PrefixCode.length(head));
      int symbol = PrefixCode.value(head);
      if (symbol == RegisterModel.ESCAPE) {
        registers[i] = in.read(Integer.SIZE);
        continue;
      }
      PrefixCode code = model.body(symbol >>> 4);
      long window = in.peek();
      int first = code.decode(window);
      int second = code.decode(window << PrefixCode.length(first));
      in.skip(PrefixCode.length(first + second));
      int body = unfold(PrefixCode.value(first)) << 4 | unfold(PrefixCode.value(second)) << 6;
      int register = model.headBits[symbol];
      registers[i] = register | body >>> ((Registers.top(register) - 1) & 3);
    }
    heads.requireEnd();
    in.requireEnd();
    return registers;
  }

  /** Returns the mean top value, rounded so that the model fits best. */
  private static int load(int[] registers) {
    long sum = 0;
    for (int register : registers) {
      sum += Registers.top(register);
    }
    return (int) ((3 * sum + 2L * registers.length) / (3L * registers.length));
  }

  /** Packs the low two bits of five nibbles into ten bits. */
  static int fold(int half) {
    return (half | half >>> PrefixCode.SYMBOL_BITS) & (PrefixCode.SYMBOLS - 1);
  }

  private static int unfold(int symbol) {
    return (symbol | symbol << PrefixCode.SYMBOL_BITS) & HALF;
  }
}
