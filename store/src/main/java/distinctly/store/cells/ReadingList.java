package distinctly.store.cells;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The periods whose sketches an answer needs, each once however many of its figures do. */
public final class ReadingList {
  private final List<Period> periods = new ArrayList<>();
  private final Map<Long, Integer> places = new HashMap<>();

  /** Returns a period's place in the list, and adds it if it is not there. */
  int place(Period period) {
    Integer known = places.putIfAbsent(period.name(), periods.size());
    if (known != null) {
      return known;
    }
    periods.add(period);
    return periods.size() - 1;
  }

  /** Does the same for several periods. */
  Cover cover(List<Period> some) {
    int[] own = new int[some.size()];
    for (int at = 0; at < own.length; at++) {
      own[at] = place(some.get(at));
    }
    return new Cover(some, own);
  }

  /** Returns the periods that have been added so far. */
  public List<Period> periods() {
    return List.copyOf(periods);
  }
}
