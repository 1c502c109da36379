package distinctly.input.group;

import java.util.ArrayList;
import java.util.List;

/** Keeps the largest of the counts that it is given. */
final class LargestCounts {
  private static final int SPARE = 64;

  private final int top;
  private final List<GroupCount> counts = new ArrayList<>();
  private long least;

  LargestCounts(int top) {
    this.top = top;
  }

  void add(GroupCount count) {
    counts.add(count);
    if (counts.size() >= 2L * top + SPARE) {
      cut();
    }
  }

  /** Returns a count below which no group can be among the largest. */
  long least() {
    return least;
  }

  private void cut() {
    if (counts.size() > top) {
      counts.sort(GroupCount::compare);
      least = Math.round(counts.get(top).estimate().value());
      counts.subList(top, counts.size()).clear();
    }
  }

  /** Returns them by date if one of so many columns holds dates, and then largest first. */
  List<GroupCount> inOrder(int columns) {
    cut();
    int column = 0;
    while (column < columns && !holdDates(column)) {
      column++;
    }
    int date = column;
    counts.sort(date == columns ? GroupCount::compare : (a, b) -> a.compareByDate(b, date));
    return counts;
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
