package distinctly.cli;

import distinctly.core.Estimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group's values and count, and the order in which groups are shown. */
record GroupRow(List<@Nullable String> values, Estimate estimate) {
  long count() {
    return Math.round(estimate.value());
  }

  /** Returns the {@code top} largest rows: by date if they have one, and then largest first. */
  static List<GroupRow> inOrder(List<GroupRow> rows, int top) {
    if (top < rows.size()) {
      rows.sort((a, b) -> a.compare(b, new int[0]));
      rows = new ArrayList<>(rows.subList(0, top));
    }
    int[] dates = dateColumns(rows);
    rows.sort((a, b) -> a.compare(b, dates));
    return rows;
  }

  private int compare(GroupRow other, int[] dates) {
    int order = 0;
    for (int i = 0; order == 0 && i < dates.length; i++) {
      order = compareValue(other, dates[i]);
    }
    order = order != 0 ? order : Long.compare(other.count(), count());
    for (int i = 0; order == 0 && i < values.size(); i++) {
      order = compareValue(other, i);
    }
    return order;
  }

  private int compareValue(GroupRow other, int column) {
    String mine = values.get(column);
    String theirs = other.values.get(column);
    return mine == null || theirs == null
        ? Boolean.compare(mine == null, theirs == null)
        : mine.compareTo(theirs);
  }

  private static int[] dateColumns(List<GroupRow> rows) {
    int columns = rows.isEmpty() ? 0 : rows.get(0).values.size();
    int[] dates = new int[columns];
    int count = 0;
    for (int column = 0; column < columns; column++) {
      boolean all = true;
      for (int i = 0; all && i < rows.size(); i++) {
        all = isDateOrMissing(rows.get(i).values.get(column));
      }
      if (all) {
        dates[count++] = column;
      }
    }
    return Arrays.copyOf(dates, count);
  }

  /** Recognises text that starts like 2024-01, which sorts by date as it is. */
  private static boolean isDateOrMissing(@Nullable String value) {
    if (value == null) {
      return true;
    }
    boolean date = value.length() == 7 || (value.length() > 7 && value.charAt(7) == '-');
    for (int i = 0; date && i < 7; i++) {
      date = i == 4 ? value.charAt(i) == '-' : Character.isDigit(value.charAt(i));
    }
    return date;
  }
}
