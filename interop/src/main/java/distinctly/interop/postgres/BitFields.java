package distinctly.interop.postgres;

import distinctly.interop.common.Fields;
import java.nio.ByteBuffer;

/** Fields of equal width, most significant bit first, with zeros to fill the last byte. */
final class BitFields {
  private BitFields() {}

  static int bytesFor(int count, int width) {
    return (count * width + 7) / Byte.SIZE;
  }

  /** Reads as many fields as the bytes hold. */
  static int[] read(ByteBuffer in, int width) {
    int[] fields = new int[in.remaining() * Byte.SIZE / width];
    long pending = 0;
    int bits = 0;
    for (int i = 0; i < fields.length; i++) {
      for (; bits < width; bits += Byte.SIZE) {
        pending = pending << Byte.SIZE | Byte.toUnsignedInt(in.get());
      }
      bits -= width;
      fields[i] = (int) (pending >>> bits);
      pending &= (1L << bits) - 1;
    }
    if (pending != 0 || in.hasRemaining()) {
      throw Fields.fault("it ends in the middle of a register");
    }
    return fields;
  }

  static void write(int[] fields, int width, ByteBuffer out) {
    long pending = 0;
    int bits = 0;
    for (int field : fields) {
      pending = pending << width | field;
      for (bits += width; bits >= Byte.SIZE; bits -= Byte.SIZE) {
        out.put((byte) (pending >>> (bits - Byte.SIZE)));
      }
    }
    if (bits > 0) {
      out.put((byte) (pending << (Byte.SIZE - bits)));
    }
  }
}
