package distinctly.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes byte arrays eight bytes at a time. */
final class Words {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  static long littleEndian(byte[] bytes, int offset) {
    return (long) LONG.get(bytes, offset);
  }

  /** Reads 0 to 7 bytes, with zeros above them. */
  static long littleEndian(byte[] bytes, int offset, int count) {
    if (offset <= bytes.length - Long.BYTES) {
      return littleEndian(bytes, offset) & ((1L << (Byte.SIZE * count)) - 1);
    }
    long word = 0;
    for (int i = count - 1; i >= 0; i--) {
      word = word << Byte.SIZE | (bytes[offset + i] & 0xFF);
    }
    return word;
  }

  static long bigEndian(byte[] bytes, int offset) {
    return Long.reverseBytes(littleEndian(bytes, offset));
  }

  static void putBigEndian(byte[] bytes, int offset, long word) {
    LONG.set(bytes, offset, Long.reverseBytes(word));
  }
}
