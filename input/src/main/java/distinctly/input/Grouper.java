package distinctly.input;

import distinctly.core.CompositeId;
import distinctly.core.Hasher;
import distinctly.core.Sketch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sketches the ids of records, grouped in one or more ways at once. Fill it with {@link
 * Input#group}, then {@link #drain} it.
 *
 * <p>Each thread has groups of its own, and so takes no shared lock per record. They join the
 * shared ones at the end, or sooner if they outgrow their part of the heap.
 */
public final class Grouper {
  /** Takes groups, one call at a time. */
  public interface Sink {
    /** Takes, and may keep, a group of the grouping at the given place in their list. */
    void accept(int grouping, Group group);
  }

  /** The most by which one id can make a sketch grow, on average. */
  private static final int BYTES_PER_ID = 12;

  private final List<String> id;
  private final List<List<String>> groupings;
  private final Supplier<Sketch> newSketch;
  private final Hasher hasher;
  private final List<GroupTable> shared = new ArrayList<>();
  private final List<Worker> workers = new CopyOnWriteArrayList<>();
  private final long heap = Runtime.getRuntime().maxMemory();
  private @Nullable Sink overflow;

  /**
   * Creates a grouper without groups.
   *
   * @param id the columns that make up an id; none for the whole line
   * @param groupings lists of columns to group by; an empty list is one group of all records
   * @param newSketch makes an empty sketch for each group
   */
  public Grouper(List<String> id, List<List<String>> groupings, Supplier<Sketch> newSketch) {
    this.id = id.isEmpty() ? List.of(Selection.RECORD) : List.copyOf(id);
    this.groupings = List.copyOf(groupings);
    this.newSketch = newSketch;
    this.hasher = newSketch.get().hasher();
    for (int i = 0; i < groupings.size(); i++) {
      shared.add(new GroupTable());
    }
  }

  /**
   * Bounds memory however many groups there are: a thread whose groups outgrow their part of the
   * heap gives them to {@code sink}, which must merge the pieces of a group that it gets again.
   */
  public synchronized Grouper overflowTo(Sink sink) {
    overflow = sink;
    return this;
  }

  /**
   * Hands out and forgets all groups so far, in no order. Any thread may call this at any time; a
   * record is then in all its groups or in none. Without records, there are no groups.
   */
  public void drain(Sink sink) {
    for (Worker worker : workers) {
      worker.share();
    }
    emit(shared, sink);
  }

  private synchronized void emit(List<GroupTable> tables, Sink sink) {
    for (int i = 0; i < tables.size(); i++) {
      int grouping = i;
      tables.get(i).drain(group -> sink.accept(grouping, group));
    }
  }

  private synchronized void absorb(List<GroupTable> tables) {
    for (int i = 0; i < tables.size(); i++) {
      tables.get(i).moveTo(shared.get(i));
    }
  }

  private synchronized void relieve(List<GroupTable> tables) {
    if (overflow != null) {
      emit(tables, overflow);
      return;
    }
    absorb(tables);
    // Beyond this the garbage collector would struggle for minutes before giving up.
    if (bytes(shared) > heap * 0.85) {
      throw new OutOfMemoryError("too many groups");
    }
  }

  private static long bytes(List<GroupTable> tables) {
    long bytes = 0;
    for (int i = 0; i < tables.size(); i++) {
      bytes += tables.get(i).bytes;
    }
    return bytes;
  }

  long missing() {
    long missing = 0;
    for (Worker worker : workers) {
      missing += worker.missing;
    }
    return missing;
  }

  Query query(int threads) {
    List<String> names = new ArrayList<>(id);
    groupings.forEach(names::addAll);
    return new Query(
        new Selection(names, false),
        () -> {
          Worker worker = new Worker(heap / 6 / threads);
          workers.add(worker);
          return worker;
        });
  }

  private final class Worker implements Query.Sink {
    private final long budget;
    private final List<GroupTable> tables = new ArrayList<>();
    private final List<Column[]> keyColumns = new ArrayList<>();
    private final Column[] idColumns = new Column[id.size()];
    private final Hashes hashes = new Hashes();
    private final Group[] groups = new Group[Batch.MAX_ROWS];
    private final GroupKey key = new GroupKey();
    private final CompositeId composite = new CompositeId();
    private long idsSinceMeasured;
    private volatile long missing;

    Worker(long budget) {
      this.budget = budget;
      for (List<String> grouping : groupings) {
        tables.add(new GroupTable());
        keyColumns.add(new Column[grouping.size()]);
      }
    }

    synchronized void share() {
      absorb(tables);
    }

    @Override
    public synchronized void accept(Batch batch, List<Column> columns) {
      if (batch.chosen == 0) {
        return;
      }
      int next = take(columns, 0, idColumns, idColumns.length > 1);
      if (idColumns.length == 1) {
        idColumns[0].hash(batch, hasher, hashes);
      } else {
        hashComposites(batch);
      }
      missing += batch.chosen - hashes.count;
      for (int i = 0; i < tables.size(); i++) {
        Column[] by = keyColumns.get(i);
        next = take(columns, next, by, true);
        if (by.length == 0) {
          key.read(by, 0);
          Group all = tables.get(i).get(key, newSketch);
          all.sketch().addHashes(hashes.values, 0, hashes.count);
          all.ids += hashes.count;
        } else {
          findGroups(batch, by, tables.get(i));
          addToGroups();
          idsSinceMeasured += hashes.count;
        }
      }
      keepWithinBudget();
    }

    private static int take(List<Column> columns, int next, Column[] into, boolean asText) {
      for (int i = 0; i < into.length; i++) {
        into[i] = columns.get(next++);
        if (asText) {
          into[i].loadText();
        }
      }
      return next;
    }

    private void hashComposites(Batch batch) {
      hashes.count = 0;
      for (int i = 0; i < batch.chosen; i++) {
        int row = batch.rows[i];
        int lengths = 0;
        for (Column column : idColumns) {
          int length = column.ends[row] - column.starts[row];
          composite.append(column.bytes, column.starts[row], length);
          lengths |= length;
        }
        hashes.values[hashes.count] = composite.finish(hasher);
        hashes.rows[hashes.count] = row;
        hashes.count += lengths == 0 ? 0 : 1;
      }
    }

    private void findGroups(Batch batch, Column[] by, GroupTable table) {
      for (int i = 0; i < batch.chosen; i++) {
        key.read(by, batch.rows[i]);
        groups[batch.rows[i]] = table.get(key, newSketch);
      }
    }

    private void addToGroups() {
      for (int i = 0; i < hashes.count; i++) {
        Group group = groups[hashes.rows[i]];
        group.sketch().addHash(hashes.values[i]);
        group.ids++;
      }
    }

    private void keepWithinBudget() {
      if (bytes(tables) + BYTES_PER_ID * idsSinceMeasured > budget) {
        tables.forEach(GroupTable::measure);
        idsSinceMeasured = 0;
        if (bytes(tables) > budget / 2) {
          relieve(tables);
        }
      }
    }
  }
}
