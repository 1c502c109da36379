package distinctly.store;

import distinctly.core.ExaLogLog;
import distinctly.core.IncompatibleSketchException;
import distinctly.core.Sketch;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.StoreFilter;
import distinctly.store.cells.Additions;
import distinctly.store.cells.Blobs;
import distinctly.store.days.OtherFilter;
import distinctly.store.file.StoreFile;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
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
 * full or it commits. Any thread may call it. For events that keep coming, keep one batch and
 * {@link #save} it as often as need be.
 */
public final class Batch implements AutoCloseable {
  private final StoreFile file;
  private final Settings settings;
  private final @Nullable ReplacementGuard replacement;
  private final long memory;
  private final Sketch empty;

  /** The sketches that single ids are going into. */
  private final Map<LocalDate, Map<Key, Sketch>> growing = new HashMap<>();

  /** The finished sketches. Keys get their numbers under the lock, so these have places instead. */
  private Additions coded = new Additions();

  private final Map<Key, Integer> places = new LinkedHashMap<>();
  private final NavigableSet<LocalDate> days = new TreeSet<>();
  private final Map<List<String>, Set<LocalDate>> populations = new LinkedHashMap<>();
  private final Map<String, List<String>> remembered = new TreeMap<>();
  final List<OtherFilter> otherFilters = new ArrayList<>();
  private @Nullable StoreFilter filter;
  private List<String> notes = List.of();
  private final Map<List<String>, Set<LocalDate>> doubted = new LinkedHashMap<>();

  /** The memory of the growing sketches and of the keys. */
  private long gatheredBytes;

  private @Nullable WriteTransaction writer;

  /** Whether the writer has committed, and so holds no lock. */
  private boolean saved;

  private boolean closed;

  Batch(StoreFile file, Settings settings, @Nullable ReplacementGuard replacement, long memory) {
    this.memory = memory;
    this.file = file;
    this.settings = settings;
    this.replacement = replacement;
    this.empty = settings.sketch();
  }

  /**
   * Adds one event's id to everybody and to each key of the settings. An empty id is skipped.
   *
   * @param values the event's value in each of the keys' columns; an absent one is missing
   */
  public void add(LocalDate day, String id, Map<String, ? extends @Nullable String> values) {
    add(day, id, values, true);
  }

  /**
   * Adds the id of somebody who was active, with or without an event, so that shares are of all
   * such people. It goes to everybody, and to each key for whose columns it has values.
   */
  public void addToEverybody(
      LocalDate day, String id, Map<String, ? extends @Nullable String> values) {
    add(day, id, values, false);
  }

  private synchronized void add(
      LocalDate day, String id, Map<String, ? extends @Nullable String> values, boolean event) {
    requireOpen();
    if (id.isEmpty()) {
      return;
    }
    long hash = empty.hasher().hash(id);
    List<String> given = new ArrayList<>(values.keySet());
    addHash(day, Key.EVERYBODY, hash, event);
    for (List<String> columns : settings.keys()) {
      List<@Nullable String> key = new ArrayList<>();
      for (String column : columns) {
        int place = values.containsKey(column) ? -1 : ColumnNames.indexOf(given, column);
        key.add(values.get(place < 0 ? column : given.get(place)));
      }
      addHash(day, new Key(columns, key), hash, event);
    }
    flushIfFull();
  }

  private void addHash(LocalDate day, Key key, long hash, boolean event) {
    if (!event && !joinsPopulation(day, key)) {
      return;
    }
    Map<Key, Sketch> sketches =
        growing.computeIfAbsent(checked(day), unused -> new LinkedHashMap<>());
    Sketch sketch = sketches.get(key);
    if (sketch == null) {
      sketch = empty.copy();
      sketches.put(key, sketch);
      gatheredBytes += key.sizeInBytes() + sketch.sizeInBytes();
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
              .formatted(file.path(), empty.precision(), sketch.precision()));
    }
    boolean alike =
        sketch instanceof ExaLogLog
            && empty instanceof ExaLogLog
            && sketch.precision() == empty.precision()
            && sketch.hasher().equals(empty.hasher());
    // Merging with an empty sketch checks the dialect and the hash, and lowers the precision.
    byte[] blob = Blobs.encode(alike ? sketch : sketch.copy().merge(empty));
    synchronized (this) {
      requireOpen();
      if (!sketch.isEmpty()) {
        gather(checked(day), key, blob);
        flushIfFull();
      }
    }
  }

  /** Adds a sketch of people who were active to a key, unless that has a missing value. */
  public synchronized void addToEverybody(LocalDate day, Key key, Sketch sketch) {
    if (!sketch.isEmpty() && joinsPopulation(day, key)) {
      add(day, key, sketch);
    }
  }

  private boolean joinsPopulation(LocalDate day, Key key) {
    boolean whole = !key.values().contains(null);
    if (whole) {
      markPopulation(day, key.columns());
    }
    return whole;
  }

  /** Says that a day's sketches of the key with these columns hold all who were active. */
  public synchronized void markPopulation(LocalDate day, List<String> columns) {
    requireOpen();
    populations.computeIfAbsent(ColumnNames.sorted(columns), unused -> new HashSet<>()).add(day);
  }

  /**
   * Says which {@linkplain Settings#filter filter} chose these events. Answers name one that is not
   * the store's.
   */
  public synchronized void chosenBy(StoreFilter filter) {
    this.filter = filter;
  }

  /** Changes some of the store's {@link Settings#defaults}. */
  public synchronized void remember(Map<String, List<String>> defaults) {
    remembered.putAll(defaults);
  }

  /**
   * Says that a day's sketches of the key with these columns may lack some of everybody's events.
   * If the commit finds that they do, the day is {@linkplain Snapshot#partialDays partial}.
   */
  public synchronized void doubt(LocalDate day, List<String> columns) {
    requireOpen();
    doubted.computeIfAbsent(ColumnNames.sorted(columns), unused -> new HashSet<>()).add(day);
  }

  private static LocalDate checked(LocalDate day) {
    if (Math.abs(day.getYear()) > 999_999) {
      throw new IllegalArgumentException("a store cannot hold the day " + day);
    }
    return day;
  }

  private void gather(LocalDate day, Key key, byte[] blob) {
    Integer place = places.get(key);
    if (place == null) {
      place = places.size();
      places.put(key, place);
      gatheredBytes += key.sizeInBytes();
    }
    coded.add(day, place, blob);
  }

  /**
   * Returns whether the store has no sketch of a key yet. Before the first {@link #save}, this
   * takes the write lock.
   */
  public synchronized boolean isNew(Key key) {
    requireOpen();
    return writer().lacks(key);
  }

  /** Does the same for a day. */
  public synchronized boolean isNew(LocalDate day) {
    requireOpen();
    return !writer().catalog.days().contains(day);
  }

  private WriteTransaction writer() {
    if (writer == null) {
      writer = new WriteTransaction(file.write(), settings, memory);
    }
    return writer;
  }

  private void flushIfFull() {
    if (gatheredBytes + coded.bytes() > memory) {
      flush(false);
    }
  }

  private WriteTransaction flush(boolean append) {
    // A failure leaves the transaction in an unknown state, so nothing may follow it.
    closed = true;
    growing.forEach(
        (day, sketches) -> sketches.forEach((key, ids) -> gather(day, key, Blobs.encode(ids))));
    growing.clear();
    writer = saved ? writer().next(file) : writer();
    saved = false;
    for (LocalDate day : coded.days().keySet()) {
      if (days.add(day) && replacement != null) {
        replacement.remove(day, writer);
      }
    }
    writer.add(coded, List.copyOf(places.keySet()), append);
    places.clear();
    gatheredBytes = 0;
    closed = false;
    return writer;
  }

  /**
   * Makes all additions durable and visible, creating the store if need be, and ends the batch. It
   * rewrites the day, month and year of each key that changes, which leaves reports the least to
   * do.
   *
   * @return the days that ids were added to since the last {@link #save}
   */
  public synchronized NavigableSet<LocalDate> commit() {
    requireOpen();
    try {
      return commit(false);
    } finally {
      close();
    }
  }

  private NavigableSet<LocalDate> commit(boolean append) {
    WriteTransaction flushed = flush(append);
    notes = replacement == null ? notes : replacement.check(flushed);
    remembered.forEach(flushed.catalog::setDefault);
    if (filter != null
        && !days.isEmpty()
        && !filter.sameAs(StoreFilter.in(flushed.catalog.defaults()))) {
      otherFilters.add(OtherFilter.of(filter, days));
    }
    flushed.noteFilters(otherFilters);
    populations.forEach(
        (columns, dates) -> dates.forEach(day -> flushed.markPopulation(day, columns)));
    doubted.forEach((columns, dates) -> dates.forEach(day -> flushed.doubt(day, columns)));
    flushed.commit();
    return Collections.unmodifiableNavigableSet(new TreeSet<>(days));
  }

  /**
   * Makes the additions so far as durable and visible as a {@link #commit} does, and carries on.
   * They are appended to the store's journal, so the cost follows their size and not that of the
   * stored sketches. Now and then a save also merges the journal, and takes as long as a commit.
   * Other writers may have their turns between saves. A save that fails ends the batch.
   *
   * @return the days that ids were added to since the last save
   * @throws IllegalStateException if the batch replaces days, which it can only do whole
   */
  public synchronized NavigableSet<LocalDate> save() {
    requireOpen();
    if (replacement != null) {
      throw new IllegalStateException("a batch that replaces days must be committed whole");
    }
    try {
      NavigableSet<LocalDate> added = commit(true);
      saved = true;
      days.clear();
      remembered.clear();
      otherFilters.clear();
      populations.clear();
      doubted.clear();
      return added;
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  /** Returns sentences for the user on the replaced days that the commit left with fewer ids. */
  public synchronized List<String> notes() {
    return notes;
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("this batch has ended; start another");
    }
  }

  /** Ends the batch. What was neither saved nor committed is dropped. */
  @Override
  public synchronized void close() {
    closed = true;
    growing.clear();
    places.clear();
    coded = new Additions();
    if (writer != null) {
      writer.close();
      writer = null;
    }
  }
}
