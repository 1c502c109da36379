package distinctly.benchmarks.accuracy;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * A stream of random hashes that can run to 1e18, for native sketches of one precision.
 *
 * <p>The first hashes are all drawn. After that only a cell's next hit is, since no other can
 * change a sketch, at the end of an exponential waiting time (Ertl, arXiv:2308.16862). That makes
 * the count Poisson, which adds at most 1% to the variance of ExaLogLog's error.
 */
final class Arrivals {
  private static final int DRAWN_PER_REGISTER = 256;

  private final SplittableRandom random;
  private final LongConsumer sink;
  private final long drawnInFull;
  private final Level[] levels;
  private long count;

  Arrivals(int precision, SplittableRandom random, LongConsumer sink) {
    this.random = random;
    this.sink = sink;
    drawnInFull = (long) DRAWN_PER_REGISTER << precision;
    levels = new Level[63 - precision];
    Arrays.setAll(levels, level -> new Level(level, precision));
  }

  void advanceTo(long target) {
    for (; count < Math.min(target, drawnInFull); count++) {
      sink.accept(random.nextLong());
    }
    for (Level level : levels) {
      level.advanceTo((double) target);
    }
  }

  /** The equally likely cells whose hashes have one number of leading zeros. */
  private final class Level {
    private final long highBits;
    private final double meanWait;
    private int[] cells = {};
    private int waiting;
    private double nextHit;

    Level(int zeros, int precision) {
      highBits = zeros == 62 - precision ? 0 : Long.MIN_VALUE >>> zeros;
      meanWait = Math.scalb(1.0, Math.min(precision + 3 + zeros, 64));
      waiting = 4 << precision;
      nextHit = drawnInFull + waitForAny();
    }

    void advanceTo(double time) {
      if (cells.length == 0 && nextHit <= time) {
        cells = IntStream.range(0, waiting).toArray();
      }
      while (waiting > 0 && nextHit <= time) {
        int chosen = random.nextInt(waiting);
        sink.accept(highBits | cells[chosen]);
        cells[chosen] = cells[--waiting];
        nextHit += waitForAny();
      }
    }

    private double waitForAny() {
      return random.nextExponential() * meanWait / waiting;
    }
  }
}
