package distinctly.benchmarks.server;

import static distinctly.benchmarks.Programs.print;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * Keeps the server busy in a heap of 256 MB, with events, questions and scrapes, and prints each
 * minute's memory and file sizes. Any refusal ends it. Arguments: a folder, and perhaps the
 * minutes.
 */
public final class Soak {
  private Soak() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(Files.createDirectories(Path.of(args[0])), "soak");
    int minutes = args.length > 1 ? Integer.parseInt(args[1]) : 10;
    Path log = folder.resolve("visits.db-wal");
    try (var server = new Serve(folder, "-Xmx256m")) {
      var visits = new Visits(0);
      LocalDate today = LocalDate.now(ZoneOffset.UTC);
      var first = new Load(server);
      first.add(1, out -> server.add(out, visits, 1, today));
      first.run(60, 1);
      print("| Minute | Events a second | Counts a second | Memory, MB | Largest WAL | Store |");
      for (int minute = 1; minute <= minutes; minute++) {
        long[] largest = {0};
        var load = new Load(server);
        var batches = load.add(8, out -> server.add(out, visits, 1000, today));
        var counts = load.add(2, server.counts(visits, today));
        load.add(1, 15_000, out -> server.get(out, "/metrics"));
        load.add(1, 30_000, out -> server.get(out, "/"));
        load.add(
            1,
            100,
            out -> {
              largest[0] = Math.max(largest[0], log.toFile().length());
              return server.get(out, "/healthz");
            });
        load.run(60);
        print(
            "| %d | %,.0f | %,.0f | %d | %d | %d |",
            minute,
            1000 * batches.perSecond(),
            counts.perSecond(),
            server.megabytes("VmRSS"),
            largest[0] / 1_000_000,
            Files.size(folder.resolve("visits.db")) / 1_000_000);
      }
    }
  }
}
