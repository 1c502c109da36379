package distinctly.engine;

import distinctly.core.Estimate;
import distinctly.engine.live.Feed;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.Condition;
import distinctly.grammar.Dates;
import distinctly.input.Input;
import distinctly.input.options.ReadOptions;
import distinctly.input.result.Summary;
import distinctly.store.Batch;
import distinctly.store.Settings;
import distinctly.store.Store;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One addition of events to a store. Set its options, and then {@link #run} or {@link #follow} it
 * once. Whatever is not given here or in the {@link Data} is as the store remembers it.
 */
public final class Ingest {
  private final Engine engine;
  private final Data data;
  private final List<String[]> keys = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** Completed by whichever comes first: true by the commit, or false by {@link #stop}. */
  private final CompletableFuture<Boolean> mayCommit = new CompletableFuture<>();

  private Store store;
  private Consumer<String> listener = notes::add;
  private boolean everybody;
  private boolean replaceDays;
  private boolean noSecret;
  private volatile @Nullable Input input;

  /** How many records were read, the days that got ids, and how many distinct ids there were. */
  public record Added(long records, NavigableSet<LocalDate> days, Estimate ids) {}

  Ingest(Engine engine, Store store, Data data) {
    this.engine = engine;
    this.store = store;
    this.data = data;
  }

  /** Also keeps sketches for each value of these columns. Call it once for each key. */
  public Ingest key(String... columns) {
    keys.add(columns.clone());
    return this;
  }

  /** Says that the data lists all who were active, not events. Shares are then shares of them. */
  public Ingest everybody(boolean everybody) {
    this.everybody = everybody;
    return this;
  }

  /** First discards all that the store has for each day that occurs in the data. */
  public Ingest replaceDays(boolean replace) {
    replaceDays = replace;
    return this;
  }

  /** Replaces a day even if it loses over half its ids. */
  public Ingest force(boolean force) {
    store = store.forced(force);
    return this;
  }

  /** Gives a new store the public hash, from which ids can be recovered. */
  public Ingest noSecret(boolean noSecret) {
    this.noSecret = noSecret;
    return this;
  }

  /** Passes each note to a listener as it arises, instead of keeping it for the answer. */
  public Ingest onNote(Consumer<String> listener) {
    this.listener = listener;
    return this;
  }

  /** Reads all the data and commits it whole, or else not at all. The answer has one row. */
  public Answer<Added> run() {
    return ingest(null);
  }

  /**
   * Reads a stream until it ends or is {@linkplain #stop stopped}, and commits at intervals. Unless
   * the data names a time, a record without one has that of its arrival.
   */
  public Answer<Added> follow(Duration interval) {
    if (replaceDays) {
      throw new IllegalArgumentException(
          "--replace-days needs whole days, so --commit-every cannot go with it");
    }
    return ingest(interval);
  }

  /**
   * Starts an ingest that goes on, and is given its events in deliveries instead of the data's
   * files.
   *
   * @param newKeys how many keys may be new to the store in an hour
   */
  public Feed feed(int newKeys) {
    for (Condition condition : data.options().where()) {
      if (condition.isOn("day") && Dates.isRelative(condition.value())) {
        throw new IllegalArgumentException(
            "--where "
                + condition
                + " would mean the same date on every later day; give that date");
      }
    }
    IngestPlan plan = plan();
    if (plan.fileOptions(false).time() == null) {
      listener.accept(
          "events other than log lines get their arrival time; if they have their own, name it with --time");
    }
    return new Feed(plan, newKeys, engine.clock, engine.memory);
  }

  /**
   * Makes {@link #follow} commit the records that have come and return, and {@link #run} fail
   * instead of committing. Any thread may call this.
   *
   * @return false if it is too late, because {@code run} has begun its commit
   */
  public boolean stop() {
    mayCommit.complete(false);
    return !mayCommit.join();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Stopping a read cannot fail.
  private Answer<Added> ingest(@Nullable Duration interval) {
    IngestPlan plan = plan();
    Settings settings = plan.settings();
    ReadOptions options = plan.fileOptions(everybody);
    if (interval != null && options.time() == null) {
      options.arrival(engine.clock);
    }
    Supplier<Batch> batches =
        () -> plan.newBatch(replaceDays, condition -> input != null && input.isOnTime(condition));

    try (var writer = new GroupWriter(engine, settings, everybody, batches)) {
      Summary read;
      if (interval == null) {
        read = data.read(data.sources(), options, files -> reading(files).group(writer.grouper));
        read.notes().forEach(listener);
      } else {
        Input stream = reading(new Input(data.sources(), options.live(interval)));
        mayCommit.thenRun(stream::stop);
        read = writer.follow(stream, interval, listener);
      }
      writer.drain(read, plan.createsStore());
      mayCommit.complete(true);
      if (interval == null && !mayCommit.join()) {
        throw new CancellationException("the ingest was stopped");
      }
      writer.finish(read).forEach(listener);
      return answer(settings, plan.filter.scope(), read, writer);
    }
  }

  private IngestPlan plan() {
    return new IngestPlan(store, data, keys, noSecret, engine.clock, listener);
  }

  private Input reading(Input given) {
    input = given;
    return given;
  }

  private Answer<Added> answer(Settings settings, Scope scope, Summary read, GroupWriter writer) {
    var added =
        new Added(
            read.records(), writer.days, writer.ids.estimate().atMost((double) read.records()));
    scope.counted(ColumnNames.text(settings.id()) + " in this input");
    Optional.ofNullable(writer.days.floor(LocalDate.MAX)).ifPresent(scope::asOf);
    boolean running =
        writer.days.ceiling(LocalDate.now(engine.clock.withZone(settings.zone()))) != null;
    return new Answer<>(List.of(added))
        .integer("records", Added::records)
        .days(Added::days)
        .estimate(Added::ids)
        .scope(scope.unfinished(running ? writer.days.last() : null))
        .summary(read)
        .detail("missing", read.missing() + writer.undated())
        .notes(notes);
  }
}
