package distinctly.input.group;

import java.util.ArrayList;
import java.util.List;

/** Keeps the largest of the counts that it is given. */
final class LargestCounts {
  private static final int SPARE = 256;

  private final int top;
  private final int columns;
  private List<GroupCount> counts = new ArrayList<>();
  private long least;

  LargestCounts(int top, int columns) {
    this.top = top;
    this.columns = columns;
  }

  void add(GroupCount count) {
    counts.add(count);
    if (counts.size() >= 2L * top + SPARE) {
      cut();
    }
  }

  synchronized void addAll(LargestCounts other) {
    counts.addAll(other.counts);
  }

  /** Returns a count below which no group can be among the largest. */
  long least() {
    return least;
  }

  private void cut() {
    if (counts.size() > top) {
      counts = new ArrayList<>(CountOrder.first(top, counts, columns, CountOrder.NO_DATES));
      least = counts.isEmpty() ? 0 : counts.get(counts.size() - 1).rounded();
    }
  }

  /** Returns them by date if a column holds dates, and then largest first. */
  List<GroupCount> inOrder() {
    cut();
    int column = 0;
    while (column < columns && !holdDates(column)) {
      column++;
    }
    return CountOrder.first(top, counts, columns, column < columns ? column : CountOrder.NO_DATES);
  }

  private boolean holdDates(int column) {
    for (GroupCount count : counts) {
      if (!count.isDateOrMissing(column)) {
        return false;
      }
    }
    return true;
  }
}
