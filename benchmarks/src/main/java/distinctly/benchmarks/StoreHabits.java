package distinctly.benchmarks;

import static distinctly.benchmarks.Programs.distinctly;
import static distinctly.benchmarks.Programs.print;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Times everyday uses of a store: a daily series, one key's report, a day beside another of a
 * million keys, and a live pipe. It takes about two minutes and 1 GB, and needs GNU time.
 */
record StoreHabits(Programs programs) {
  private static final LocalDate FIRST = LocalDate.of(2025, 1, 1);
  private static final int LIVE_SECONDS = 12;

  /** Makes the day, the id and the key of an event. */
  private interface Lines {
    String line(int event, SplittableRandom random);
  }

  void run() throws IOException, InterruptedException {
    series();
    manyKeys();
    livePipe();
  }

  private void series() throws IOException, InterruptedException {
    int events = 10_000_000;
    String store =
        store(
            "pages.db",
            events(
                "pages.csv",
                events,
                (i, random) ->
                    FIRST.plusDays(365L * i / events)
                        + ",u"
                        + random.nextInt(3_000_000)
                        + ",/p"
                        + random.nextInt(200)));
    double daily = programs.medians(3, List.of(report(store, "--by k --daily")))[0];
    print("A daily series of 200 keys and 365 days: %.2f s", daily);
    Path three = Files.writeString(programs.folder().resolve("three.txt"), "a\nb\nc\n");
    List<String> count = distinctly("count", three.toString(), "--output tsv");
    double[] seconds = programs.medians(15, List.of(report(store, "--where k=/p99"), count));
    print(
        "One key's report: %.3f s, %.1f times the %.3f s of a count of three lines",
        seconds[0], seconds[0] / seconds[1], seconds[1]);
  }

  private void manyKeys() throws IOException, InterruptedException {
    Path crowd = events("crowd.csv", 1_000_000, (i, random) -> FIRST + ",u" + i + ",other-" + i);
    Path few =
        events("few.csv", 20_000, (i, random) -> FIRST.plusDays(1) + ",u" + i + ",k" + i % 999);
    List<List<String>> commands = new ArrayList<>();
    for (String store : List.of(store("few.db", few), store("crowded.db", crowd, few))) {
      for (var command : List.of(report(store, "--by k --window 1"), ingest(store, few))) {
        command.addAll(0, List.of("env", "JAVA_OPTS=-Xmx256m"));
        commands.add(command);
      }
    }
    double[] seconds = programs.medians(5, commands);
    print("%n| 999 keys of one day, in a 256 MB heap | Alone | After a million other keys |");
    print("|---|--:|--:|");
    for (int i = 0; i < 2; i++) {
      print(
          "| %s | %.2f s, %d MB | %.2f s, %d MB |",
          i == 0 ? "`report --by k --window 1`" : "`ingest` of that day again",
          seconds[i],
          megabytes(commands.get(i)),
          seconds[2 + i],
          megabytes(commands.get(2 + i)));
    }
  }

  private long megabytes(List<String> command) throws IOException, InterruptedException {
    programs.output(measuring("%M", command));
    return measured() / 1000;
  }

  private void livePipe() throws IOException, InterruptedException {
    Lines dense = (i, random) -> FIRST + "," + random.nextInt(1 << 30) + ",k" + i % 1000;
    String store = store("dense.db", events("dense.csv", 10_000_000, dense));
    Process ingest =
        new ProcessBuilder(measuring("%O", distinctly("ingest", store, "--commit-every 1s")))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    long sent = 0;
    try (Writer pipe = ingest.outputWriter()) {
      pipe.write("day,id,k\n");
      var random = new SplittableRandom(2);
      for (int second = 0; second < LIVE_SECONDS; second++) {
        for (int i = 0; i < 3500; i++) {
          String line = dense.line(i, random) + "\n";
          pipe.write(line);
          sent += line.length();
        }
        pipe.flush();
        Thread.sleep(1000);
      }
    }
    if (ingest.waitFor() != 0) {
      throw new IOException("the live ingest failed");
    }
    print(
        "%nA live pipe over 1,000 dense keys, for %d s: %.1f MB written for %.1f MB of input",
        LIVE_SECONDS, measured() * 512 / 1e6, sent / 1e6);
  }

  /** Returns a command that has GNU time keep one figure of another for {@link #measured}. */
  private List<String> measuring(String figure, List<String> command) {
    String file = programs.folder().resolve("measured").toString();
    return Stream.concat(Stream.of("/usr/bin/time", "-f", figure, "-o", file), command.stream())
        .toList();
  }

  private long measured() throws IOException {
    return Long.parseLong(Files.readString(programs.folder().resolve("measured")).strip());
  }

  private Path events(String name, int count, Lines lines) throws IOException {
    Path file = programs.folder().resolve(name);
    var random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("day,id,k\n");
      for (int i = 0; i < count; i++) {
        out.write(lines.line(i, random) + "\n");
      }
    }
    return file;
  }

  /** Makes a store afresh, from one file after another. */
  private String store(String name, Path... files) throws IOException, InterruptedException {
    Path store = programs.folder().resolve(name);
    Files.deleteIfExists(store);
    for (Path file : files) {
      programs.output(ingest(store.toString(), file));
    }
    return store.toString();
  }

  private static List<String> ingest(String store, Path file) {
    List<String> ingest = distinctly("ingest", store, "--id id --time day --key k");
    ingest.add(file.toString());
    return ingest;
  }

  private static List<String> report(String store, String options) {
    return distinctly("report", store, options);
  }
}
