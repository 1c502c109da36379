package distinctly.interop.common;

import java.nio.ByteBuffer;

/** Registers of 6 bits in a little-endian string of bits: four in every three bytes. */
public final class SixBits {
  private SixBits() {}

  public static int bytesFor(int registers) {
    return registers / 4 * 3;
  }

  public static byte[] read(Fields in, int count) {
    ByteBuffer packed = in.take(bytesFor(count), "registers");
    byte[] ranks = new byte[count];
    for (int i = 0; i < count; i += 4) {
      int four = (packed.get() & 0xFF) | (packed.get() & 0xFF) << 8 | (packed.get() & 0xFF) << 16;
      for (int j = 0; j < 4; j++) {
        ranks[i + j] = (byte) ((four >> (6 * j)) & 63);
      }
    }
    return ranks;
  }

  public static void write(byte[] ranks, ByteBuffer out) {
    for (int i = 0; i < ranks.length; i += 4) {
      int four = ranks[i] | ranks[i + 1] << 6 | ranks[i + 2] << 12 | ranks[i + 3] << 18;
      out.put((byte) four).put((byte) (four >> 8)).put((byte) (four >> 16));
    }
  }
}
