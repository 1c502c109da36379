package distinctly.store.cells;

import distinctly.core.Sketch;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Reads the sketches of many groups of keys over some periods, and works on each group in parallel.
 * Groups are read some at a time: enough for range scans, few enough to bound the memory.
 */
public final class SketchScan {
  /** A group with more sketches than this in a period has them united as they are read. */
  private static final int MOST_CELLS = 256;

  private static final int ROWS_PER_TASK = 1 << 13;

  /** A scan with more results than this would only push the others out of the decoded unions. */
  private static final int MOST_DECODED = 25_000;

  private final CellReader reader;
  private final Sketch empty;
  private final long memory;
  private final Function<Cell.Damaged, RuntimeException> explain;

  /** One group's sketches, as they were read. */
  private static final class Cells extends Unions.Source {
    private final List<Cell> cells = new ArrayList<>();
    private final int[] ends;
    private long bytes;

    private Cells(int group, int periods, Sketch empty, long memory) {
      super(group, empty, memory);
      this.ends = new int[periods];
    }

    @Override
    public Sketch addTo(Sketch union, int place) {
      return Cell.addAll(cells.subList(start(place), ends[place]), union);
    }

    @Override
    Sketch get(int place) {
      boolean single = ends[place] - start(place) == 1;
      return single ? cells.get(start(place)).sketch(empty) : super.get(place);
    }

    @Override
    public Sketch union() {
      return Cell.addAll(cells, newSketch());
    }

    private void add(int period, Cell cell) {
      cells.add(cell);
      bytes += cell.blob().length;
      if (cells.size() - start(period) > MOST_CELLS) {
        unite(period);
      }
    }

    /** Ends a period. Its cells become one if the group has outgrown its memory. */
    private void end(int period) {
      if (bytes > memory && cells.size() - start(period) > 1) {
        unite(period);
      }
      ends[period] = cells.size();
    }

    private void unite(int period) {
      List<Cell> some = cells.subList(start(period), cells.size());
      Cell union = Cell.united(some.get(0).period(), some, empty);
      some.forEach(cell -> bytes -= cell.blob().length);
      some.clear();
      some.add(union);
      bytes += union.blob().length;
    }

    private int start(int period) {
      return period == 0 ? 0 : ends[period - 1];
    }
  }

  /**
   * Prepares to read sketches like an empty one, in about so much memory. A damaged one throws what
   * {@code explain} gives.
   */
  public SketchScan(
      CellReader reader,
      Sketch empty,
      long memory,
      Function<Cell.Damaged, RuntimeException> explain) {
    this.memory = memory;
    this.reader = reader;
    this.empty = empty;
    this.explain = explain;
  }

  /** Returns a group of its own for each key. */
  public static List<int[]> singly(int[] keys) {
    return new AbstractList<>() {
      @Override
      public int[] get(int place) {
        return new int[] {keys[place]};
      }

      @Override
      public int size() {
        return keys.length;
      }
    };
  }

  /** Returns how many sketches like this one take at most about 10 MB when they are coded. */
  static int cellsPerTask(Sketch empty) {
    return (1 << 22) >> Math.max(10, empty.precision());
  }

  /** Returns one sketch of all that some groups of keys have in some periods. */
  public Sketch union(List<int[]> groups, List<Period> periods) {
    Sketch union = empty.copy();
    run(groups, periods, Unions.Source::union, union::merge);
    return union;
  }

  /**
   * Hands the sink, on this thread and in order, what the work makes of each group.
   *
   * @param groups lists of key numbers, no key twice
   */
  public <T> void run(
      List<int[]> groups, List<Period> periods, Function<Unions.Source, T> work, Consumer<T> sink) {
    run(groups, periods, 1, work, sink);
  }

  /** Does the same where each result has so many rows, which also take memory while they wait. */
  public <T> void run(
      List<int[]> groups,
      List<Period> periods,
      int rows,
      Function<Unions.Source, T> work,
      Consumer<T> sink) {
    DecodedUnions decoded = reader.decoded;
    try {
      if (decoded == null || keysIn(groups) * rows > MOST_DECODED) {
        stream(groups, periods, rows, work, sink);
        return;
      }
      for (int group = 0; group < groups.size(); group++) {
        reader.db.stopIfInterrupted();
        sink.accept(work.apply(decoded.of(group, groups.get(group), periods, empty, memory / 4)));
      }
    } catch (Cell.Damaged e) {
      throw explain.apply(e);
    }
  }

  private static long keysIn(List<int[]> groups) {
    long count = 0;
    for (int[] group : groups) {
      count += group.length;
    }
    return count;
  }

  private <T> void stream(
      List<int[]> groups,
      List<Period> periods,
      int rows,
      Function<Unions.Source, T> work,
      Consumer<T> sink) {
    int most = Math.min(cellsPerTask(empty) / (periods.size() + 1), ROWS_PER_TASK / (rows + 1));
    // Several tasks even for few keys.
    int keysPerTask = Math.max(1, Math.min(most, groups.size() / 8));
    var pipeline = new OrderedTasks<>(reader.db, sink);
    long held = 0;
    for (int from = 0, to = 0; from < groups.size(); from = to) {
      for (int count = 0; to < groups.size() && count < keysPerTask; to++) {
        count += Math.max(1, groups.get(to).length);
      }
      List<Cells> part = read(groups, from, to, periods);
      pipeline.submit(
          () -> {
            List<T> results = new ArrayList<>();
            for (Cells cells : part) {
              results.add(work.apply(cells));
            }
            return results;
          });
      held += part.stream().mapToLong(cells -> cells.bytes).sum();
      if (held > memory / 2) {
        pipeline.finish();
        held = 0;
      }
    }
    pipeline.finish();
  }

  private List<Cells> read(List<int[]> groups, int from, int to, List<Period> periods) {
    List<Cells> part = new ArrayList<>();
    int count = 0;
    for (int group = from; group < to; group++) {
      part.add(new Cells(group, periods.size(), empty, memory / 4));
      count += groups.get(group).length;
    }
    // Each key's number above its group's place in the part, sorted by number.
    long[] wanted = new long[count];
    for (int group = from; group < to; group++) {
      for (int key : groups.get(group)) {
        wanted[--count] = (long) key << Integer.SIZE | (group - from);
      }
    }
    Arrays.sort(wanted);
    int[] keys = new int[wanted.length];
    Arrays.setAll(keys, place -> (int) (wanted[place] >> Integer.SIZE));
    for (int index = 0; index < periods.size(); index++) {
      int period = index;
      reader.read(
          periods.get(period), keys, (cell, at) -> part.get((int) wanted[at]).add(period, cell));
      for (Cells cells : part) {
        cells.end(period);
      }
    }
    return part;
  }
}
