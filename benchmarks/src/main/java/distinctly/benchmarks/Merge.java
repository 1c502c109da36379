package distinctly.benchmarks;

import distinctly.benchmarks.Library.Counter;
import java.util.Arrays;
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

    private Counter[][] sets = {};
    private int turn;

    /** Small sets take turns, or the processor would learn every branch of their union. */
    @Setup
    public void fill() {
      sets = new Counter[ids < 1000 ? 64 : 1][];
      Counter[] all = library.filled(sets.length * SKETCHES, ids);
      Arrays.setAll(sets, i -> Arrays.copyOfRange(all, i * SKETCHES, (i + 1) * SKETCHES));
    }

    Counter[] next() {
      turn = (turn + 1) % sets.length;
      return sets[turn];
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
    Counter[] counters = input.next();
    return counters[0].union(counters);
  }

  @Benchmark
  @OperationsPerInvocation(SKETCHES)
  @Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
  public Object vectorApi(Ours input) {
    return input.counters[0].union(input.counters);
  }
}
