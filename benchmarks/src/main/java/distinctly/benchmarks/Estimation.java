package distinctly.benchmarks;

import distinctly.benchmarks.Library.Counter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * The time to estimate from the registers. DataSketches is left out: it pays for its estimate while
 * adding and merging, and then only reads a field.
 */
public class Estimation extends Microbenchmark {
  private static final int SKETCHES = 16;

  @Param({"DISTINCTLY", "HASH4J_ULL", "HASH4J_HLL"})
  public Library library = Library.DISTINCTLY;

  @Param({"3", "1000000"})
  public int ids;

  private Counter[] counters = {};

  @Setup
  public void fill() {
    counters = library.filled(SKETCHES, ids);
  }

  @Benchmark
  @OperationsPerInvocation(SKETCHES)
  public double estimate() {
    double sum = 0;
    for (Counter counter : counters) {
      sum += counter.estimate();
    }
    return sum;
  }
}
