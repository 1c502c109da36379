package distinctly.engine.live;

import distinctly.core.Sketch;
import distinctly.grammar.Wording;
import distinctly.input.group.EventList;
import distinctly.input.result.TooLargeException;
import distinctly.store.Batch;
import distinctly.store.Key;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The ids of the deliveries that await one commit, as a sketch for each key and time. */
final class PendingIds {
  private static final int MINUTES_PER_DAY = 24 * 60;

  /** How many minutes a sender's clock may be ahead for its events to count as happening now. */
  private static final int CLOCK_LEAD = 5;

  /** The most sketches that one delivery may need. */
  private static final int MOST_SKETCHES = 100_000;

  private static final int USUAL_KEYS = 2000;
  private static final long NOT_RECENT = Long.MIN_VALUE;

  /**
   * When some ids were seen, and whether they are of active people instead of events.
   *
   * @param minute since 1970, if it is one of the {@link RecentIds}
   */
  private record Moment(long day, long minute, boolean everybody) {}

  private final Sketch empty;
  private final ZoneId zone;
  private final int keyLists;

  /** An event list gives equal keys as one instance, mostly. Where it does not, both are added. */
  private final Map<Moment, Map<Key, Sketch>> sketches = new HashMap<>();

  private long bytes;
  private int count;

  PendingIds(Sketch empty, ZoneId zone, int keyLists) {
    this.empty = empty;
    this.zone = zone;
    this.keyLists = keyLists;
  }

  static LocalDate day(long localMinute) {
    return LocalDate.ofEpochDay(Math.floorDiv(localMinute, MINUTES_PER_DAY));
  }

  /** Refuses a delivery that has too many keys at too many times. Only a large one is tried. */
  void checkSize(EventList<Key> events, Instant now) {
    if ((keyLists + 1L) * events.size() > MOST_SKETCHES && hasSeveralMinutes(events)) {
      next().add(events, false, now, MOST_SKETCHES);
    }
  }

  private static boolean hasSeveralMinutes(EventList<Key> events) {
    return IntStream.range(0, events.size()).anyMatch(i -> events.minute(i) != events.minute(0));
  }

  void add(EventList<Key> events, boolean everybody, Instant now) {
    add(events, everybody, now, Integer.MAX_VALUE);
  }

  private void add(EventList<Key> events, boolean everybody, Instant now, int mostSketches) {
    long nowMinute = Math.floorDiv(now.getEpochSecond(), 60);
    int offset = offsetAt(nowMinute);
    int earlierOffset = offsetAt(nowMinute - RecentIds.LONG - RecentIds.SHORT);
    for (int from = 0, to = 0; from < events.size(); from = to) {
      long local = events.minute(from);
      while (to < events.size() && events.minute(to) == local) {
        to++;
      }
      long minute = recent(local, offset, nowMinute);
      if (minute == NOT_RECENT && earlierOffset != offset) {
        minute = recent(local, earlierOffset, nowMinute); // The clocks have just been changed.
      }
      var moment = new Moment(Math.floorDiv(local, MINUTES_PER_DAY), minute, everybody);
      int room = Math.min(to - from, USUAL_KEYS);
      add(
          events,
          from,
          to,
          sketches.computeIfAbsent(moment, unused -> new IdentityHashMap<>(room)));
      if (count > mostSketches) {
        throw new TooLargeException(
            Wording.count(mostSketches, "key")
                + ", if each counts once for each of its days and recent minutes");
      }
    }
    bytes += (long) Long.BYTES * events.size() * (keyLists + 1);
  }

  /** Returns the recent minute at which the zone's clocks showed a time and had some offset. */
  private long recent(long local, int offset, long now) {
    long minute = local - offset;
    boolean near = minute <= now + CLOCK_LEAD && minute > now - RecentIds.LONG - RecentIds.SHORT;
    return near && offsetAt(minute) == offset ? Math.min(minute, now) : NOT_RECENT;
  }

  private int offsetAt(long minute) {
    return zone.getRules().getOffset(Instant.ofEpochSecond(60 * minute)).getTotalSeconds() / 60;
  }

  private void add(EventList<Key> events, int from, int to, Map<Key, Sketch> byKey) {
    Sketch all = sketch(byKey, Key.EVERYBODY);
    for (int event = from; event < to; event++) {
      long hash = events.hash(event);
      all.addHash(hash);
      for (int list = 0; list < keyLists; list++) {
        sketch(byKey, events.key(event, list)).addHash(hash);
      }
    }
  }

  private Sketch sketch(Map<Key, Sketch> byKey, Key key) {
    Sketch sketch = byKey.get(key);
    if (sketch == null) {
      sketch = empty.copy();
      byKey.put(key, sketch);
      count++;
      bytes += key.sizeInBytes() + sketch.sizeInBytes();
    }
    return sketch;
  }

  /** Returns about how much memory the ids take, and 0 if there are none. */
  long bytes() {
    return bytes;
  }

  void addTo(Batch batch) {
    sketches.forEach(
        (moment, byKey) -> {
          LocalDate day = LocalDate.ofEpochDay(moment.day);
          if (moment.everybody) {
            byKey.forEach((key, ids) -> batch.addToEverybody(day, key, ids));
          } else {
            byKey.forEach((key, ids) -> batch.add(day, key, ids));
          }
        });
  }

  void addTo(RecentIds recent) {
    sketches.forEach(
        (moment, byKey) -> {
          if (moment.everybody) {
            byKey.keySet().removeIf(key -> key.values().contains(null));
          }
          if (moment.minute != NOT_RECENT) {
            recent.add(moment.minute, byKey);
          }
        });
  }

  /** Returns an empty one for the next save. */
  PendingIds next() {
    return new PendingIds(empty, zone, keyLists);
  }
}
