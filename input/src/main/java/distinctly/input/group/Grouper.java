package distinctly.input.group;

import distinctly.core.Sketch;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.Threads;
import distinctly.input.record.WantedColumns;
import distinctly.input.result.TooManyGroupsException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sketches the ids of records, grouped in one or more ways at once. Fill it with {@code
 * Input.group}, then {@link #drain} it.
 *
 * <p>Each thread has tables of its own, and so takes no shared lock per record. When they outgrow
 * their part of the heap, or keys seldom come again, it changes over to {@link SharedGroups}.
 */
public final class Grouper {
  /** Takes groups, one call at a time. */
  public interface Sink {
    /** Takes, and may keep, a group of the grouping at the given place in their list. */
    void accept(int grouping, Group group);
  }

  /** With fewer groups, starting threads to estimate them takes longer than doing it. */
  private static final int MANY_GROUPS = 10_000;

  /** The threads' own tables get one part in so many of the memory; shared ones get the rest. */
  private static final int PARTS_OF_MEMORY = 6;

  private final List<String> id;
  private final List<List<String>> groupings;
  private final Supplier<Sketch> newSketch;
  private final List<GroupWorker> workers = new CopyOnWriteArrayList<>();
  private final long memory;

  /** For each grouping, the groups that threads share, once any does. */
  private final List<SharedGroups> shared = new ArrayList<>();

  private final AtomicLong sharedBytes = new AtomicLong();
  private volatile @Nullable Sink overflow;

  /**
   * Creates a grouper without groups.
   *
   * @param id the columns that make up an id; none for the whole line
   * @param groupings lists of columns to group by; an empty list is one group of all records
   * @param newSketch makes an empty sketch for each group
   * @param memory the bytes that the groups may take; beyond that, reading throws {@link
   *     TooManyGroupsException} unless there is an {@linkplain #overflowTo overflow}
   */
  public Grouper(
      List<String> id, List<List<String>> groupings, Supplier<Sketch> newSketch, long memory) {
    this.memory = memory;
    this.id = id.isEmpty() ? List.of(WantedColumns.RECORD) : List.copyOf(id);
    this.groupings = List.copyOf(groupings);
    this.newSketch = newSketch;
  }

  /**
   * Bounds memory however many groups there are: a thread whose groups outgrow their part of the
   * heap gives them to {@code sink}, which must merge the pieces of a group that it gets again.
   */
  public Grouper overflowTo(Sink sink) {
    overflow = sink;
    return this;
  }

  /** Returns the memory to give a grouper whose threads are to overflow at so many bytes in all. */
  public static long memoryToOverflowAt(long bytes) {
    return PARTS_OF_MEMORY * bytes;
  }

  /**
   * Hands out and forgets all groups so far, in no order. Any thread may call this at any time;
   * with an overflow, a record is then in all its groups or in none. Without records, there are no
   * groups.
   */
  public void drain(Sink sink) {
    emit(takeTables(), 1, sink);
  }

  /** Does the same on as many threads as read, for a sink that they may call at once. */
  public void drainInParallel(Sink sink) {
    emit(takeTables(), workers.size(), sink);
  }

  /**
   * Returns the counts of the {@code top} largest groups of the first grouping, and forgets all
   * groups. They come by date if a column holds dates, and then largest first. Groups whose values
   * are one whole number in several spellings count as one.
   */
  public List<GroupCount> counts(int top) {
    GroupMerger merger = merger(takeTables(), 0);
    int columns = groupings.get(0).size();
    int threads = merger.size() < MANY_GROUPS ? 1 : workers.size();
    var spellings = new SpellingMerger(columns);
    Threads.run(threads, () -> merger.prepare(spellings::learn), merger::stop);
    var all = new LargestCounts(top, columns);
    Threads.run(
        threads,
        () -> {
          var some = new LargestCounts(top, columns);
          // A count is at most its group's records, so most groups need no sketch to be left out.
          merger.drain(
              () -> spellings.isNeeded() ? 0 : some.least(),
              group -> {
                if (!spellings.absorb(group)) {
                  some.add(new GroupCount(group));
                }
              });
          all.addAll(some);
        },
        merger::stop);
    spellings.groups().forEach(group -> all.add(new GroupCount(group)));
    return all.inOrder();
  }

  private List<List<GroupTable>> takeTables() {
    List<List<GroupTable>> taken = new ArrayList<>();
    for (GroupWorker worker : workers) {
      taken.add(worker.takeTables());
    }
    return taken;
  }

  private synchronized GroupMerger merger(List<List<GroupTable>> taken, int grouping) {
    List<GroupTable> tables = new ArrayList<>();
    for (List<GroupTable> ofWorker : taken) {
      tables.add(ofWorker.get(grouping));
    }
    if (shared.isEmpty()) {
      return new GroupMerger(tables, true, newSketch);
    }
    tables.forEach(shared.get(grouping)::absorb);
    return new GroupMerger(shared.get(grouping).take(), false, newSketch);
  }

  private synchronized void emit(List<List<GroupTable>> taken, int mostThreads, Sink sink) {
    for (int i = 0; i < groupings.size(); i++) {
      int grouping = i;
      GroupMerger merger = merger(taken, grouping);
      int threads = merger.size() < MANY_GROUPS ? 1 : mostThreads;
      Threads.run(threads, () -> merger.prepare(keys -> {}), merger::stop);
      Threads.run(
          threads,
          () -> merger.drain(() -> 0, group -> sink.accept(grouping, group)),
          merger::stop);
    }
  }

  /** Takes a thread's groups off it if they have outgrown its budget, or its cache. */
  private void relieve(GroupWorker worker, long budget) {
    long bytes = 0;
    for (int i = 0; i < groupings.size(); i++) {
      bytes += worker.groups.get(i).sizeInBytes();
    }
    Sink sink = overflow;
    if (sink != null && bytes > budget) {
      emit(List.of(worker.takeTables()), 1, sink);
    }
    for (int i = 0; sink == null && i < groupings.size(); i++) {
      if (bytes > budget || worker.groups.get(i).hasFewRepeats()) {
        worker.groups.get(i).join(shared(i), budget / 2 / groupings.size());
      }
    }
  }

  private synchronized SharedGroups shared(int grouping) {
    while (shared.size() < groupings.size()) {
      shared.add(new SharedGroups(newSketch, memory, sharedBytes));
    }
    return shared.get(grouping);
  }

  /** Returns how many records so far had no id. */
  public long missing() {
    long missing = 0;
    for (GroupWorker worker : workers) {
      missing += worker.missing();
    }
    return missing;
  }

  /**
   * Returns what {@code Input} is to read.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know it.
  public ReadRequest request(int threads) {
    List<String> names = new ArrayList<>(id);
    groupings.forEach(names::addAll);
    long budget = Math.min(memory / PARTS_OF_MEMORY / threads, 1L << 30);
    return new ReadRequest(
        new WantedColumns(names, false),
        id,
        () -> {
          GroupWorker worker =
              new GroupWorker(id.size(), groupings, newSketch, grown -> relieve(grown, budget));
          workers.add(worker);
          return worker;
        });
  }
}
