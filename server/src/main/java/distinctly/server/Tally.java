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
  final Map<Integer, LongAdder> replies = new ConcurrentSkipListMap<>();

  /** Counts the records of an acknowledged body, and returns how many of them were stored. */
  long add(Summary read) {
    long kept = read.records() - read.unwanted() - read.missing() - read.malformed();
    stored.add(kept);
    unwanted.add(read.unwanted());
    missing.add(read.missing());
    malformed.add(read.malformed());
    return kept;
  }

  void addReply(int status) {
    replies.computeIfAbsent(status, first -> new LongAdder()).increment();
  }
}
