package distinctly.store;

import distinctly.core.Sketch;
import distinctly.store.cells.Cell;
import distinctly.store.cells.Journal;
import distinctly.store.cells.Period;
import distinctly.store.cells.Span;
import distinctly.store.cells.Unions;
import distinctly.store.days.Grouping;
import distinctly.store.file.Database;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Checks everything in a store that can be checked without the events. */
final class Verifier {
  private static final int MOST_FAULTS = 100;
  private static final int KEYS_PER_SCAN = 10_000;

  private final Catalog catalog;
  private final Database db;
  private final KeyNumbers keys;
  private final Sketch empty;
  private final List<String> faults = new ArrayList<>();

  private Verifier(Catalog catalog, KeyNumbers keys, Sketch empty) {
    this.catalog = catalog;
    this.db = catalog.db;
    this.keys = keys;
    this.empty = empty;
  }

  static List<String> faults(Catalog catalog, KeyNumbers keys) {
    List<String> faults = catalog.db.texts("PRAGMA integrity_check");
    if (!faults.equals(List.of("ok"))) {
      return faults;
    }
    Settings settings = catalog.settings();
    var verifier =
        new Verifier(catalog, keys, settings == null ? Sketch.create() : settings.sketch());
    String journalled = verifier.checkJournal();
    if (verifier.faults.isEmpty()) {
      verifier.checkDays(journalled);
      verifier.checkSketches();
    }
    return verifier.faults;
  }

  /** Returns, as a JSON array, the ids that the journal's cells would have in the table of days. */
  private String checkJournal() {
    var ids = new StringJoiner(",", "[", "]");
    Journal journal = catalog.cells.journal;
    for (Period day : Period.holding(journal.days(), Span.DAY)) {
      try {
        journal.keysIn(day).stream().forEach(key -> ids.add(Long.toString(day.row(key))));
      } catch (Cell.Damaged e) {
        note(keys.describe(e));
      }
    }
    return ids.toString();
  }

  /** Checks that the list of each grouping's days agrees with the sketches that there are. */
  private void checkDays(String journalled) {
    db.query(
        "WITH listed AS (SELECT * FROM days WHERE grouping > 0),"
            + " cells AS (SELECT id FROM daily UNION ALL SELECT value FROM json_each(?)),"
            + " found AS MATERIALIZED (SELECT DISTINCT grouping, cells.id >> 32 AS day"
            + " FROM cells LEFT JOIN keys ON keys.id = cells.id & 0xFFFFFFFF)"
            + " SELECT day, 'are missing' FROM (SELECT * FROM listed EXCEPT SELECT * FROM found)"
            + " UNION SELECT day, 'have no key, or are not listed'"
            + " FROM (SELECT * FROM found EXCEPT SELECT * FROM listed)",
        row -> note("sketches for " + LocalDate.ofEpochDay(row.getInt(1)) + " " + row.getString(2)),
        journalled);
  }

  private void checkSketches() {
    NavigableSet<LocalDate> days = new TreeSet<>(catalog.days());
    for (Span span : List.of(Span.MONTH, Span.YEAR)) {
      // Adding these days also checks a month or year whose daily sketches are all missing.
      catalog.cells.periodsInTable(span).forEach(period -> days.add(period.first()));
    }
    List<int[]> numbers = new ArrayList<>();
    for (Grouping grouping : catalog.groupings) {
      keys.forEach(
          grouping,
          (key, number) -> {
            numbers.add(new int[] {number});
            if (numbers.size() == KEYS_PER_SCAN) {
              checkUnions(numbers, days);
              numbers.clear();
            }
          });
    }
    checkUnions(numbers, days);
  }

  private void checkUnions(List<int[]> numbers, NavigableSet<LocalDate> days) {
    // A key with a faulty day or month would show the same fault again in its year.
    Set<Long> faultyYears = new HashSet<>();
    for (Span span : List.of(Span.MONTH, Span.YEAR)) {
      for (Period period : Period.holding(days, span)) {
        List<Period> periods = Period.holding(period.within(days), span.shorter());
        periods.add(period);
        keys.scan(empty)
            .run(
                numbers,
                periods,
                cells -> check(cells, periods, numbers.get(cells.group)[0]),
                found -> {
                  for (Cell.Damaged fault : found) {
                    long year = Span.YEAR.around(period.first()).row(fault.key);
                    if (faultyYears.add(year) || span == Span.MONTH) {
                      note(keys.describe(fault));
                    }
                  }
                });
      }
    }
  }

  /** Checks that one key's sketch of the last period is the union of those of the others. */
  private List<Cell.Damaged> check(Unions.Source cells, List<Period> periods, int key) {
    List<Cell.Damaged> found = new ArrayList<>();
    int last = periods.size() - 1;
    Sketch parts = empty.copy();
    Sketch whole = empty.copy();
    for (int i = 0; i <= last; i++) {
      try {
        cells.addTo(i == last ? whole : parts, i);
      } catch (Cell.Damaged e) {
        found.add(e);
      }
    }
    if (found.isEmpty() && !parts.equals(whole)) {
      found.add(new Cell.Damaged(periods.get(last), key, "it is not the union of its days"));
    }
    return found;
  }

  private void note(String fault) {
    if (faults.size() < MOST_FAULTS) {
      faults.add(fault);
    }
  }
}
