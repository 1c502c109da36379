package distinctly.store;

import distinctly.core.Sketch;
import distinctly.store.cells.Cell;
import distinctly.store.cells.CellReader;
import distinctly.store.cells.Period;
import distinctly.store.cells.Span;
import distinctly.store.days.Grouping;
import distinctly.store.file.Database;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

/** Lists all that a store holds, to export, merge or describe it. */
final class Contents {
  /** SQLite sorts a day that is too large for its cache on disk. */
  private static final String DAY_IN_ORDER =
      "SELECT present.value, sketch IS NOT NULL, sketch FROM json_each(?) AS present"
          + " LEFT JOIN daily ON daily.id = ? + present.value"
          + " LEFT JOIN keys ON keys.id = present.value"
          + " LEFT JOIN groupings ON groupings.id = grouping"
          + " ORDER BY json_array_length(columns), columns, keys.value";

  private Contents() {}

  /** Visits every key's sketch of every day, by day and then by key. */
  static void forEach(Catalog catalog, KeyNumbers keys, Sketch empty, Snapshot.Visitor visitor) {
    CellReader cells = catalog.cells;
    try {
      // The list of days is not asked, so that damage to it hides no sketch.
      var days = new TreeSet<>(cells.journal.days());
      cells.periodsInTable(Span.DAY).forEach(day -> days.add(day.first()));
      for (Period day : Period.holding(days, Span.DAY)) {
        catalog.db.query(
            DAY_IN_ORDER,
            row -> {
              int key = row.getInt(1);
              Sketch ids = empty.copy();
              if (row.getBoolean(2)) {
                new Cell(day, key, Database.blob(row, 3)).addTo(ids);
              }
              cells.journal.read(day, new int[] {key}, (cell, place) -> cell.addTo(ids));
              visitor.visit(day.first(), keys.get(key), ids);
            },
            Arrays.toString(cells.keysIn(List.of(day)).stream().toArray()),
            day.row(0));
      }
    } catch (Cell.Damaged e) {
      throw keys.explain(e);
    }
  }

  static List<Snapshot.Holding> holdings(Catalog catalog) {
    List<Snapshot.Holding> holdings = new ArrayList<>();
    for (Grouping grouping : catalog.groupings) {
      holdings.add(
          new Snapshot.Holding(
              grouping.columns(),
              catalog.db.number("SELECT count(*) FROM keys WHERE grouping = ?", grouping.id()),
              new TreeSet<>(grouping.days()),
              new TreeSet<>(grouping.partialDays()),
              new TreeSet<>(grouping.populationDays())));
    }
    return holdings;
  }
}
