package distinctly.interop.bhr;

import distinctly.interop.common.Murmur;
import java.util.Arrays;

/** BLAKE2b (RFC 7693) with no key and a digest of 8 bytes, which the JDK lacks. */
final class Blake2b {
  private static final int BLOCK_BYTES = 128;
  private static final int ROUNDS = 12;
  private static final long PARAMETERS = 0x01010008;
  private static final long[] IV = {
    0x6a09e667f3bcc908L, 0xbb67ae8584caa73bL, 0x3c6ef372fe94f82bL, 0xa54ff53a5f1d36f1L,
    0x510e527fade682d1L, 0x9b05688c2b3e6c1fL, 0x1f83d9abfb41bd6bL, 0x5be0cd19137e2179L
  };

  /** The order in which each round takes the block's words, a hex digit each. */
  private static final long[] SIGMA = {
    0x0123456789abcdefL, 0xea489fd61c02b753L, 0xb8c052fdae367194L, 0x7931dcbe265a40f8L,
    0x905724afe1bc683dL, 0x2c6a0b834d75fe19L, 0xc51fed4a0763928bL, 0xdb7ec13950f4862aL,
    0x6fe9b308c2d714a5L, 0xa2847615fb9e3cd0L
  };

  private Blake2b() {}

  /** Returns the digest as a big-endian number. */
  static long hash(byte[] bytes, int offset, int length) {
    long[] state = IV.clone();
    state[0] ^= PARAMETERS;
    long[] words = new long[16];
    int done = 0;
    do {
      for (int i = 0; i < words.length; i++) {
        words[i] = Murmur.word(bytes, offset + done + Long.BYTES * i, offset + length);
      }
      done += Math.min(BLOCK_BYTES, length - done);
      compress(state, words, done, done == length);
    } while (done < length);
    return Long.reverseBytes(state[0]);
  }

  private static void compress(long[] state, long[] words, int consumed, boolean last) {
    long[] v = Arrays.copyOf(state, 16);
    System.arraycopy(IV, 0, v, 8, 8);
    v[12] ^= consumed;
    v[14] ^= last ? -1 : 0;
    for (int round = 0; round < ROUNDS; round++) {
      long order = SIGMA[round % SIGMA.length];
      mix(v, 0, 4, 8, 12, words, order >>> 56);
      mix(v, 1, 5, 9, 13, words, order >>> 48);
      mix(v, 2, 6, 10, 14, words, order >>> 40);
      mix(v, 3, 7, 11, 15, words, order >>> 32);
      mix(v, 0, 5, 10, 15, words, order >>> 24);
      mix(v, 1, 6, 11, 12, words, order >>> 16);
      mix(v, 2, 7, 8, 13, words, order >>> 8);
      mix(v, 3, 4, 9, 14, words, order);
    }
    for (int i = 0; i < state.length; i++) {
      state[i] ^= v[i] ^ v[i + 8];
    }
  }

  /** Mixes in the two words that the low byte of {@code order} names. */
  private static void mix(long[] v, int a, int b, int c, int d, long[] words, long order) {
    v[a] += v[b] + words[((int) order >>> 4) & 15];
    v[d] = Long.rotateRight(v[d] ^ v[a], 32);
    v[c] += v[d];
    v[b] = Long.rotateRight(v[b] ^ v[c], 24);
    v[a] += v[b] + words[(int) order & 15];
    v[d] = Long.rotateRight(v[d] ^ v[a], 16);
    v[c] += v[d];
    v[b] = Long.rotateRight(v[b] ^ v[c], 63);
  }
}
