package distinctly.benchmarks;

import distinctly.benchmarks.Library.Counter;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The time per id, hashing included, to fill a new sketch with distinct ids. */
public class Add extends Microbenchmark {
  private static final int STRINGS = 1_000_000;
  private static final int LONGS = 10_000_000;
  private static final int BULK_IDS = 100_000_000;

  @Param public Library library = Library.DISTINCTLY;

  /** Random integers. */
  @State(Scope.Benchmark)
  public static class Longs {
    @Param({"100000", "1000000", "10000000"})
    public int idsPerSketch;

    final long[] ids = new SplittableRandom(1).longs(LONGS).toArray();
  }

  /** 800 MB of random integers. */
  @State(Scope.Benchmark)
  public static class ManyLongs {
    final long[] ids = new SplittableRandom(1).longs(BULK_IDS).toArray();
  }

  /** Random UUIDs or IPv4 addresses. */
  @State(Scope.Benchmark)
  public static class Strings {
    @Param({"uuid", "ip"})
    public String shape = "";

    String[] ids = {};

    @Setup
    public void generate() {
      var random = new SplittableRandom(1);
      ids = Stream.generate(() -> next(random)).limit(STRINGS).toArray(String[]::new);
    }

    private String next(SplittableRandom random) {
      long bits = random.nextLong();
      return shape.equals("uuid")
          ? new UUID(bits, random.nextLong()).toString()
          : (bits & 255) + "." + (bits >> 8 & 255) + "." + (bits >> 16 & 255) + "." + (bits >>> 56);
    }
  }

  @Benchmark
  @OperationsPerInvocation(LONGS)
  public void longs(Longs input, Blackhole results) {
    for (int from = 0; from < LONGS; from += input.idsPerSketch) {
      results.consume(addOneByOne(input.ids, from, from + input.idsPerSketch));
    }
  }

  private Counter addOneByOne(long[] ids, int from, int to) {
    Counter counter = library.create();
    for (int i = from; i < to; i++) {
      counter.add(ids[i]);
    }
    return counter;
  }

  @Benchmark
  @OperationsPerInvocation(STRINGS)
  public Object strings(Strings input) {
    Counter counter = library.create();
    for (String id : input.ids) {
      counter.add(id);
    }
    return counter;
  }

  @Benchmark
  @OperationsPerInvocation(BULK_IDS)
  public Object bulk(ManyLongs input) {
    Counter counter = library.create();
    counter.addAll(input.ids);
    return counter;
  }
}
