package distinctly.store.cells;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Cells that wait in memory to be added to days. A key may have several on one day. */
public final class Additions {
  /** The memory that a cell takes besides its bytes. */
  private static final int BYTES_PER_CELL = 56;

  private final Map<LocalDate, List<Cell>> byDay = new HashMap<>();
  private long bytes;

  /** Adds a coded sketch. */
  public void add(LocalDate day, int key, byte[] blob) {
    List<Cell> cells = byDay.computeIfAbsent(day, unused -> new ArrayList<>());
    cells.add(new Cell(cells.isEmpty() ? Span.DAY.around(day) : cells.get(0).period(), key, blob));
    bytes += BYTES_PER_CELL + blob.length;
  }

  /** Returns about how much memory the cells take. */
  public long bytes() {
    return bytes;
  }

  /** Returns each day's cells. The caller may replace cells in the lists. */
  public NavigableMap<LocalDate, List<Cell>> days() {
    return new TreeMap<>(byDay);
  }

  /** Returns and forgets each day's cells, in the order of the days. */
  List<List<Cell>> drain() {
    List<List<Cell>> days = List.copyOf(days().values());
    byDay.clear();
    bytes = 0;
    return days;
  }
}
