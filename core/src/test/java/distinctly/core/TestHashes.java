package distinctly.core;

import java.util.SplittableRandom;

/** Seeded hashes for tests. */
final class TestHashes {
  private TestHashes() {}

  static long[] uniform(long seed, int count) {
    return new SplittableRandom(seed).longs(count).toArray();
  }

  /** Hashes with runs of leading zeros of every length, which reach the rare branches. */
  static long[] extreme(long seed, int count) {
    var random = new SplittableRandom(seed);
    long[] hashes = new long[count];
    for (int i = 0; i < count; i++) {
      hashes[i] = random.nextLong() >>> random.nextInt(64);
    }
    return hashes;
  }

  static long[] shuffled(long[] hashes, long seed) {
    var random = new SplittableRandom(seed);
    long[] shuffled = new long[hashes.length];
    for (int i = 0; i < hashes.length; i++) {
      int j = random.nextInt(i + 1);
      shuffled[i] = shuffled[j];
      shuffled[j] = hashes[i];
    }
    return shuffled;
  }
}
