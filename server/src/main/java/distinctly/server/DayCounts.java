package distinctly.server;

import distinctly.store.Count;
import distinctly.store.Key;
import distinctly.store.Query;
import distinctly.store.Snapshot;
import distinctly.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts everybody and the largest keys in the windows of days that end today. For one thread. */
final class DayCounts {
  /** How many values of each key have metrics. */
  static final int TOP = 100;

  private static final int[] WINDOWS = {1, 7, 28, 365};

  /** A search for the largest keys that takes longer than this is not made for every scrape. */
  private static final Duration QUICK = Duration.ofMillis(500);

  /** Its result then serves for so many times as long as it took. */
  private static final int REST = 50;

  private record Largest(List<Key> keys, long untilNanos) {}

  private final Store store;
  private final Map<List<String>, Largest> largest = new HashMap<>();

  DayCounts(Store store) {
    this.store = store;
  }

  List<Count> counts() {
    if (store.settings().isEmpty()) {
      return List.of();
    }
    try (Snapshot snapshot = store.read()) {
      Query query = Query.everybody().windows(WINDOWS).asOf(snapshot.today());
      List<Count> counts = new ArrayList<>(snapshot.report(query));
      for (List<String> columns : snapshot.settings().keys()) {
        counts.addAll(ofLargest(snapshot, query.groupedBy(columns), columns));
      }
      return counts;
    }
  }

  private List<Count> ofLargest(Snapshot snapshot, Query query, List<String> columns) {
    long start = System.nanoTime();
    Largest known = largest.get(columns);
    if (known != null && start - known.untilNanos < 0) {
      return snapshot.report(query.only(known.keys));
    }
    List<Count> counts = snapshot.report(query.top(TOP));
    long took = System.nanoTime() - start;
    if (took > QUICK.toNanos()) {
      largest.put(
          columns, new Largest(counts.stream().map(Count::key).toList(), start + REST * took));
    }
    return counts;
  }
}
