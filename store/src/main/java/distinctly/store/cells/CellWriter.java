package distinctly.store.cells;

import distinctly.core.Sketch;
import distinctly.store.file.Database;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Changes the cells in one transaction, and keeps each month and year the union of its days. What
 * is added to a day is simply added to them too. Where a day is removed, they are rebuilt.
 */
public final class CellWriter {
  /** Stands for the bytes of a cell that is not to be stored. */
  private static final byte[] NO_BLOB = {};

  private final CellReader reader;
  private final Database db;
  private final Sketch empty;
  private final long memory;
  private final int keysPerTask;

  /** For months and for years, by their first days, the keys whose cells must be rebuilt. */
  private final Map<Span, NavigableMap<LocalDate, BitSet>> stale = new EnumMap<>(Span.class);

  /** Creates a writer that holds about so many bytes of cells at a time. */
  public CellWriter(CellReader reader, Sketch empty, long memory) {
    this.reader = reader;
    this.empty = empty;
    this.memory = memory;
    db = reader.db;
    keysPerTask = Math.max(1, SketchScan.cellsPerTask(empty) / 4);
  }

  /**
   * Drains some days' cells into the journal. If that is full, each key's cells of a day are united
   * first, which costs a fraction of a {@link #merge}. Only if that leaves it half full is it
   * merged.
   */
  public void append(Additions days) {
    if (reader.journal.append(days, memory, 1)) {
      return;
    }
    takeJournal(days);
    if (!reader.journal.append(days, memory, 0.5)) {
      write(days);
    }
  }

  /** Drains some days' cells, and the journal, into the tables. */
  public void merge(Additions days) {
    takeJournal(days);
    write(days);
  }

  private void takeJournal(Additions days) {
    reader.journal.drain(
        empty,
        memory / 2,
        cell -> {
          days.add(cell.period().first(), cell.key(), cell.blob());
          if (days.bytes() > 2 * memory) {
            write(days);
          }
        });
  }

  private void write(Additions additions) {
    List<List<Cell>> days = unite(additions.drain(), Span.DAY);
    // The days keep only this thread busy, so the others work out the months and years meanwhile.
    var months = CompletableFuture.supplyAsync(() -> unite(days, Span.MONTH));
    var years = months.thenApplyAsync(united -> unite(united, Span.YEAR));
    addToTable(days);
    addToTable(OrderedTasks.resultOf(months, db));
    addToTable(OrderedTasks.resultOf(years, db));
  }

  /** Turns the cells of some periods into one for each key in each period of a span, by key. */
  private List<List<Cell>> unite(List<List<Cell>> parts, Span span) {
    NavigableMap<LocalDate, List<Cell>> byPeriod = new TreeMap<>();
    for (List<Cell> part : parts) {
      LocalDate first = span.around(part.get(0).period().first()).first();
      byPeriod.computeIfAbsent(first, unused -> new ArrayList<>()).addAll(part);
    }
    List<List<Cell>> united = new ArrayList<>();
    byPeriod.forEach((first, cells) -> united.add(unite(cells, span.around(first))));
    return united;
  }

  private List<Cell> unite(List<Cell> cells, Period period) {
    Cell.sortByKey(cells);
    List<List<Cell>> byKey = new ArrayList<>();
    for (int from = 0, to = 1; to <= cells.size(); to++) {
      if (to == cells.size() || cells.get(to).key() != cells.get(from).key()) {
        byKey.add(cells.subList(from, to));
        from = to;
      }
    }
    if (byKey.size() == cells.size() && period.span() == Span.DAY) {
      return cells;
    }
    return byKey.parallelStream().map(ofKey -> Cell.united(period, ofKey, empty)).toList();
  }

  private void addToTable(List<List<Cell>> periods) {
    var pipeline = new OrderedTasks<List<Cell>>(db, this::put);
    for (List<Cell> cells : periods) {
      for (int from = 0; from < cells.size(); from += keysPerTask) {
        List<Cell> added = cells.subList(from, Math.min(from + keysPerTask, cells.size()));
        int[] keys = new int[added.size()];
        Arrays.setAll(keys, place -> added.get(place).key());
        Map<Integer, Cell> stored = new HashMap<>();
        reader.readTable(added.get(0).period(), keys, (cell, place) -> stored.put(place, cell));
        if (stored.isEmpty()) {
          pipeline.finish(); // Rows that come in order are packed tightly.
          put(added);
        } else {
          pipeline.submit(() -> List.of(changes(added, stored)));
        }
      }
    }
    pipeline.finish();
  }

  /** Returns the cells that differ from the stored ones, by place, once they have gained some. */
  private List<Cell> changes(List<Cell> added, Map<Integer, Cell> stored) {
    List<Cell> changes = new ArrayList<>();
    for (int place = 0; place < added.size(); place++) {
      Cell more = added.get(place);
      Cell before = stored.get(place);
      byte[] blob = before == null ? more.blob() : merged(before, more);
      if (before == null || blob.length == 0 || !Arrays.equals(blob, before.blob())) {
        changes.add(new Cell(more.period(), more.key(), blob));
      }
    }
    return changes;
  }

  /** Returns no bytes for a damaged month or year, which can be rebuilt. A day cannot. */
  private byte[] merged(Cell before, Cell added) {
    try {
      return Blobs.encode(added.addTo(before.addTo(empty.copy())));
    } catch (Cell.Damaged e) {
      if (before.period().span() == Span.DAY) {
        throw e;
      }
      return NO_BLOB;
    }
  }

  /** Stores some cells of one period, and has those without bytes rebuilt. */
  private void put(List<Cell> cells) {
    List<Object[]> rows = new ArrayList<>();
    for (Cell cell : cells) {
      if (cell.blob().length == 0) {
        staleIn(cell.period()).set(cell.key());
      } else {
        rows.add(new Object[] {cell.period().row(cell.key()), cell.blob()});
      }
    }
    if (!rows.isEmpty()) {
      db.executeAll(cells.get(0).period().span().put, rows);
    }
  }

  /** Removes a day's cells, and returns their keys. {@link #rebuild} must follow. */
  public BitSet remove(LocalDate date) {
    Period day = Span.DAY.around(date);
    BitSet keys;
    try {
      keys = reader.keysIn(List.of(day));
    } catch (Cell.Damaged e) {
      // Removing its day is how a journal is mended. The damaged row may have had any key.
      keys = new BitSet();
      keys.set(0, 1 + (int) db.number("SELECT max(id) FROM keys"));
    }
    staleIn(Span.MONTH.around(date)).or(keys);
    reader.journal.remove(date);
    db.execute(Span.DAY.deleteRange, day.row(0), day.lastRow());
    return keys;
  }

  private BitSet staleIn(Period period) {
    return stale
        .computeIfAbsent(period.span(), span -> new TreeMap<>())
        .computeIfAbsent(period.first(), first -> new BitSet());
  }

  /**
   * Rebuilds the months and years that lost days or were found damaged. If days were removed, the
   * journal must have been merged.
   *
   * @param days all days with data
   */
  public void rebuild(NavigableSet<LocalDate> days) {
    for (Span span : List.of(Span.MONTH, Span.YEAR)) {
      stale
          .getOrDefault(span, Collections.emptyNavigableMap())
          .forEach((first, keys) -> rebuild(span.around(first), keys, days));
    }
  }

  private void rebuild(Period period, BitSet keys, NavigableSet<LocalDate> days) {
    Span span = period.span();
    int[] numbers = keys.stream().toArray();
    new SketchScan(reader, empty, 4 * memory, fault -> fault)
        .run(
            SketchScan.singly(numbers),
            Period.holding(period.within(days), span.shorter()),
            cells -> {
              Sketch union = cells.union();
              byte[] blob = union.isEmpty() ? NO_BLOB : Blobs.encode(union);
              return new Cell(period, numbers[cells.group], blob);
            },
            cell -> {
              long row = period.row(cell.key());
              if (cell.blob().length == 0) {
                db.execute(span.deleteRange, row, row);
              } else {
                db.execute(span.put, row, cell.blob());
              }
            });
    if (span == Span.MONTH) {
      staleIn(Span.YEAR.around(period.first())).or(keys);
    }
  }
}
