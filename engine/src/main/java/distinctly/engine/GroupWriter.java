package distinctly.engine;

import distinctly.core.Sketch;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.Wording;
import distinctly.input.Input;
import distinctly.input.group.Group;
import distinctly.input.group.Grouper;
import distinctly.input.result.Summary;
import distinctly.store.Batch;
import distinctly.store.Key;
import distinctly.store.Settings;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries the groups that the readers make into a store, in one commit or in many. */
final class GroupWriter implements AutoCloseable {

  final Grouper grouper;

  /** The days that have been committed to. */
  final NavigableSet<LocalDate> days = new TreeSet<>();

  /** All the ids that have been passed on. */
  final Sketch ids;

  private final List<List<String>> keys = new ArrayList<>();
  private final Set<Integer> keysWithIds = ConcurrentHashMap.newKeySet();
  private final List<String> losses = new ArrayList<>();

  private final Map<String, LocalDate> dates = new ConcurrentHashMap<>();
  private final boolean population;
  private final Supplier<Batch> newBatch;
  private @Nullable Batch batch;
  private long undated;
  private boolean live;

  GroupWriter(Engine engine, Settings settings, boolean population, Supplier<Batch> newBatch) {
    this.population = population;
    this.newBatch = newBatch;
    ids = settings.sketch();
    keys.add(List.of());
    keys.addAll(settings.keys());
    List<List<String>> groupings = new ArrayList<>();
    for (List<String> key : keys) {
      List<String> grouping = new ArrayList<>(key);
      grouping.add("day");
      groupings.add(grouping);
    }
    grouper = engine.grouper(settings.id(), groupings, settings.sketch()).overflowTo(this::spill);
  }

  /** Unlike a drain, an overflow can come during a commit, and must wait for the next batch. */
  private synchronized void spill(int grouping, Group group) {
    add(grouping, group);
  }

  private void add(int grouping, Group group) {
    List<@Nullable String> values = group.values();
    String day = values.get(values.size() - 1);
    if (grouping == 0) {
      tally(group, day != null);
    }
    if (day == null || group.sketch().isEmpty()) {
      return;
    }
    var key = new Key(keys.get(grouping), values.subList(0, values.size() - 1));
    if (population) {
      batch().addToEverybody(date(day), key, group.sketch());
    } else {
      batch().add(date(day), key, group.sketch());
    }
    if (population && !key.values().contains(null)) {
      keysWithIds.add(grouping);
    }
  }

  private synchronized void tally(Group everybody, boolean dated) {
    if (dated) {
      ids.merge(everybody.sketch());
    } else {
      undated += everybody.ids();
    }
  }

  private LocalDate date(String day) {
    try {
      return dates.computeIfAbsent(day, LocalDate::parse);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "the column day holds '" + day + "'; name the time with --time", e);
    }
  }

  private synchronized Batch batch() {
    if (batch == null) {
      batch = newBatch.get();
    }
    return batch;
  }

  /** Passes on the last groups, and refuses an input that has records and gave nothing usable. */
  void drain(Summary read, boolean creating) {
    drain();
    if (undated() > 0 && ids.isEmpty()) {
      throw new IllegalStateException("no record has both an id and a time; check --time");
    }
    // A mistyped --where would otherwise be remembered for good.
    if (creating && read.records() > 0 && ids.isEmpty()) {
      throw new IllegalStateException(
          "no record with an id was kept, so no store was created; check --id and --where");
    }
  }

  /** Makes the last commit, and returns notes on what the store did not get. */
  synchronized List<String> finish(Summary read) {
    batch(); // An input without records still creates the store.
    commit();
    List<String> notes = new ArrayList<>(losses);
    if (undated > 0) {
      notes.add("skipped " + Wording.count(undated, "record") + " without a time");
    }
    if (ids.isEmpty() && read.records() > 0) {
      var reasons =
          new StringJoiner(
              ", ", "nothing was added: of " + Wording.count(read.records(), "record") + ", ", "");
      long[] counts = {read.unwanted(), read.missing(), undated, read.malformed()};
      String[] causes = {
        "did not meet the filter", "had no id", "had no time", "could not be read"
      };
      for (int i = 0; i < counts.length; i++) {
        if (counts[i] > 0) {
          reasons.add(Wording.integer(counts[i]) + " " + causes[i]);
        }
      }
      notes.add(reasons.toString());
    }
    for (int key = 1; population && !ids.isEmpty() && key < keys.size(); key++) {
      String outcome =
          keysWithIds.contains(key)
              ? "added the ids to the key %s too"
              : "left the key %s as it is, since the input has no values for it";
      notes.add(outcome.formatted(ColumnNames.text(keys.get(key))));
    }
    return notes;
  }

  private void drain() {
    grouper.drainInParallel(this::add);
  }

  /** Returns whether there was anything to commit. */
  private synchronized boolean commit() {
    if (batch == null) {
      return false;
    }
    days.addAll(live ? batch.save() : batch.commit());
    losses.addAll(batch.notes());
    batch.close();
    batch = null;
    return true;
  }

  /** Reads a stream, and commits at intervals and at its end, also if that is a stop or a fault. */
  Summary follow(Input input, Duration interval, Consumer<String> notes) {
    live = true;
    CompletableFuture<Summary> reading =
        CompletableFuture.supplyAsync(() -> input.group(grouper), GroupWriter::startDaemon);
    CompletableFuture<Boolean> ended = reading.handle((summary, failure) -> true);
    try {
      Summary read = new Summary(0, 0, 0, 0, List.of());
      long due = System.nanoTime();
      for (boolean last = false; !last; ) {
        // A slow commit shortens the next wait, but is not made up for by several.
        due = Math.max(due + interval.toNanos(), System.nanoTime());
        last =
            ended
                .copy()
                .completeOnTimeout(false, due - System.nanoTime(), TimeUnit.NANOSECONDS)
                .join();
        Summary before = read;
        read = input.summary();
        drain();
        read.notes().stream().filter(note -> !before.notes().contains(note)).forEach(notes);
        if (commit() || read.records() > before.records()) {
          notes.accept(progress(read));
        }
      }
      return reading.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      input.stop();
    }
  }

  private static String progress(Summary read) {
    long skipped = read.malformed() + read.missing();
    return "committed up to record "
        + Wording.integer(read.records())
        + (skipped == 0 ? "" : " (" + Wording.integer(skipped) + " skipped)");
  }

  private static void startDaemon(Runnable work) {
    var thread = new Thread(work, "reader");
    thread.setDaemon(true);
    thread.start();
  }

  /** Returns how many records with an id were left out because they have no time. */
  synchronized long undated() {
    return undated;
  }

  @Override
  public synchronized void close() {
    if (batch != null) {
      batch.close();
    }
  }
}
