package distinctly.benchmarks.accuracy;

import java.util.Arrays;

/** The least error that an unbiased estimator can have: ExaLogLog's Cramér-Rao bound. */
final class Theory {
  private static final double SPARSE_ERROR = 1 / Math.sqrt(6.0 * (1 << 26));
  private static final int REMEMBERED = 24;

  private Theory() {}

  static double error(int precision, double count) {
    if (count <= 0.75 * (1 << precision)) {
      return SPARSE_ERROR;
    }
    double[] load = new double[4 * (63 - precision)];
    Arrays.setAll(load, value -> Math.scalb(count, -Math.min(precision + 3 + value / 4, 64)));
    double information = 0;
    double loadFarAbove = 0;
    for (int value = load.length - 1; value >= 0; value--) {
      // A register knows of a value unless it has seen one far above it.
      loadFarAbove += value + REMEMBERED + 1 < load.length ? load[value + REMEMBERED + 1] : 0;
      information += Math.exp(-loadFarAbove) * load[value] * load[value] / Math.expm1(load[value]);
    }
    return Math.sqrt(1 / Math.scalb(information, precision) - 1 / count);
  }

  /** Returns the root mean square of the errors at those of the counts that are in a range. */
  static double error(int precision, long[] counts, double from, double to) {
    return Math.sqrt(
        Arrays.stream(counts)
            .filter(count -> from <= count && count <= to)
            .mapToDouble(count -> Math.pow(error(precision, (double) count), 2))
            .average()
            .orElseThrow());
  }
}
