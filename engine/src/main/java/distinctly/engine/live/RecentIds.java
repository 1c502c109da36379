package distinctly.engine.live;

import distinctly.core.Estimate;
import distinctly.core.ExaLogLog;
import distinctly.core.Share;
import distinctly.core.Sketch;
import distinctly.store.Key;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/**
 * Each key's ids in the last 5 and the last 60 minutes, in memory only. A window reaches back to
 * the start of the slice in which it begins, so it is up to 1 or 5 minutes longer than its name.
 * Any thread may use this.
 */
public final class RecentIds {
  /** The short window, in minutes. It is also the length of the long window's slices. */
  static final int SHORT = 5;

  /** The long window. */
  static final int LONG = 60;

  /** A standard error of 1.1%. The store's own precision would take four times the memory. */
  private static final int PRECISION = 10;

  private static final int SLICES = SHORT + 1 + LONG / SHORT + 1;

  private final Sketch empty;
  private final InstantSource clock;
  private final long memory;

  /** The common pool may be busy with a long question. This one's thread ends when it is idle. */
  private final ForkJoinPool adder = new ForkJoinPool(1);

  private volatile ForkJoinTask<?> adding = adder.submit(() -> {});

  // By their first minutes since 1970: a slice for each minute of the short window, and longer ones
  // for what came before.
  private final NavigableMap<Long, Slice> minutes = new TreeMap<>();
  private final NavigableMap<Long, Slice> earlier = new TreeMap<>();

  /** A key's ids in the last so many minutes, and their share of everybody's. */
  public record RecentCount(Key key, int minutes, Estimate ids, Share share) {}

  RecentIds(Sketch like, InstantSource clock, long memory) {
    this.empty =
        like instanceof ExaLogLog ? like.reduce(Math.min(like.precision(), PRECISION)) : like;
    this.clock = clock;
    this.memory = memory;
  }

  /**
   * Has another core add some ids, since that would be a fifth of a writer's work. They are in
   * every later count. One thread may call this.
   */
  void addSoon(Runnable additions) {
    adding.quietlyJoin();
    adding = adder.submit(additions);
  }

  /** Adds the ids that some keys had in a minute since 1970. */
  synchronized void add(long minute, Map<Key, Sketch> ids) {
    boolean young = minute >= advance() - SHORT;
    ids.forEach((young ? slice(minutes, minute) : slice(earlier, start(minute)))::add);
  }

  /**
   * Counts everybody, and the largest keys of each list of columns, in both windows.
   *
   * @param top how many keys of each list
   */
  public List<RecentCount> counts(int top) {
    adding.quietlyJoin();
    var union = new Slice(empty, memory / 2);
    var before = new Slice(empty, memory / 2);
    synchronized (this) {
      advance();
      minutes.values().forEach(union::add);
      earlier.values().forEach(before::add);
    }
    List<RecentCount> counts = largest(union, SHORT, top);
    union.add(before);
    counts.addAll(largest(union, LONG, top));
    return counts;
  }

  private static List<RecentCount> largest(Slice slice, int minutes, int top) {
    Estimate[] whole = {Estimate.ZERO};
    Map<String, List<Map.Entry<Key, Estimate>>> byColumns = new TreeMap<>();
    slice
        .withoutTwins()
        .forEach(
            (key, ids) -> {
              if (key.equals(Key.EVERYBODY)) {
                whole[0] = ids;
              } else {
                byColumns
                    .computeIfAbsent(key.columns().toString(), columns -> new ArrayList<>())
                    .add(Map.entry(key, ids));
              }
            });
    List<RecentCount> counts = new ArrayList<>();
    counts.add(new RecentCount(Key.EVERYBODY, minutes, whole[0], Share.of(whole[0], whole[0])));
    for (List<Map.Entry<Key, Estimate>> keys : byColumns.values()) {
      keys.sort(
          Comparator.comparingDouble((Map.Entry<Key, Estimate> key) -> -key.getValue().value())
              .thenComparing(Map.Entry::getKey));
      for (Map.Entry<Key, Estimate> key : keys.subList(0, Math.min(top, keys.size()))) {
        Estimate ids = key.getValue().atMost(whole[0].upper());
        counts.add(new RecentCount(key.getKey(), minutes, ids, Share.of(ids, whole[0])));
      }
    }
    return counts;
  }

  /** Lets the slices age, and returns the running minute. */
  private long advance() {
    long now = Math.floorDiv(clock.millis(), 60_000);
    Map<Long, Slice> aged = minutes.headMap(now - SHORT);
    aged.forEach((minute, slice) -> slice(earlier, start(minute)).add(slice));
    aged.clear();
    earlier.headMap(start(now - LONG)).clear();
    return now;
  }

  private static long start(long minute) {
    return minute - Math.floorMod(minute, SHORT);
  }

  private Slice slice(Map<Long, Slice> slices, long start) {
    return slices.computeIfAbsent(start, unused -> new Slice(empty, memory / SLICES));
  }
}
