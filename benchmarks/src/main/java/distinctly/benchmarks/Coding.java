package distinctly.benchmarks;

import distinctly.benchmarks.Library.Counter;
import distinctly.core.Sketch;
import java.util.Arrays;
import org.apache.datasketches.cpc.CpcSketch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * The time to write and read the compressed form, beside the only peer that has one. There are
 * enough different sketches that the branch predictor cannot learn them.
 */
public class Coding extends Microbenchmark {
  private static final int SKETCHES = 64;

  @Param({"DISTINCTLY", "DATASKETCHES_CPC"})
  public Library library = Library.DISTINCTLY;

  @Param({"10", "1000", "10000", "1000000"})
  public int ids;

  private Counter[] counters = {};
  private byte[][] stored = {};

  @Setup
  public void fill() {
    counters = library.filled(SKETCHES, ids);
    stored = Arrays.stream(counters).map(Coding::toBytes).toArray(byte[][]::new);
  }

  private static byte[] toBytes(Counter counter) {
    return counter instanceof Library.Cpc cpc
        ? cpc.sketch().toByteArray()
        : ((Library.Distinctly) counter).sketch().toBytes();
  }

  @Benchmark
  @OperationsPerInvocation(SKETCHES)
  public void encode(Blackhole results) {
    for (Counter counter : counters) {
      results.consume(toBytes(counter));
    }
  }

  @Benchmark
  @OperationsPerInvocation(SKETCHES)
  public void decode(Blackhole results) {
    for (byte[] bytes : stored) {
      results.consume(
          library == Library.DISTINCTLY ? Sketch.fromBytes(bytes) : CpcSketch.heapify(bytes));
    }
  }
}
