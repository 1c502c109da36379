package distinctly.store;

import distinctly.grammar.StoreFilter;
import distinctly.store.cells.Additions;
import distinctly.store.cells.Cell;
import distinctly.store.cells.CellWriter;
import distinctly.store.days.Grouping;
import distinctly.store.days.OtherFilter;
import distinctly.store.file.Database;
import distinctly.store.file.StoreFile;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One write transaction, which keeps the catalog and the keys in step with the cells. */
final class WriteTransaction implements AutoCloseable {
  final Catalog catalog;

  private final Database db;
  private final KeyNumbers keys;
  private final CellWriter cells;
  private final Settings settings;
  private final long memory;
  private final PartialDays coverage;
  private final StoreFilter earlierFilter;

  /** The first and the last day that the store had before. */
  private final NavigableSet<LocalDate> earlierEnds;

  private final BitSet keysOfRemovedDays = new BitSet();

  /** A number that changes when another connection commits. */
  private final long version;

  /** Takes over a database in a write transaction, and holds about so many bytes of cells. */
  WriteTransaction(Database db, Settings settings, long memory) {
    this(db, settings, memory, null);
  }

  private WriteTransaction(
      Database db, Settings settings, long memory, @Nullable WriteTransaction previous) {
    this.db = db;
    this.settings = settings;
    this.memory = memory;
    try {
      version = db.version();
      WriteTransaction valid = previous != null && previous.version == version ? previous : null;
      catalog = valid == null ? new Catalog(db) : valid.catalog;
      earlierFilter = StoreFilter.in(catalog.defaults());
      NavigableSet<LocalDate> days = catalog.days();
      earlierEnds = new TreeSet<>(days.isEmpty() ? List.of() : List.of(days.first(), days.last()));
      if (valid == null) {
        catalog.adopt(settings);
      }
      keys = valid == null ? new KeyNumbers(catalog) : valid.keys;
      coverage = valid == null ? new PartialDays(catalog, keys, settings.sketch()) : valid.coverage;
      cells = new CellWriter(catalog.cells, settings.sketch(), memory);
    } catch (RuntimeException e) {
      db.close();
      throw e;
    }
  }

  /** Begins another after the commit. It keeps what this one read, unless others have written. */
  WriteTransaction next(StoreFile file) {
    file.writeAgain(db, version);
    return new WriteTransaction(db, settings, memory, this);
  }

  /**
   * Drains some days' cells into the store.
   *
   * @param named the keys, by the places that the cells have instead of numbers
   * @param append whether the cells may go to the journal
   */
  void add(Additions days, List<Key> named, boolean append) {
    Grouping[] groupings = new Grouping[named.size()];
    int[] numbers = new int[named.size()];
    for (int place = 0; place < numbers.length; place++) {
      groupings[place] = grouping(named.get(place).columns());
      numbers[place] = keys.findOrAdd(groupings[place], named.get(place));
    }
    days.days()
        .forEach(
            (day, ofDay) -> {
              Set<Grouping> given = Collections.newSetFromMap(new IdentityHashMap<>());
              for (Cell cell : ofDay) {
                given.add(groupings[cell.key()]);
                coverage.add(groupings[cell.key()], cell);
              }
              given.forEach(grouping -> coverage.add(grouping, day));
              ofDay.replaceAll(cell -> new Cell(cell.period(), numbers[cell.key()], cell.blob()));
            });
    try {
      if (append) {
        cells.append(days);
      } else {
        cells.merge(days);
      }
    } catch (Cell.Damaged e) {
      throw keys.explain(e);
    }
  }

  private Grouping grouping(List<String> columns) {
    return catalog.findOrAdd(columns, settings.id());
  }

  /** Returns whether the store lacks a key. It may be asked after the commit too. */
  boolean lacks(Key key) {
    Grouping grouping = catalog.find(key.columns());
    return grouping == null || keys.find(grouping, key) == KeyNumbers.NONE;
  }

  /** Notes that some of a day's additions came without the key of these columns. */
  void doubt(LocalDate day, List<String> columns) {
    coverage.doubt(grouping(columns), day);
  }

  /** Notes that the key of these columns got a day's ids that had no event. */
  void markPopulation(LocalDate day, List<String> columns) {
    Grouping grouping = grouping(columns);
    catalog.setPopulation(grouping, day, grouping.days().contains(day));
  }

  /** Returns how many ids each key's columns have on a day, or 0 if damage hides that. */
  Map<List<String>, Long> idsOn(LocalDate day) {
    Map<List<String>, Long> ids = new LinkedHashMap<>();
    for (Grouping grouping : catalog.groupings) {
      try {
        ids.put(grouping.columns(), Math.round(coverage.union(grouping, day).estimate().value()));
      } catch (StoreException e) {
        if (!(e.getCause() instanceof Cell.Damaged)) {
          throw e;
        }
        ids.put(grouping.columns(), 0L);
      }
    }
    return ids;
  }

  /** Records the events that the store's filter did not choose: earlier ones, and these. */
  void noteFilters(List<OtherFilter> added) {
    Map<String, List<String>> defaults = catalog.defaults();
    List<OtherFilter> others = OtherFilter.in(defaults);
    int known = others.size();
    others.addAll(added);
    if (!earlierEnds.isEmpty() && !earlierFilter.sameAs(StoreFilter.in(defaults))) {
      others.add(OtherFilter.of(earlierFilter, earlierEnds));
    }
    if (others.size() > known) {
      catalog.setDefault(OtherFilter.NAME, OtherFilter.toValues(others));
    }
  }

  void remove(LocalDate day) {
    keysOfRemovedDays.or(cells.remove(day));
    catalog.removeDay(day);
  }

  void commit() {
    LocalDate incomplete = catalog.dayWithoutEverybody();
    if (incomplete != null) {
      throw db.error(
          "needs a sketch of everybody (the key {}) for each day, and got none for " + incomplete);
    }
    coverage.settle();
    if (!keysOfRemovedDays.isEmpty()) {
      add(new Additions(), List.of(), false); // The tables alone must tell what is left.
    }
    try {
      cells.rebuild(catalog.days());
    } catch (Cell.Damaged e) {
      throw keys.explain(e);
    }
    keys.removeUnused(keysOfRemovedDays);
    catalog.announceChanges();
    db.execute("COMMIT");
  }

  @Override
  public void close() {
    db.close();
  }
}
