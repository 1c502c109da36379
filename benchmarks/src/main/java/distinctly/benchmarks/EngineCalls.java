package distinctly.benchmarks;

import static distinctly.benchmarks.Programs.print;

import distinctly.engine.Data;
import distinctly.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;

/**
 * Times counts through the Java API in a program that keeps running, with the JVM's default
 * options. The argument is {@link WholeProgram}'s folder of data.
 */
public final class EngineCalls {
  private static final int ROUNDS = 5;

  private final Engine engine = new Engine(Clock.systemUTC(), Runtime.getRuntime().maxMemory() / 2);
  private final BenchmarkFiles files;

  private EngineCalls(Path folder) {
    files = new BenchmarkFiles(new Programs(folder));
  }

  /** Prints a Markdown table. */
  public static void main(String[] args) throws IOException, InterruptedException {
    var calls = new EngineCalls(Files.createDirectories(Path.of(args[0])));
    print("| File | Id | By | First call, ms | Later calls |%n|---|---|---|--:|--:|");
    calls.time("events.csv", "user", "");
    calls.time("small.csv", "user", "");
    calls.time("three.csv", "user", "");
    calls.time("quoted.csv", "user", "");
    calls.time("events.csv", "user", "day,page");
    calls.time("events.csv", "page", "user");
    calls.time("events.jsonl", "user", "");
    calls.time("access.log", "ip,agent", "day");
    calls.time("events.parquet", "user", "");
    calls.time("longs.parquet", "user", "");
  }

  private void time(String name, String id, String by) throws IOException, InterruptedException {
    Path file = files.get(name);
    files.programs().output(List.of("wc", "-l", file.toString())); // Fills the page cache.
    String time = by.contains("day") ? "time" : null;
    Data data = Data.in(file).id(id.split(",")).reading(options -> options.time(time));
    List<String> columns = by.isEmpty() ? List.of() : List.of(by.split(","));
    double[] millis = new double[1 + ROUNDS];
    for (int round = 0; round < millis.length; round++) {
      long start = System.nanoTime();
      engine.count(data, columns, by.equals("user") ? 10 : Integer.MAX_VALUE);
      millis[round] = (System.nanoTime() - start) / 1e6;
    }
    double later = Programs.median(Arrays.copyOfRange(millis, 1, millis.length));
    print("| %s | %s | %s | %,.1f | %,.1f |", name, id, by, millis[0], later);
  }
}
