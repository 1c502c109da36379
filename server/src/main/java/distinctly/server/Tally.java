package distinctly.server;

import distinctly.input.result.Summary;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;

/** What the server has done since it started. */
final class Tally {
  final LongAdder commits = new LongAdder();
  final LongAdder stored = new LongAdder();
  final LongAdder unwanted = new LongAdder();
  final LongAdder missing = new LongAdder();
  final LongAdder malformed = new LongAdder();

  // By status.
  final Map<Integer, LongAdder> repliesToEvents = usualStatuses();
  final Map<Integer, LongAdder> otherReplies = usualStatuses();

  /** Prometheus sees no increase in a counter that first appears as 1. */
  private static Map<Integer, LongAdder> usualStatuses() {
    Map<Integer, LongAdder> counts = new ConcurrentSkipListMap<>();
    for (int status : new int[] {200, 400, 401, 403, 408, 413, 415, 429, 500, 503}) {
      counts.put(status, new LongAdder());
    }
    return counts;
  }

  /** Counts the records of an acknowledged body, and returns how many of them were stored. */
  long add(Summary read) {
    long kept = read.records() - read.unwanted() - read.missing() - read.malformed();
    stored.add(kept);
    unwanted.add(read.unwanted());
    missing.add(read.missing());
    malformed.add(read.malformed());
    return kept;
  }

  void addReply(boolean toEvents, int status) {
    (toEvents ? repliesToEvents : otherReplies)
        .computeIfAbsent(status, first -> new LongAdder())
        .increment();
  }
}
