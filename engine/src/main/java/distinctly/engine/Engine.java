package distinctly.engine;

import distinctly.core.Estimator;
import distinctly.core.Sketch;
import distinctly.engine.formats.RowWriter;
import distinctly.grammar.Condition;
import distinctly.grammar.Dates;
import distinctly.input.group.ColumnCount;
import distinctly.input.group.GroupCount;
import distinctly.input.group.Grouper;
import distinctly.input.options.ReadOptions;
import distinctly.interop.SketchForm;
import distinctly.store.Query;
import distinctly.store.Snapshot;
import distinctly.store.Store;
import distinctly.store.StoreCache;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts distinct ids in files and streams, keeps them in stores, and answers questions about them.
 *
 * <pre>{@code
 * Engine engine = new Engine(Clock.systemUTC(), 256 << 20);
 * engine.ingest(store, Data.in(logs).id("ip")).key("path").run();
 * List<Count> counts = engine.ask(store, Query.by("path").top(20)).report().rows();
 * }</pre>
 *
 * <p>An engine holds nothing open and prints nothing, and any number of threads may share one. An
 * {@link IllegalArgumentException} itself, as opposed to one of its subclasses, means a mistake in
 * the request.
 */
public final class Engine {
  final Clock clock;
  final long memory;
  private final @Nullable StoreCache cache;

  /**
   * Creates an engine.
   *
   * @param clock tells which day is still running, and which dates lie in the future
   * @param memory the bytes that each call may use for its groups, sketches and rows
   */
  public Engine(Clock clock, long memory) {
    this(clock, memory, null);
  }

  /** Creates an engine whose questions use a cache, which the caller closes. */
  public Engine(Clock clock, long memory, @Nullable StoreCache cache) {
    this.clock = clock;
    this.memory = memory;
    this.cache = cache;
  }

  /** Counts the distinct ids in some data. The answer has one row. */
  public Answer<GroupCount> count(Data data) {
    return count(data, List.of(), 1);
  }

  /** Counts the distinct ids for each value of some columns, and keeps the largest groups. */
  public Answer<GroupCount> count(Data data, List<String> by, int top) {
    return Counting.count(this, data, by, top);
  }

  /** Counts the distinct and missing values of every column. */
  public Answer<ColumnCount> columns(Data data) {
    return Counting.columns(this, data);
  }

  /** Makes a sketch of the ids in some data. It is the answer's one row. */
  public Answer<Sketch> sketch(Data data) throws IOException {
    return Sketching.create(this, data);
  }

  /** Adds ids to a sketch file, in its own form or another. The answer's row is the added ids. */
  public Answer<Sketch> extend(Path file, Data data, @Nullable SketchForm form) throws IOException {
    return Sketching.extend(this, file, data, form);
  }

  /** Unites sketch files of one dialect. The union is the answer's one row. */
  public Answer<Sketch> merge(Data sketches) throws IOException {
    return Sketching.merge(sketches);
  }

  /** Describes sketch files, and counts their ids by an estimator or else in the best way. */
  public Answer<SketchInfo> inspect(Data sketches, @Nullable Estimator estimator)
      throws IOException {
    return Sketching.inspect(sketches, estimator);
  }

  /**
   * Prepares to compare two sets: the ids of two files, sketches or stores, or two parts of one.
   */
  public Comparison compare(Data sources) {
    return new Comparison(this, sources);
  }

  /** Prepares to add events to a store. The first ingest creates it. */
  public Ingest ingest(Path store, Data events) {
    return new Ingest(this, store(store), events);
  }

  /** Prepares a question about the keys of a store that a query chooses. */
  public Question ask(Path store, Query query) {
    return new Question(store(store), query);
  }

  /** Prepares to add exported rows, or Mozilla's hang state, to a new or existing store. */
  public Import importRows(Path store, Data rows) {
    return new Import(store(store), rows);
  }

  /** Writes a store's daily sketches as rows. Stores of equal content give equal text. */
  public void exportRows(Path store, RowForm form, Writer out) throws IOException {
    exportRows(store, List.of(), form, out);
  }

  /**
   * Does the same for the days and keys that meet some conditions. Everybody is written for each of
   * those days, since an import needs it.
   */
  public void exportRows(Path store, List<Condition> where, RowForm form, Writer out)
      throws IOException {
    try (Snapshot snapshot = store(store).read()) {
      RowWriter.write(snapshot, where, form == RowForm.CSV, out);
    }
  }

  /** Reads a date, which may be {@code today} or {@code yesterday} in a store's zone. */
  public LocalDate date(Path store, String text) {
    if (!Dates.isRelative(text)) {
      return Dates.date(text);
    }
    try (Snapshot snapshot = store(store).read()) {
      return Dates.date(text, snapshot.today());
    }
  }

  /** The forms of exported rows. */
  public enum RowForm {
    JSONL,
    CSV
  }

  /** Describes a store's settings. The answer has a row for everybody and one for each key. */
  public Answer<Snapshot.Holding> status(Path store) throws IOException {
    return StoreStatus.of(store(store));
  }

  /**
   * Changes the options that a store's later ingests read with.
   *
   * @param given sets the new values; any other option stays as it is
   * @param cleared the names of options to forget, such as {@code where} or {@code time}
   * @return all that the store now remembers, as it would be typed
   */
  public String remember(Path store, Consumer<ReadOptions> given, List<String> cleared) {
    return RememberedOptions.change(store(store), Data.in().reading(given).options(), cleared);
  }

  /** Returns a store with this engine's clock and memory, to verify, prune, back up or merge. */
  public Store store(Path file) {
    return Store.at(file, clock, memory).cachedIn(cache);
  }

  Grouper grouper(List<String> id, List<List<String>> groupings, Sketch empty) {
    return new Grouper(id, groupings, empty::copy, memory);
  }
}
