package distinctly.cli;

import static distinctly.cli.ServeProcess.ok;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server is killed while clients send it events. Each request is a value of a key. */
class ServeCrashTest {
  private static final int KILLS = Integer.getInteger("distinctly.kills", 3);
  private static final int KILLS_OF_A_STORE = 10;
  private static final int CLIENTS = 4;
  private static final int EVENTS = 100;
  private static final String HEADER = "ts,user,page,request\n";
  private static final List<String> OPTIONS =
      List.of("--id=user", "--time=ts", "--key=page", "--key=request");

  @TempDir Path folder;
  private final Random random = new Random(Long.getLong("distinctly.seed", 1));
  private final AtomicInteger sent = new AtomicInteger();
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  private final Queue<Integer> unanswered = new ConcurrentLinkedQueue<>();
  private int storedUnanswered;
  private int inMerges;

  /** A request has many days, each of which is a row of the journal. So that is soon full. */
  private static String events(Collection<Integer> requests) {
    var csv = new StringBuilder(HEADER);
    for (int request : requests) {
      var random = new Random(request);
      for (int event = 0; event < EVENTS; event++) {
        csv.append(LocalDate.of(2024, 12, 20).plusDays(random.nextInt(80)))
            .append(",user-" + random.nextInt(1_000_000))
            .append(",/" + random.nextInt(1 + random.nextInt(20)))
            .append("," + request + "\n");
      }
    }
    return csv.toString();
  }

  /** A small heap makes a small journal. */
  private static ServeProcess serve(Path store) throws IOException {
    return new ServeProcess(List.of("-Xmx24m"), store, OPTIONS.toArray());
  }

  @Test
  @Timeout(1800)
  void aKilledServerKeepsAllThatItAcknowledgedAndNoPartOfARequest() throws Exception {
    Run.fixSecret(folder);
    for (int first = 0; first < KILLS; first += KILLS_OF_A_STORE) {
      Path store = folder.resolve(first + ".db");
      acknowledged.clear();
      for (int kill = first; kill < Math.min(KILLS, first + KILLS_OF_A_STORE); kill++) {
        killUnderLoad(store);
        checkWhatIsLeft(store);
      }
      try (var server = serve(store)) {
        retry(server, store);
        server.stop();
      }
      assertEqualsAnIngest(store, acknowledged);
    }
    System.out.printf(
        "Killed %s times, at least %s in a merge, among %s requests of %s events;"
            + " %s were stored but not acknowledged%n",
        KILLS, inMerges, sent, EVENTS, storedUnanswered);
  }

  private void killUnderLoad(Path store) throws Exception {
    List<FutureTask<Void>> clients = new ArrayList<>();
    try (var server = serve(store)) {
      retry(server, store);
      int before = acknowledged.size();
      while (clients.size() < CLIENTS) {
        var client = new FutureTask<>(() -> sendUntilKilled(server));
        clients.add(client);
        new Thread(client).start();
      }
      server.await("a reply", () -> acknowledged.size() > before);
      Thread.sleep(random.nextInt(400));
      server.close();
      assertThat(server.process.exitValue()).as("ended by the signal").isEqualTo(128 + 9);
    }
    for (FutureTask<Void> client : clients) {
      client.get();
    }
  }

  private Void sendUntilKilled(ServeProcess server) throws Exception {
    for (int left = 10_000; left > 0; left--) {
      int request = sent.getAndIncrement();
      try {
        ok(server.post(events(List.of(request))));
        acknowledged.add(request);
      } catch (IOException killed) {
        unanswered.add(request);
        break;
      }
    }
    return null;
  }

  /** If a retry finds the journal full, then so did the commit that the kill cut short. */
  private void retry(ServeProcess server, Path store) throws Exception {
    for (boolean first = true; !unanswered.isEmpty(); first = false) {
      server.url();
      long before = Run.journalRows(store);
      ok(server.post(events(List.of(unanswered.element()))));
      acknowledged.add(unanswered.remove());
      inMerges += first && Run.journalRows(store) < before ? 1 : 0;
    }
  }

  /** This looks at a copy, so that the next server has to recover the store by itself. */
  private void checkWhatIsLeft(Path store) throws IOException {
    Path copy = folder.resolve("copy.db");
    Files.copy(store, copy);
    Files.copy(Path.of(store + "-wal"), Path.of(copy + "-wal"));
    Set<Integer> found = new HashSet<>();
    Run.json("report", copy, "--by=request", "--window=365")
        .get("rows")
        .forEach(row -> found.add(row.at("/group/request").asInt()));

    assertThat(found).containsAll(acknowledged);
    assertEqualsAnIngest(copy, found);
    storedUnanswered += found.size() - acknowledged.size();
    Files.delete(copy);
  }

  private void assertEqualsAnIngest(Path store, Set<Integer> requests) throws IOException {
    Path clean = folder.resolve("clean.db");
    Object[] ingest = Stream.concat(Stream.of("ingest", clean), OPTIONS.stream()).toArray();
    Run.withInput(events(requests), ingest).succeeds();
    assertThat(StoreCrashTest.contents(store).equals(StoreCrashTest.contents(clean)))
        .as("%s has just these requests, whole: %s", store, requests)
        .isTrue();
    Files.delete(clean);
  }
}
