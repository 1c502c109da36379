package distinctly.store;

import distinctly.core.Sketch;
import distinctly.store.cells.Cell;
import distinctly.store.cells.Period;
import distinctly.store.cells.Span;
import distinctly.store.days.Grouping;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the days that each transaction leaves partial for a grouping, as when a late event brings a
 * new key to an old day.
 *
 * <p>A grouping stays complete while every addition to the day has sketches for it. Those are taken
 * on trust, since an import may hold the largest keys only. Otherwise it is complete if its
 * sketches unite to everybody's or, on a day when everybody also has ids without an event, hold all
 * the ids that the other keys got from events.
 */
final class PartialDays {
  /** The numbers of the groupings that got sketches on one day, and of those that may lack some. */
  private record Day(Set<Integer> given, Set<Integer> doubted) {}

  private static final int MOST_UNIONS = 64;

  private final Catalog catalog;
  private final KeyNumbers keys;
  private final Sketch empty;
  private final Map<LocalDate, Day> touched = new HashMap<>();
  private final Set<LocalDate> created = new HashSet<>();

  /**
   * The unions that settling has needed, by grouping and day. They take in what is added later, so
   * that each save to a partial day does not read all of it again.
   */
  private final Map<Long, Sketch> unions = new HashMap<>();

  PartialDays(Catalog catalog, KeyNumbers keys, Sketch empty) {
    this.catalog = catalog;
    this.keys = keys;
    this.empty = empty;
  }

  /** Lists a day for a grouping that is getting a sketch on it. */
  void add(Grouping grouping, LocalDate date) {
    Day day = touch(date);
    if (day.given.add(grouping.id())) {
      if (!created.contains(date) && !grouping.isCompleteOn(date)) {
        day.doubted.add(grouping.id());
      }
      catalog.addDay(grouping, date);
    }
  }

  /** Is shown each cell that is added. */
  void add(Grouping grouping, Cell cell) {
    Sketch union = unions.isEmpty() ? null : unions.get(cell.period().row(grouping.id()));
    if (union != null) {
      cell.addTo(union);
    }
  }

  /** Notes that some of a day's additions came without a grouping. */
  void doubt(Grouping grouping, LocalDate date) {
    touch(date).doubted.add(grouping.id());
  }

  private Day touch(LocalDate date) {
    Day day = touched.get(date);
    if (day == null) {
      day = new Day(new HashSet<>(), new HashSet<>());
      touched.put(date, day);
      if (!catalog.days().contains(date)) {
        created.add(date);
      }
    }
    return day;
  }

  /** Records what the transaction has made of each day that it added to. */
  void settle() {
    touched.forEach(this::settle);
    touched.clear();
    created.clear();
  }

  private void settle(LocalDate date, Day day) {
    boolean population = catalog.populationDays().contains(date);
    boolean hadEvents = !population;
    for (Grouping grouping : catalog.groupings) {
      hadEvents |= day.given.contains(grouping.id()) && grouping.hasOnlyEventsOn(date);
    }
    Sketch events = null;
    for (Grouping grouping : catalog.groupings) {
      boolean doubted =
          day.doubted.contains(grouping.id()) || (hadEvents && !day.given.contains(grouping.id()));
      if (doubted && !grouping.columns().isEmpty() && grouping.days().contains(date)) {
        events = events == null ? idsWithEvents(date, population) : events;
        Sketch own = keptUnion(grouping, date);
        boolean complete = own.equals(population ? own.copy().merge(events) : events);
        catalog.setPartial(grouping, date, !complete);
      }
    }
  }

  private Sketch idsWithEvents(LocalDate date, boolean population) {
    Sketch ids = empty.copy();
    for (Grouping grouping : catalog.groupings) {
      if (population ? grouping.hasOnlyEventsOn(date) : grouping.columns().isEmpty()) {
        ids.merge(keptUnion(grouping, date));
      }
    }
    return ids;
  }

  private Sketch keptUnion(Grouping grouping, LocalDate date) {
    if (unions.size() > MOST_UNIONS) {
      unions.clear();
    }
    return unions.computeIfAbsent(
        Span.DAY.around(date).row(grouping.id()), unused -> union(grouping, date));
  }

  Sketch union(Grouping grouping, LocalDate date) {
    List<Period> day = List.of(Span.DAY.around(date));
    return keys.scan(empty).union(keys.activeIn(day, grouping), day);
  }
}
