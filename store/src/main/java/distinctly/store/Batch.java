package distinctly.store;

import distinctly.core.IncompatibleSketchException;
import distinctly.core.Sketch;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Additions to a store that take effect together, at {@link #commit}, or not at all.
 *
 * <p>A batch gathers them in bounded memory, and takes the store's write lock only once that is
 * full or it commits. Any thread may call it.
 */
public final class Batch implements AutoCloseable {
  private static final int BYTES_PER_ENTRY = 200;

  private final Path file;
  private final Settings settings;
  private final boolean replacing;
  private final long memory;
  private final Sketch empty;
  private final Map<LocalDate, Map<Key, Sketch>> gathered = new TreeMap<>();
  private final NavigableSet<LocalDate> days = new TreeSet<>();
  private final Map<LocalDate, Long> replacedIds = new TreeMap<>();
  private final Map<List<String>, Set<LocalDate>> doubted = new LinkedHashMap<>();
  private long gatheredBytes;
  private @Nullable Writer writer;
  private boolean closed;

  Batch(Path file, Settings settings, boolean replacing, long memory) {
    this.memory = memory;
    this.file = file;
    this.settings = settings;
    this.replacing = replacing;
    this.empty = settings.sketch();
  }

  /**
   * Adds one event's id to everybody and to each key of the settings. An empty id is skipped.
   *
   * @param values the event's value in each of the keys' columns; an absent one is missing
   */
  public synchronized void add(
      LocalDate day, String id, Map<String, ? extends @Nullable String> values) {
    requireOpen();
    if (id.isEmpty()) {
      return;
    }
    long hash = empty.hasher().hash(id);
    Map<String, @Nullable String> byColumn = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    byColumn.putAll(values);
    addHash(day, Key.EVERYBODY, hash);
    for (List<String> columns : settings.keys()) {
      List<@Nullable String> key = new ArrayList<>();
      for (String column : columns) {
        key.add(byColumn.get(column));
      }
      addHash(day, new Key(columns, key), hash);
    }
    flushIfFull();
  }

  private void addHash(LocalDate day, Key key, long hash) {
    Map<Key, Sketch> sketches = gatheredOn(day);
    Sketch sketch = sketches.get(key);
    if (sketch == null) {
      sketch = empty.copy();
      gather(sketches, key, sketch);
    }
    gatheredBytes -= sketch.sizeInBytes();
    sketch.addHash(hash);
    gatheredBytes += sketch.sizeInBytes();
  }

  /**
   * Adds a sketch's ids to one key on one day, and leaves the sketch as it is. Each day also needs
   * its ids added to {@link Key#EVERYBODY} before the commit.
   *
   * @throws IncompatibleSketchException if its hash or dialect differs, or its precision is lower
   */
  public void add(LocalDate day, Key key, Sketch sketch) {
    if (sketch.precision() < empty.precision()) {
      throw new IncompatibleSketchException(
          "%s keeps sketches of precision %s, and cannot take one of precision %s"
              .formatted(file, empty.precision(), sketch.precision()));
    }
    // Merging nothing checks the hash and lowers the precision, and is cheaper than merging all.
    Sketch own = sketch.copy().merge(empty);
    synchronized (this) {
      requireOpen();
      if (own.isEmpty()) {
        return;
      }
      Map<Key, Sketch> sketches = gatheredOn(day);
      Sketch known = sketches.get(key);
      if (known == null) {
        gather(sketches, key, own);
      } else {
        gatheredBytes -= known.sizeInBytes();
        gatheredBytes += known.merge(own).sizeInBytes();
      }
      flushIfFull();
    }
  }

  /**
   * Says that a day's sketches of the key with these columns may lack some of everybody's events.
   * If the commit finds that they do, the day is {@linkplain Snapshot#partialDays partial}.
   */
  public synchronized void doubt(LocalDate day, List<String> columns) {
    requireOpen();
    doubted.computeIfAbsent(Columns.sorted(columns), unused -> new HashSet<>()).add(day);
  }

  private Map<Key, Sketch> gatheredOn(LocalDate day) {
    if (Math.abs(day.getYear()) > 999_999) {
      throw new IllegalArgumentException("a store cannot hold the day " + day);
    }
    return gathered.computeIfAbsent(day, unused -> new LinkedHashMap<>());
  }

  private void gather(Map<Key, Sketch> sketches, Key key, Sketch sketch) {
    sketches.put(key, sketch);
    gatheredBytes += BYTES_PER_ENTRY + sketch.sizeInBytes();
    for (String value : key.values()) {
      gatheredBytes += value == null ? 0 : 2L * value.length();
    }
  }

  private void flushIfFull() {
    if (gatheredBytes > memory) {
      flush();
    }
  }

  private Writer flush() {
    // A failure leaves the transaction in an unknown state, so nothing may follow it.
    closed = true;
    if (writer == null) {
      writer = new Writer(StoreFile.write(file), settings);
    }
    for (LocalDate day : gathered.keySet()) {
      if (days.add(day) && replacing) {
        replacedIds.put(day, writer.idsOn(day));
        writer.remove(day);
      }
    }
    writer.add(gathered);
    gathered.clear();
    gatheredBytes = 0;
    closed = false;
    return writer;
  }

  /**
   * Makes all additions durable and visible, creating the store if need be, and ends the batch.
   *
   * @return the days that ids were added to
   */
  public synchronized NavigableSet<LocalDate> commit() {
    requireOpen();
    try {
      Writer flushed = flush();
      refuseStrayDays(flushed);
      doubted.forEach((columns, dates) -> dates.forEach(day -> flushed.doubt(day, columns)));
      flushed.commit();
      return Collections.unmodifiableNavigableSet(days);
    } finally {
      close();
    }
  }

  /** A file of one day often has a few events of the day before, which must not wipe that out. */
  private void refuseStrayDays(Writer flushed) {
    Map<LocalDate, Long> ids = new TreeMap<>();
    replacedIds.keySet().forEach(day -> ids.put(day, flushed.idsOn(day)));
    long largest = ids.isEmpty() ? 0 : Collections.max(ids.values());
    ids.forEach(
        (day, now) -> {
          long before = replacedIds.getOrDefault(day, 0L);
          if (2 * now < Math.min(before, largest)) {
            throw new StoreException(
                ("%1$s is unchanged: the input seems to hold only part of %4$s, whose ids would fall"
                        + " from %3$s to %2$s.\n"
                        + "Name the day to replace, as with --where day=%5$s, and give every file"
                        + " that has events of it.")
                    .formatted(
                        file,
                        now,
                        before,
                        day,
                        Collections.max(ids.entrySet(), Map.Entry.comparingByValue()).getKey()),
                null);
          }
        });
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("this batch has ended; start another");
    }
  }

  /** Ends the batch. Without a commit, the store stays as it was. */
  @Override
  public synchronized void close() {
    closed = true;
    gathered.clear();
    if (writer != null) {
      writer.close();
      writer = null;
    }
  }
}
