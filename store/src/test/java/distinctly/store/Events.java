package distinctly.store;

import static org.assertj.core.api.Assertions.assertThat;

import distinctly.core.Sketch;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Made-up events, and the plain way to answer questions about them. */
final class Events {
  /** A low precision, so that small tests have dense sketches as well as sparse ones. */
  static final Settings SETTINGS =
      Settings.of("client")
          .withoutSecret()
          .withSketch(Sketch.create(7))
          .withKey("signature")
          .withKey("release")
          .withKey("signature", "release");

  static final LocalDate START = LocalDate.of(2023, 11, 20);

  record Event(LocalDate day, String client, String signature, String release) {
    boolean within(LocalDate last, int window) {
      return !day.isAfter(last) && day.isAfter(last.minusDays(window));
    }
  }

  private Events() {}

  /** Returns events in no order, on about two days in three. */
  static List<Event> random(long seed, int count, int days) {
    var random = new Random(seed);
    List<Event> events = new ArrayList<>();
    while (events.size() < count) {
      int day = random.nextInt(days);
      if (day * 31 % 17 < 12) {
        events.add(
            new Event(
                START.plusDays(day),
                "client-" + random.nextInt(count),
                "s" + random.nextInt(1 + random.nextInt(12)),
                "r" + random.nextInt(3)));
      }
    }
    return events;
  }

  static Store store(Path file, List<Event> events) {
    Store store = Store.at(file);
    commit(store.write(SETTINGS), events);
    return store;
  }

  static void commit(Batch batch, List<Event> events) {
    try (batch) {
      add(batch, events);
      batch.commit();
    }
  }

  static void add(Batch batch, List<Event> events) {
    for (Event e : events) {
      batch.add(e.day, e.client, Map.of("signature", e.signature, "release", e.release));
    }
  }

  static Sketch sketch(List<Event> events, Predicate<Event> wanted) {
    Sketch sketch = SETTINGS.sketch();
    events.stream().filter(wanted).forEach(event -> sketch.add(event.client));
    return sketch;
  }

  /** Returns all daily sketches by day and key, once the store has passed its own checks. */
  static Map<String, String> contents(Store store) {
    Map<String, String> contents = new TreeMap<>();
    try (Snapshot snapshot = store.read()) {
      assertThat(snapshot.verify()).isEmpty();
      snapshot.forEach(
          (day, key, sketch) ->
              contents.put(day + " " + key, Base64.getEncoder().encodeToString(sketch.toBytes())));
    }
    return contents;
  }

  /** Asks a database for a number behind the store's back. */
  static long number(Path file, String query) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        var runner = connection.createStatement();
        var rows = runner.executeQuery(query)) {
      return rows.next() ? rows.getLong(1) : 0;
    }
  }

  /** Changes a database behind the store's back. */
  static void sql(Path file, String statement) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        var runner = connection.createStatement()) {
      runner.execute(statement);
    }
  }
}
