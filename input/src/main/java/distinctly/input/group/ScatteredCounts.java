package distinctly.input.group;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/**
 * Counts in another order than they have in memory. Read from first to last, each would be a wait
 * for memory, so every now and then the next ones are fetched together and the waits overlap.
 */
final class ScatteredCounts extends AbstractList<GroupCount> implements RandomAccess {
  private static final int TOGETHER = 64;

  private final List<GroupCount> counts;
  private final long[] places;

  @SuppressWarnings("UnusedVariable") // Keeps the JIT from removing the loads.
  private long touched;

  /** Takes the counts at the places in the low halves of some numbers. */
  ScatteredCounts(List<GroupCount> counts, long[] places) {
    this.counts = counts;
    this.places = places;
  }

  @Override
  public GroupCount get(int index) {
    if (index % TOGETHER == 0) {
      long sum = 0;
      for (int i = index; i < Math.min(places.length, index + TOGETHER); i++) {
        sum += counts.get((int) places[i]).touch();
      }
      touched = sum;
    }
    return counts.get((int) places[index]);
  }

  @Override
  public int size() {
    return places.length;
  }
}
