package distinctly.store;

import java.util.ArrayList;
import java.util.List;

/** Lists of column names, in which letter case does not matter. */
final class Columns {
  private Columns() {}

  static int indexOf(List<String> columns, String name) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }

  static boolean containsAll(List<String> columns, List<String> names) {
    for (String name : names) {
      if (indexOf(columns, name) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether both have the same names in the same order. */
  static boolean same(List<String> a, List<String> b) {
    boolean same = a.size() == b.size();
    for (int i = 0; same && i < a.size(); i++) {
      same = a.get(i).equalsIgnoreCase(b.get(i));
    }
    return same;
  }

  /** Returns the names in the one order that a store keeps them in, without repeats. */
  static List<String> sorted(List<String> columns) {
    List<String> sorted = new ArrayList<>();
    for (String name : columns) {
      if (indexOf(sorted, name) < 0) {
        sorted.add(name);
      }
    }
    sorted.sort(String.CASE_INSENSITIVE_ORDER);
    return List.copyOf(sorted);
  }

  static String text(List<String> columns) {
    return String.join(",", columns);
  }
}
