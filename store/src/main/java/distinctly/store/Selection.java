package distinctly.store;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stored keys that answer a query.
 *
 * @param groups the keys of the answer
 * @param numbers for each of those, the stored keys that it is the union of: one, unless the query
 *     leaves out some of the grouping's columns
 */
record Selection(List<Key> groups, List<int[]> numbers) {
  private static final int KEYS_PER_PART = 20_000;

  static Selection of(Query query, Grouping grouping, Keys keys) {
    Map<Key, List<Integer>> found = new LinkedHashMap<>();
    if (query.by.isEmpty()) {
      found.put(Key.EVERYBODY, new ArrayList<>());
    }
    Key pinned = pinned(query, grouping);
    if (pinned == null) {
      keys.forEach(grouping, (key, number) -> offer(query, key, number, found));
    } else {
      int number = keys.find(grouping, pinned);
      if (number != Keys.NONE) {
        offer(query, pinned, number, found);
      }
    }
    return of(found);
  }

  /** Hands over the selection in parts of bounded size, unless its keys are unions of others. */
  static void inParts(Query query, Grouping grouping, Keys keys, Consumer<Selection> sink) {
    if (query.by.size() < grouping.columns().size() || pinned(query, grouping) != null) {
      sink.accept(of(query, grouping, keys));
      return;
    }
    int after = Keys.NONE;
    while (true) {
      Map<Key, List<Integer>> found = new LinkedHashMap<>();
      int last =
          keys.forEachAfter(
              after, KEYS_PER_PART, grouping, (key, number) -> offer(query, key, number, found));
      if (last == after) {
        return;
      }
      sink.accept(of(found));
      after = last;
    }
  }

  private static Selection of(Map<Key, List<Integer>> found) {
    List<int[]> numbers = new ArrayList<>();
    for (List<Integer> members : found.values()) {
      int[] array = new int[members.size()];
      for (int i = 0; i < array.length; i++) {
        array[i] = members.get(i);
      }
      numbers.add(array);
    }
    return new Selection(new ArrayList<>(found.keySet()), numbers);
  }

  private static void offer(Query query, Key key, int number, Map<Key, List<Integer>> found) {
    for (Query.Condition condition : query.conditions) {
      if (!condition.holdsFor(key)) {
        return;
      }
    }
    Key group = key.project(query.by);
    if (query.only == null || query.only.contains(group)) {
      found.computeIfAbsent(group, unused -> new ArrayList<>()).add(number);
    }
  }

  /** Returns the only key that can meet the conditions, if they name a value for each column. */
  private static @Nullable Key pinned(Query query, Grouping grouping) {
    Map<String, @Nullable String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Query.Condition condition : query.conditions) {
      if (condition.equal()) {
        values.put(condition.column(), condition.value());
      }
    }
    return values.size() == grouping.columns().size() ? Key.of(values) : null;
  }

  /** Returns the grouping with these columns that has the most days, and then the fewest others. */
  static Grouping longest(List<String> columns, Catalog catalog) {
    Grouping best = null;
    var known = new StringJoiner("; ", "its keys are: ", "").setEmptyValue("it has no keys");
    for (Grouping grouping : catalog.groupings) {
      if (Columns.containsAll(grouping.columns(), columns)) {
        int gain = best == null ? 1 : halfDays(grouping) - halfDays(best);
        if (best == null || gain > 0 || (gain == 0 && isCoarser(grouping, best))) {
          best = grouping;
        }
      }
      if (!grouping.columns().isEmpty()) {
        known.add(Columns.text(grouping.columns()));
      }
    }
    if (best == null) {
      throw new IllegalArgumentException(
          "%s has no key with %s; %s".formatted(catalog.db.file, Columns.text(columns), known));
    }
    return best;
  }

  private static int halfDays(Grouping grouping) {
    return 2 * grouping.days().size() - grouping.partialDays().size();
  }

  /**
   * Returns the coarsest grouping that has these of a finer one's columns, and just the same events
   * on its days in a range.
   */
  static Grouping coarsest(
      List<String> columns, Grouping finer, LocalDate first, LocalDate last, Catalog catalog) {
    if (finer.isPartialBetween(first, last)) {
      return finer;
    }
    Grouping best = finer;
    for (Grouping grouping : catalog.groupings) {
      if (isCoarser(grouping, best)
          && Columns.containsAll(grouping.columns(), columns)
          && grouping.days().containsAll(finer.days())
          && !grouping.isPartialBetween(first, last)) {
        best = grouping;
      }
    }
    return best;
  }

  private static boolean isCoarser(Grouping a, Grouping b) {
    return a.columns().size() < b.columns().size();
  }
}
