package distinctly.store.cells;

import distinctly.core.Sketch;
import distinctly.store.days.DayRange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.function.Supplier;

/**
 * Makes each range from few years, months and days. A range that contains a neighbour in the list
 * starts from that one's union, and reads only the rest.
 */
public final class CoveredUnions implements Unions {
  private static final int NONE = -1;

  private final List<Cover> covers = new ArrayList<>();
  private final int[] bases;
  private final int stride;

  /**
   * Plans the unions, and adds what they need to a list.
   *
   * @param stride how many ranges there are to a date: the one so far back is a neighbour too
   * @param days the days to count
   * @param stored all days with data
   */
  public CoveredUnions(
      List<DayRange> ranges,
      int stride,
      NavigableSet<LocalDate> days,
      NavigableSet<LocalDate> stored,
      ReadingList list) {
    this.stride = stride;
    bases = new int[ranges.size()];
    var planner = ranges.isEmpty() ? null : new CoverPlanner(days, stored);
    for (int i = 0; planner != null && i < bases.length; i++) {
      DayRange range = ranges.get(i);
      bases[i] = longestWithin(ranges, range, i - stride, i - 1, i + 1);
      covers.add(list.cover(planner.cover(range, bases[i] == NONE ? null : ranges.get(bases[i]))));
    }
  }

  /** Takes only shorter ranges, so that no two are made from each other. */
  private static int longestWithin(List<DayRange> ranges, DayRange range, int... neighbours) {
    int best = NONE;
    for (int i : neighbours) {
      if (i >= 0 && i < ranges.size()) {
        DayRange other = ranges.get(i);
        if (range.holds(other.first())
            && range.holds(other.last())
            && other.length() < range.length()
            && other.length() > (best == NONE ? 0 : ranges.get(best).length())) {
          best = i;
        }
      }
    }
    return best;
  }

  @Override
  public Supplier<Sketch> from(Source source) {
    return new Supplier<>() {
      private final Map<Integer, Sketch> recent = new HashMap<>();
      private int next;

      @Override
      public Sketch get() {
        Sketch union = make(next);
        recent.remove(next++ - stride);
        return union;
      }

      private Sketch make(int range) {
        Sketch union = recent.get(range);
        if (union == null) {
          // The longer periods come first, so most ids go into a sketch that is dense already.
          union = source.addTo(source.newSketch(), covers.get(range));
          recent.put(range, bases[range] == NONE ? union : union.merge(make(bases[range])));
        }
        return union;
      }
    };
  }
}
