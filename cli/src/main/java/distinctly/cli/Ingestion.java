package distinctly.cli;

import distinctly.core.Sketch;
import distinctly.input.Group;
import distinctly.input.Grouper;
import distinctly.input.Input;
import distinctly.input.Summary;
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
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries the groups that the readers make into a store, in one commit or in many. */
final class Ingestion implements AutoCloseable {
  /** How long the reader may go on with what is in the pipe once the user has pressed Ctrl-C. */
  private static final int GRACE_MILLIS = 300;

  final Grouper grouper;

  /** The days that have been committed to. */
  final NavigableSet<LocalDate> days = new TreeSet<>();

  /** All the ids that have been passed on. */
  final Sketch ids;

  private final List<List<String>> keys = new ArrayList<>();
  private final boolean creating;
  private final Supplier<Batch> newBatch;
  private @Nullable Batch batch;
  private long undated;

  Ingestion(Settings settings, boolean creating, Supplier<Batch> newBatch) {
    this.creating = creating;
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
    grouper = new Grouper(settings.id(), groupings, settings::sketch).overflowTo(this::add);
  }

  private synchronized void add(int grouping, Group group) {
    List<@Nullable String> values = group.values();
    String day = values.get(values.size() - 1);
    if (day == null) {
      undated += grouping == 0 ? group.ids() : 0;
      return;
    }
    if (grouping == 0) {
      ids.merge(group.sketch());
    }
    var key = new Key(keys.get(grouping), values.subList(0, values.size() - 1));
    batch().add(date(day), key, group.sketch());
  }

  private static LocalDate date(String day) {
    try {
      return LocalDate.parse(day);
    } catch (DateTimeParseException e) {
      throw new UsageException("the column day holds '" + day + "'; name the time with --time");
    }
  }

  private synchronized Batch batch() {
    if (batch == null) {
      batch = newBatch.get();
    }
    return batch;
  }

  /** Commits all that has been read. An input without records still creates the store. */
  void finish(Summary read) {
    drain();
    if (undated() > 0 && ids.isEmpty()) {
      throw new IllegalArgumentException("no record has both an id and a time; check --time");
    }
    // A mistyped --where would otherwise be remembered for good.
    if (creating && read.records() > 0 && ids.isEmpty()) {
      throw new IllegalArgumentException(
          "no record with an id was kept, so no store was created; check --id and --where");
    }
    batch();
    commit();
  }

  private void drain() {
    // A store takes days in order much faster, and packs them more tightly.
    TreeMap<String, List<Map.Entry<Integer, Group>>> byDay = new TreeMap<>();
    grouper.drain(
        (grouping, group) ->
            byDay
                .computeIfAbsent(
                    String.valueOf(group.values().get(keys.get(grouping).size())),
                    day -> new ArrayList<>())
                .add(Map.entry(grouping, group)));
    while (!byDay.isEmpty()) {
      byDay.pollFirstEntry().getValue().forEach(entry -> add(entry.getKey(), entry.getValue()));
    }
  }

  /** Returns whether there was anything to commit. */
  private synchronized boolean commit() {
    if (batch == null) {
      return false;
    }
    days.addAll(batch.commit());
    batch = null;
    return true;
  }

  /** Reads a stream, and commits at intervals, at its end, and when the program is told to stop. */
  Summary follow(Input input, Duration interval, Console console) {
    CompletableFuture<Summary> reading =
        CompletableFuture.supplyAsync(() -> input.group(grouper), Ingestion::startDaemon);
    CompletableFuture<Boolean> stopping = reading.handle((summary, failure) -> true);
    var stopped = new CompletableFuture<Boolean>();
    var hook =
        new Thread(
            () -> {
              stopping.completeOnTimeout(true, GRACE_MILLIS, TimeUnit.MILLISECONDS);
              stopped.join();
            });
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      Summary read = input.summary();
      for (boolean last = false; !last; ) {
        last =
            stopping
                .copy()
                .completeOnTimeout(false, interval.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        Summary before = read;
        read = input.summary();
        drain();
        if (commit() || read.records() > before.records()) {
          console.note(progress(read));
        }
      }
      Summary all = reading.getNow(read);
      finish(all);
      return all;
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      stopped.complete(true);
    }
  }

  private static String progress(Summary read) {
    long skipped = read.malformed() + read.missing();
    return "committed up to record "
        + Results.integer(read.records())
        + (skipped == 0 ? "" : " (" + Results.integer(skipped) + " skipped)");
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
