package distinctly.input.group;

import distinctly.core.Sketch;
import distinctly.input.record.Column;
import distinctly.input.record.Hashes;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.RowBatch;
import distinctly.input.record.WantedColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Sketches every column at once. Fill it with {@code Input.columns}, then ask for its counts. */
public final class ColumnCounter {
  private final Supplier<Sketch> newSketch;
  private final List<Worker> workers = new CopyOnWriteArrayList<>();

  /** Creates a counter that gives each column a sketch from {@code newSketch}. */
  public ColumnCounter(Supplier<Sketch> newSketch) {
    this.newSketch = newSketch;
  }

  /** Returns the columns in the order in which the files have them. */
  public List<ColumnCount> counts() {
    long records = 0;
    List<Tracker> trackers = new ArrayList<>();
    for (Worker worker : workers) {
      records += worker.records;
      trackers.addAll(worker.byKey.values());
    }
    trackers.sort(Comparator.comparingLong((Tracker t) -> t.place).thenComparing(t -> t.name));
    Map<String, Tracker> merged = new LinkedHashMap<>();
    for (Tracker tracker : trackers) {
      Tracker total = merged.computeIfAbsent(tracker.key, key -> new Tracker(key, tracker.name, 0));
      total.sketch.merge(tracker.sketch);
      total.values += tracker.values;
    }
    List<ColumnCount> counts = new ArrayList<>();
    for (Tracker total : merged.values()) {
      counts.add(
          new ColumnCount(
              total.name,
              total.sketch.estimate().atMost((double) total.values),
              records - total.values));
    }
    return counts;
  }

  /**
   * Returns what {@code Input} is to read.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know it.
  public ReadRequest request() {
    return new ReadRequest(
        WantedColumns.ALL,
        List.of(),
        () -> {
          Worker worker = new Worker();
          workers.add(worker);
          return worker;
        });
  }

  private final class Tracker {
    final String key;
    final String name;

    /** The first part of a file that had the column, and then its place among those seen. */
    long place;

    final Sketch sketch = newSketch.get();
    long values;

    Tracker(String key, String name, long place) {
      this.key = key;
      this.name = name;
      this.place = place;
    }
  }

  private final class Worker implements ReadRequest.Sink {
    private final Map<String, Tracker> byKey = new HashMap<>();
    private final IdentityHashMap<Column, Tracker> byColumn = new IdentityHashMap<>();
    private final Map<String, Integer> namesakes = new HashMap<>();
    private final Hashes hashes = new Hashes();
    private List<Column> file = List.of();
    private long records;

    @Override
    @SuppressWarnings("ReferenceEquality") // Each file has a list of its own.
    public void accept(RowBatch batch, List<Column> columns) {
      if (columns != file) {
        file = columns;
        byColumn.clear();
        namesakes.clear();
      }
      records += batch.chosen;
      for (Column column : columns) {
        Tracker tracker = byColumn.get(column);
        if (tracker == null) {
          tracker = tracker(column, batch.part.index << Integer.SIZE | byColumn.size());
          byColumn.put(column, tracker);
        }
        column.hash(batch, tracker.sketch.hasher(), hashes);
        tracker.sketch.addHashes(hashes.values, 0, hashes.count);
        tracker.values += hashes.count;
      }
    }

    /** Files share a column if its name matches; two such columns in one file stay apart. */
    private Tracker tracker(Column column, long place) {
      String name = column.matchedName();
      String key = namesakes.merge(name, 1, Integer::sum) + " " + name;
      Tracker tracker = byKey.get(key);
      if (tracker == null) {
        tracker = new Tracker(key, column.name, place);
        byKey.put(key, tracker);
      }
      tracker.place = Math.min(tracker.place, place);
      return tracker;
    }
  }
}
