package distinctly.interop.bigquery;

import static distinctly.interop.common.Murmur.M;
import static distinctly.interop.common.Murmur.mix;
import static distinctly.interop.common.Murmur.word;
import static java.lang.Long.rotateRight;

import distinctly.interop.common.Murmur;

/** Google's Fingerprint2011. Guava has it too, but would be by far our largest dependency. */
final class Fingerprint2011 {
  private static final long K0 = 0xa5b85c5e198ed849L;
  private static final long K1 = 0x8d58ac26afe12e47L;
  private static final long K2 = 0xc47b6e9e3a970ed3L;

  private record Pair(long first, long second) {}

  private Fingerprint2011() {}

  static long hash(byte[] bytes, int offset, int length) {
    long core;
    if (length <= 32) {
      core = Murmur.hash64a(bytes, offset, length, K0 ^ K1 ^ K2);
    } else if (length <= 64) {
      core = medium(bytes, offset, offset + length);
    } else {
      core = large(bytes, offset, offset + length);
    }
    long head = length >= 8 ? word(bytes, offset) : K0;
    long last = length >= 9 ? word(bytes, offset + length - 8) : K0;
    long hash = combine(core + last, head);
    return hash == 0 || hash == 1 ? hash - 2 : hash;
  }

  private static long combine(long a, long b) {
    return mix((a ^ mix((a ^ b) * M)) * M) * M;
  }

  private static long medium(byte[] bytes, int start, int end) {
    Pair front =
        half(word(bytes, start) + (end - start + word(bytes, end - 16)) * K0, bytes, start + 8);
    Pair back = half(word(bytes, start + 16) + word(bytes, end - 32), bytes, end - 24);
    long crossed = (front.first + back.second) * K2 + (back.first + front.second) * K0;
    return mix(mix(crossed) * K0 + front.second) * K2;
  }

  /** Mixes a seed with 24 bytes. */
  private static Pair half(long a, byte[] bytes, int offset) {
    long b = a + word(bytes, offset);
    long c = b + word(bytes, offset + 8);
    long z = word(bytes, offset + 16);
    return new Pair(
        c + z,
        rotateRight(a + z, 52) + rotateRight(c, 31) + rotateRight(a, 37) + rotateRight(b, 7));
  }

  private static long large(byte[] bytes, int start, int end) {
    int length = end - start;
    long e = word(bytes, end - 16) ^ K1;
    Pair v = quad(bytes, end - 64, length, e);
    Pair w = quad(bytes, end - 32, length * K1, K0);
    long z = (word(bytes, end - 56) ^ K0) + mix(v.second) * K1;
    long x = rotateRight(z + word(bytes, start), 39) * K1;
    long y = rotateRight(e, 33) * K1;
    for (int i = start; i < end - 64; i += 64) {
      long nextZ = (rotateRight(x + y + v.first + word(bytes, i + 16), 37) * K1) ^ w.second;
      y = (rotateRight(y + v.second + word(bytes, i + 48), 42) * K1) ^ v.first;
      x = rotateRight(z ^ w.first, 33);
      z = nextZ;
      v = quad(bytes, i, v.second * K1, z + w.first);
      w = quad(bytes, i + 32, x + w.second, y);
    }
    return combine(combine(v.first, w.first) + mix(y) * K1 + z, combine(v.second, w.second) + x);
  }

  /** Mixes two seeds with 32 bytes. */
  private static Pair quad(byte[] bytes, int offset, long a, long b) {
    long s = a + word(bytes, offset);
    long t = s + word(bytes, offset + 8) + word(bytes, offset + 16);
    long last = word(bytes, offset + 24);
    return new Pair(t + last, rotateRight(b + s + last, 51) + rotateRight(t, 23) + s);
  }
}
