package distinctly.benchmarks;

import distinctly.benchmarks.Library.Counter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time per sketch to build the union of 28, each with ids of its own. */
public class Merge extends Microbenchmark {
  private static final int SKETCHES = 28;

  /** The sketches of each library in turn. */
  @State(Scope.Benchmark)
  public static class Any {
    @Param public Library library = Library.DISTINCTLY;

    @Param({"100", "1000000"})
    public int ids;

    Counter[] counters = {};

    @Setup
    public void fill() {
      counters = library.filled(SKETCHES, ids);
    }
  }

  /** Distinctly's dense sketches. */
  @State(Scope.Benchmark)
  public static class Ours {
    final Counter[] counters = Library.DISTINCTLY.filled(SKETCHES, 1_000_000);
  }

  @Benchmark
  @OperationsPerInvocation(SKETCHES)
  public Object plain(Any input) {
    return input.counters[0].union(input.counters);
  }

  @Benchmark
  @OperationsPerInvocation(SKETCHES)
  @Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
  public Object vectorApi(Ours input) {
    return input.counters[0].union(input.counters);
  }
}
