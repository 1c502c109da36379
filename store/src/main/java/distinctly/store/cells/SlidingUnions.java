package distinctly.store.cells;

import distinctly.core.Sketch;
import distinctly.store.days.DayRange;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes windows that move forward day by day. Neighbouring windows share most of their days, so a
 * run of them starts from the union of those, and is halved until one window is left. A window then
 * costs one copy, and about log2 of its length in merges. Each merge is of a single day, which is
 * mostly far smaller than the unions that a {@link distinctly.core.SlidingWindow} would merge.
 */
public final class SlidingUnions implements Unions {
  /** The places of the days that the windows hold, in the order of the days. */
  private final int[] places;

  /** The windows of each length, in order. */
  private final List<List<Days>> series = new ArrayList<>();

  /** For each range, which of the series it is in. */
  private final int[] seriesOf;

  /** For each range, the first day that it or a later one holds. */
  private final int[] firstNeeded;

  /** The days from one index of {@link #places} to just before another. */
  private record Days(int from, int to) {}

  /**
   * Plans the unions, and adds what they need to a list.
   *
   * @param ranges each of which ends after the earlier ones of its length
   * @param days the days to count
   */
  public SlidingUnions(List<DayRange> ranges, NavigableSet<LocalDate> days, ReadingList list) {
    Map<Integer, LocalDate> reached = new HashMap<>();
    var held = new TreeSet<LocalDate>();
    for (DayRange range : ranges) {
      LocalDate before = reached.put(range.length(), range.last());
      DayRange beyond = before == null ? range : new DayRange(before.plusDays(1), range.last());
      held.addAll(range.within(beyond).of(days));
    }
    List<LocalDate> dates = List.copyOf(held);
    places = new int[dates.size()];
    Arrays.setAll(places, i -> list.place(Span.DAY.around(dates.get(i))));
    List<Integer> lengths = List.copyOf(reached.keySet());
    lengths.forEach(length -> series.add(new ArrayList<>()));
    seriesOf = new int[ranges.size()];
    firstNeeded = new int[ranges.size()];
    for (int i = 0; i < ranges.size(); i++) {
      DayRange range = ranges.get(i);
      seriesOf[i] = lengths.indexOf(range.length());
      firstNeeded[i] = range.countBefore(dates);
      series.get(seriesOf[i]).add(new Days(firstNeeded[i], range.countUpToEnd(dates)));
    }
    for (int i = ranges.size() - 2; i >= 0; i--) {
      firstNeeded[i] = Math.min(firstNeeded[i], firstNeeded[i + 1]);
    }
  }

  @Override
  public Supplier<Sketch> from(Source source) {
    return new Windows(source);
  }

  /** The union of the days that all windows of a series share, from the next to a last one. */
  private static final class Run {
    final int last;
    final Sketch ids;
    int from;
    int to;

    Run(int last, Sketch ids, int from, int to) {
      this.last = last;
      this.ids = ids;
      this.from = from;
      this.to = to;
    }
  }

  /** One key's windows. */
  private final class Windows implements Supplier<Sketch> {
    private final Source source;
    private final @Nullable Sketch[] decoded = new Sketch[places.length];

    /** For each series, the runs that hold its next window, the shortest on top. */
    private final List<Deque<Run>> runs = new ArrayList<>();

    private final int[] made = new int[series.size()];
    private int next;
    private int forgotten;
    private long bytes;

    Windows(Source source) {
      this.source = source;
      for (List<Days> windows : series) {
        runs.add(new ArrayDeque<>(List.of(new Run(windows.size() - 1, source.newSketch(), 0, 0))));
      }
    }

    @Override
    public Sketch get() {
      while (forgotten < firstNeeded[next]) {
        Sketch day = decoded[forgotten];
        bytes -= day == null ? 0 : day.sizeInBytes();
        decoded[forgotten++] = null;
      }
      int own = seriesOf[next++];
      return union(series.get(own), made[own]++, runs.get(own));
    }

    private Sketch union(List<Days> windows, int window, Deque<Run> open) {
      while (open.element().last < window) {
        open.pop();
      }
      Days days = windows.get(window);
      for (Run run = open.element(); ; open.push(run)) {
        int shared = windows.get(run.last).from;
        widen(run, shared, days.to);
        if (shared == days.from) {
          return run.ids;
        }
        run = new Run((window + run.last) >>> 1, run.ids.copy(), run.from, run.to);
      }
    }

    private void widen(Run run, int from, int to) {
      if (run.from == run.to) {
        run.from = run.to = from;
      }
      while (run.from > from) {
        run.ids.merge(day(--run.from));
      }
      while (run.to < to) {
        run.ids.merge(day(run.to++));
      }
    }

    private Sketch day(int index) {
      Sketch day = decoded[index];
      if (day == null) {
        day = source.get(places[index]);
        if (bytes < source.memory) {
          decoded[index] = day;
          bytes += day.sizeInBytes();
        }
      }
      return day;
    }
  }
}
