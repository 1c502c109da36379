package distinctly.benchmarks;

import static distinctly.benchmarks.Programs.print;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Times the command line beside DuckDB and Polars as whole processes, and prints Markdown tables of
 * medians. Run it from the checkout, with {@code duckdb} and a {@code python3} that has Polars on
 * the path. Arguments: a folder for 20 GB of data, then optionally the names of some workloads and
 * {@link #EXTRAS}.
 */
public final class WholeProgram {
  private static final int ROUNDS = Integer.getInteger("rounds", 5);
  private static final int LARGE_ROUNDS = Math.min(ROUNDS, 3);
  private static final List<String> EXTRAS =
      List.of("errors", "logs", "threads", "start", "scale", "sort");

  private final Programs programs;
  private final BenchmarkFiles files;
  private final List<String> chosen;

  private WholeProgram(Path folder, List<String> chosen) {
    this.programs = new Programs(folder);
    this.files = new BenchmarkFiles(programs);
    this.chosen = chosen;
  }

  /** Runs what is named after the folder, or everything. */
  public static void main(String[] args) throws IOException, InterruptedException {
    var benchmark =
        new WholeProgram(
            Files.createDirectories(Path.of(args[0])), List.of(args).subList(1, args.length));
    benchmark.compare(Workload.USUAL, "usual");
    benchmark.compare(Workload.OTHER, "other");
    for (String extra : EXTRAS) {
      if (benchmark.isChosen(extra)) {
        benchmark.measure(extra);
      }
    }
  }

  private boolean isChosen(String name) {
    return chosen.isEmpty() || chosen.contains(name);
  }

  private void compare(List<Workload> all, String table) throws IOException, InterruptedException {
    print("%n| Work | MB | Distinctly, s | DuckDB | Polars | Ratio | At the larger size | Ratio |");
    print("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (Workload work : all) {
      if (isChosen(table) || isChosen(work.name())) {
        Path file = files.get(work.stored());
        // Repeats of the same file are in the page cache already, and need no round to warm it.
        double[] plain = programs.medians(ROUNDS, work.commands(file, 1));
        String large =
            work.copies() == 1
                ? " | "
                : row(programs.warmMedians(LARGE_ROUNDS, work.commands(file, work.copies())), ", ");
        print(
            "| %s | %,d | %s | %s |",
            work.name(), BenchmarkFiles.megabytes(file), row(plain, " | "), large);
      }
    }
  }

  /** Returns our time, the peers', and the quicker peer's over ours. */
  private static String row(double[] seconds, String between) {
    return String.format(
        Locale.ROOT,
        String.join(between, "%.2f", "%.2f", "%.2f") + " | %.2f",
        seconds[0],
        seconds[1],
        seconds[2],
        Math.min(seconds[1], seconds[2]) / seconds[0]);
  }

  private void measure(String extra) throws IOException, InterruptedException {
    switch (extra) {
      case "errors" -> compareErrors();
      case "logs" -> compareLogs();
      case "threads" -> {
        for (int copies : new int[] {1, 10}) {
          double[] s =
              medians(
                  LARGE_ROUNDS,
                  count("ids.txt", copies, "--threads 1"),
                  count("ids.txt", copies, "--threads 2"));
          print(
              "%nLines, %d× the size: one thread %.2f s, two %.2f s: %.2f×",
              copies, s[0], s[1], s[0] / s[1]);
        }
      }
      case "start" -> {
        double[] s =
            medians(
                5 * ROUNDS,
                List.of(
                    "java", "-cp", System.getProperty("java.class.path"), Empty.class.getName()),
                count("three.csv", 1, ""),
                count("three.csv", 1, "--id user"),
                count("three.parquet", 1, "--id user"));
        print(
            "%nAn empty JVM %.3f s; three lines %.3f, CSV rows %.3f, Parquet rows %.3f",
            s[0], s[1], s[2], s[3]);
      }
      case "scale" -> {
        Path memory = programs.folder().resolve("memory");
        for (int copies : new int[] {1, 10}) {
          List<String> command = new ArrayList<>(List.of("/usr/bin/time", "-f", "%M", "-o"));
          command.add(memory.toString());
          command.addAll(count("events.csv", copies, "--id user --time time --by day"));
          double seconds = medians(LARGE_ROUNDS, command)[0];
          long kilobytes = Long.parseLong(Files.readString(memory).strip());
          print("%nCSV by day, %d× the size: %.2f s, %d MB", copies, seconds, kilobytes / 1000);
        }
      }
      default -> {
        String ids = files.get("ids.txt").toString();
        List<String> sort = List.of("sh", "-c", "LC_ALL=C sort -u -S 4G \"$0\" | wc -l", ids);
        double[] s = programs.warmMedians(1, List.of(count("ids.txt", 1, ""), sort));
        print("%nLines %.2f s, `sort -u` %.1f s: %.0f×", s[0], s[1], s[1] / s[0]);
      }
    }
  }

  /** Prints how far each program's count of the first workload is from the exact one. */
  private void compareErrors() throws IOException, InterruptedException {
    Workload work = Workload.USUAL.get(0);
    Path file = files.get(work.stored());
    String exact = "SELECT count(DISTINCT user) FROM '" + file + "'";
    double truth = number(List.of("duckdb", "-csv", "-noheader", "-c", exact));
    print("%nErrors of Distinctly, DuckDB and Polars in counting %,.0f ids:", truth);
    for (List<String> command : work.commands(file, 1)) {
      print("%+.2f%%", 100 * (number(command) / truth - 1));
    }
  }

  private double number(List<String> command) throws IOException, InterruptedException {
    return Double.parseDouble(programs.output(command).strip());
  }

  /** Times the same requests in other layouts, and with filters, beside the combined format. */
  private void compareLogs() throws IOException, InterruptedException {
    List<String> cases =
        List.of(
            "log --id ip",
            "alb --id ip",
            "iis --id ip",
            "custom --id ip --log-format " + EventFiles.CUSTOM_FORMAT,
            "logfmt --id ip",
            "log --id ip --humans",
            "log --id ip --where path~^/page/[0-9]*7$");
    List<Long> sizes = new ArrayList<>();
    List<List<String>> commands = new ArrayList<>();
    for (String each : cases) {
      String[] words = each.split(" ", 2);
      sizes.add(BenchmarkFiles.megabytes(files.get("access." + words[0])));
      commands.add(count("access." + words[0], 1, words[1]));
    }
    double[] seconds = programs.medians(ROUNDS, commands);
    print("%n| Log | MB | s | Bytes a second, against the first |%n|---|--:|--:|--:|");
    for (int i = 0; i < seconds.length; i++) {
      double share = sizes.get(i) / seconds[i] / (sizes.get(0) / seconds[0]);
      print("| %s | %,d | %.2f | %.0f%% |", cases.get(i), sizes.get(i), seconds[i], 100 * share);
    }
  }

  private List<String> count(String file, int copies, String options)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("./distinctly", "count"));
    command.addAll(Collections.nCopies(copies, files.get(file).toString()));
    command.addAll(options.isEmpty() ? List.of() : List.of(options.split(" ")));
    return command;
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private double[] medians(int rounds, List<String>... commands)
      throws IOException, InterruptedException {
    return programs.medians(rounds, List.of(commands));
  }

  /** The least that any Java program costs. */
  public static final class Empty {
    private Empty() {}

    /** Does nothing. */
    public static void main(String[] args) {}
  }
}
