package distinctly.store;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.ColumnTest;
import distinctly.grammar.Condition;
import distinctly.grammar.Numbers;
import distinctly.store.cells.Period;
import distinctly.store.days.Grouping;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stored keys that answer a query.
 *
 * @param groups the keys of the answer
 * @param numbers for each of those, the stored keys that it is the union of: one, unless the query
 *     leaves out some of the grouping's columns
 */
record MatchingKeys(List<Key> groups, List<int[]> numbers) {
  /** Finds the keys of a query, but may leave out those that have no ids in some periods. */
  static MatchingKeys of(Query query, Grouping grouping, KeyNumbers keys, List<Period> periods) {
    var matcher = new Matcher(query, keys);
    Map<Key, List<Integer>> found = new LinkedHashMap<>();
    if (query.by.isEmpty()) {
      found.put(Key.EVERYBODY, new ArrayList<>());
    }
    for (int[] part : matcher.candidates(grouping, periods)) {
      keys.forEach(
          grouping, part, () -> false, (key, number) -> matcher.offer(key, number, found, found));
    }
    for (Key key : matcher.only) {
      if (matcher.passes(key)) {
        found.putIfAbsent(key, List.of());
      }
    }
    return of(found);
  }

  /**
   * Hands over the same in parts of bounded size, unless its keys are unions of others or named.
   */
  static void inParts(
      Query query,
      Grouping grouping,
      KeyNumbers keys,
      List<Period> periods,
      Consumer<MatchingKeys> sink) {
    if (query.by.isEmpty() || query.by.size() < grouping.columns().size() || query.only != null) {
      sink.accept(of(query, grouping, keys, periods));
      return;
    }
    var matcher = new Matcher(query, keys);
    Map<Key, List<Integer>> twins = new LinkedHashMap<>();
    for (int[] part : matcher.candidates(grouping, periods)) {
      // Long keys fill the memory before their part ends.
      for (int[] rest = part; rest.length > 0; matcher.bytes = 0) {
        Map<Key, List<Integer>> found = new LinkedHashMap<>();
        keys.forEach(
            grouping,
            rest,
            matcher::isFull,
            (key, number) -> matcher.offer(key, number, found, twins));
        sink.accept(of(found));
        int done = matcher.isFull() ? Arrays.binarySearch(rest, matcher.last) + 1 : rest.length;
        rest = Arrays.copyOfRange(rest, done, rest.length);
      }
    }
    sink.accept(of(twins));
  }

  private static MatchingKeys of(Map<Key, List<Integer>> found) {
    List<int[]> numbers = new ArrayList<>();
    for (List<Integer> members : found.values()) {
      int[] array = new int[members.size()];
      for (int i = 0; i < array.length; i++) {
        array[i] = members.get(i);
      }
      numbers.add(array);
    }
    return new MatchingKeys(new ArrayList<>(found.keySet()), numbers);
  }

  /** Decides which stored keys a query asks for, and under which key of the answer. */
  private static final class Matcher {
    private final Query query;
    private final KeyNumbers keys;
    private final List<ColumnTest> tests;
    private final Set<Key> only = new HashSet<>();

    /** About how much memory the keys take: those that may have twins, and the others. */
    private long twinBytes;

    private long bytes;

    /** The number of the last key that was offered. */
    private int last;

    Matcher(Query query, KeyNumbers keys) {
      this.query = query;
      this.keys = keys;
      this.tests = ColumnTest.of(query.conditions);
      for (Key key : query.only == null ? Set.<Key>of() : query.only) {
        if (key.columns().equals(query.by)) {
          only.add(Objects.requireNonNullElse(keys.respelled(key), key));
        }
      }
    }

    boolean isFull() {
      return keys.fillPart(bytes);
    }

    /** Returns whether a key meets the conditions on the columns that it has. */
    boolean passes(Key key) {
      for (ColumnTest test : tests) {
        int column = ColumnNames.indexOf(key.columns(), test.column());
        if (column >= 0 && !test.passes(key.values().get(column))) {
          return false;
        }
      }
      return true;
    }

    /** Returns, in parts, the numbers of the stored keys that are worth offering. */
    List<int[]> candidates(Grouping grouping, List<Period> periods) {
      Collection<Key> named = named(grouping);
      if (named == null) {
        return keys.activeIn(periods, grouping);
      }
      var numbers = new BitSet();
      for (Key key : named) {
        if (keys.respelled(key) != null) {
          return keys.activeIn(periods, grouping);
        }
        int number = keys.find(grouping, key);
        if (number != KeyNumbers.NONE) {
          numbers.set(number);
        }
      }
      return KeyNumbers.inParts(numbers);
    }

    /**
     * Adds a key that is asked for to {@code found} or, if it may have a twin, to {@code twins}.
     */
    void offer(Key key, int number, Map<Key, List<Integer>> found, Map<Key, List<Integer>> twins) {
      last = number;
      if (!passes(key)) {
        return;
      }
      Key respelled = keys.respelled(key.project(query.by));
      Key group = respelled == null ? key.project(query.by) : respelled;
      if (query.only == null || only.contains(group)) {
        List<Integer> members =
            (respelled == null ? found : twins).computeIfAbsent(group, unused -> new ArrayList<>());
        long more = members.isEmpty() ? group.sizeInBytes() / 2 : Long.BYTES;
        bytes += respelled == null ? more : 0;
        twinBytes += respelled == null ? 0 : more;
        keys.requireRoom(bytes + twinBytes);
        members.add(number);
      }
    }

    /** Returns the only keys that can match, if the query names a value for every column. */
    private @Nullable Collection<Key> named(Grouping grouping) {
      if (query.only != null && query.by.size() == grouping.columns().size()) {
        return only;
      }
      Map<String, String> values = new HashMap<>();
      for (ColumnTest test : tests) {
        Condition first = test.conditions().get(0);
        if (first.equal() && test.conditions().size() == 1) {
          values.put(first.column(), Numbers.plain(first.value()));
        }
      }
      return values.size() == grouping.columns().size() ? List.of(Key.of(values)) : null;
    }
  }

  /** Returns the grouping with these columns that has the most days, and then the fewest others. */
  static Grouping longest(List<String> columns, Catalog catalog) {
    Grouping best = null;
    var known = new StringJoiner("; ", "its keys are: ", "").setEmptyValue("it has no keys");
    for (Grouping grouping : catalog.groupings) {
      if (ColumnNames.containsAll(grouping.columns(), columns)) {
        int gain = best == null ? 1 : halfDays(grouping) - halfDays(best);
        if (best == null || gain > 0 || (gain == 0 && isCoarser(grouping, best))) {
          best = grouping;
        }
      }
      if (!grouping.columns().isEmpty()) {
        known.add(ColumnNames.text(grouping.columns()));
      }
    }
    if (best == null) {
      throw new IllegalArgumentException(
          "%s has no key with %s; %s".formatted(catalog.db.file, ColumnNames.text(columns), known));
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
    Set<LocalDate> days = finer.days().subSet(first, true, last, true);
    if (!Collections.disjoint(
        finer.days(), catalog.populationDays().subSet(first, true, last, true))) {
      return withPopulation(columns, days, catalog);
    } else if (finer.isPartialBetween(first, last)) {
      return finer;
    }
    Grouping best = finer;
    for (Grouping grouping : catalog.groupings) {
      if (isCoarser(grouping, best)
          && ColumnNames.containsAll(grouping.columns(), columns)
          && (grouping.columns().isEmpty() || grouping.days().containsAll(finer.days()))
          && !grouping.isPartialBetween(first, last)) {
        best = grouping;
      }
    }
    return best;
  }

  /**
   * Finds a grouping that holds all who were active. One with only the events' ids would give too
   * high a share.
   */
  private static Grouping withPopulation(
      List<String> columns, Set<LocalDate> days, Catalog catalog) {
    var needed = new TreeSet<>(catalog.populationDays());
    needed.retainAll(days);
    Grouping best = null;
    for (Grouping grouping : catalog.groupings) {
      if ((best == null || isCoarser(grouping, best))
          && ColumnNames.containsAll(grouping.columns(), columns)
          && grouping.days().containsAll(days)
          && grouping.populationDays().containsAll(needed)) {
        best = grouping;
      }
    }
    if (best == null) {
      throw new IllegalArgumentException(
          ("a share of %s needs the active ids of each %1$s on every day from %s to %s\n"
                  + "Ingest them with --everybody --key %1$s.")
              .formatted(ColumnNames.text(columns), Collections.min(days), Collections.max(days)));
    }
    return best;
  }

  private static boolean isCoarser(Grouping a, Grouping b) {
    return a.columns().size() < b.columns().size();
  }
}
