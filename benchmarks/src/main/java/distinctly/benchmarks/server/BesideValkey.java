package distinctly.benchmarks.server;

import static distinctly.benchmarks.Programs.median;
import static distinctly.benchmarks.Programs.print;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Gives the server and Valkey the same year of visits, and then the same loads in turn. Arguments:
 * a folder, and perhaps the seconds of a round and the names of some loads.
 */
public final class BesideValkey {
  private static final int BATCH = 1000;
  private static final int BATCHES_A_DAY = 28;
  private static final int ROUNDS = 5;

  /** Gives a load its clients, and returns those whose figures count. */
  private interface Work {
    Load.Clients add(Load load, Contender server, Visits visits);
  }

  private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
  private final Serve ours;
  private final Valkey peer;
  private final double seconds;
  private final List<String> chosen;
  private long seed;

  private BesideValkey(Serve ours, Valkey peer, double seconds, List<String> chosen) {
    this.ours = ours;
    this.peer = peer;
    this.seconds = seconds;
    this.chosen = chosen;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    try (var ours = new Serve(Files.createTempDirectory(folder, "distinctly"), "");
        var peer = new Valkey(Files.createTempDirectory(folder, "valkey"))) {
      double seconds = args.length > 1 ? Double.parseDouble(args[1]) : 5;
      List<String> chosen = List.of(args).subList(Math.min(2, args.length), args.length);
      new BesideValkey(ours, peer, seconds, chosen).run();
    }
  }

  private void run() throws IOException {
    fillYear(ours);
    fillYear(peer);
    print(
        "| Load | Ours a second | Valkey | Ratio | Ours, 99%% in ms | Valkey | Ours, slowest | Valkey |");
    compare(
        "single",
        1,
        (load, server, visits) -> load.add(64, out -> server.add(out, visits, 1, today)));
    compare("count", 1, (load, server, visits) -> load.add(8, server.counts(visits, today)));
    compare("count-alone", 1, (load, server, visits) -> load.add(1, server.counts(visits, today)));
    compare(
        "count-during-events",
        1,
        (load, server, visits) -> {
          load.add(2, 4, out -> server.add(out, visits, 100, today));
          return load.add(8, server.counts(visits, today));
        });
    compare(
        "batch",
        BATCH,
        (load, server, visits) -> load.add(8, out -> server.add(out, visits, BATCH, today)));
    compare(
        "batch-grouped",
        BATCH,
        (load, server, visits) -> load.add(8, out -> addGrouped(server, out, visits, today)));
    print(
        "Memory in MB, now and at most: ours %d and %d, Valkey %d and %d",
        ours.megabytes("VmRSS"),
        ours.megabytes("VmHWM"),
        peer.megabytes("VmRSS"),
        peer.megabytes("VmHWM"));
  }

  private static int addGrouped(Contender server, ByteBuffer out, Visits visits, LocalDate day) {
    return server instanceof Valkey valkey
        ? valkey.addGrouped(out, visits, BATCH, day)
        : server.add(out, visits, BATCH, day);
  }

  private void fillYear(Contender server) throws IOException {
    var visits = new Visits(-1);
    int[] sent = {0};
    var load = new Load(server);
    LocalDate first = today.minusDays(Contender.DAYS - 1);
    load.add(8, out -> addGrouped(server, out, visits, first.plusDays(sent[0]++ / BATCHES_A_DAY)));
    load.run(3600, (long) BATCHES_A_DAY * Contender.DAYS);
  }

  /** Prints the medians of some rounds, after one to warm up. */
  private void compare(String name, int perRequest, Work work) throws IOException {
    if (!chosen.isEmpty() && !chosen.contains(name)) {
      return;
    }
    List<Load.Clients> own = new ArrayList<>();
    List<Load.Clients> theirs = new ArrayList<>();
    for (int round = 0; round <= ROUNDS; round++) {
      seed++;
      own.add(measure(ours, work));
      theirs.add(measure(peer, work));
    }
    own.remove(0);
    theirs.remove(0);
    double rate = of(own, Load.Clients::perSecond);
    double theirRate = of(theirs, Load.Clients::perSecond);
    print(
        "| %s | %,.0f | %,.0f | %.2f | %.1f | %.1f | %.0f | %.0f |",
        name,
        rate * perRequest,
        theirRate * perRequest,
        rate / theirRate,
        of(own, each -> each.millis(0.99)),
        of(theirs, each -> each.millis(0.99)),
        slowest(own),
        slowest(theirs));
  }

  private Load.Clients measure(Contender server, Work work) throws IOException {
    var load = new Load(server);
    Load.Clients measured = work.add(load, server, new Visits(seed));
    load.run(seconds);
    return measured;
  }

  private static double of(List<Load.Clients> rounds, ToDoubleFunction<Load.Clients> figure) {
    return median(rounds.stream().mapToDouble(figure).toArray());
  }

  private static double slowest(List<Load.Clients> rounds) {
    return rounds.stream().mapToDouble(each -> each.millis(1)).max().orElseThrow();
  }
}
