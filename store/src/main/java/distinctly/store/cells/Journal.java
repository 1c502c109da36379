package distinctly.store.cells;

import distinctly.store.file.Database;
import distinctly.store.file.StoreFile;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The cells that were committed to days, and are not yet merged into the tables of sketches. A
 * commit appends one row for each of its days, which costs the same however large the stored
 * sketches are. A damaged row fails only what needs its day.
 */
public final class Journal {
  /** Bounds what a reader must load, and the memory that it takes to merge the journal. */
  private static final long MOST_WEIGHT = 64 << 20;

  /** What a row weighs besides the memory of its cells. This bounds the number of rows. */
  private static final int ROW_WEIGHT = 4096;

  private final Database db;

  /** The rows by day, once they are needed. */
  private @Nullable NavigableMap<LocalDate, List<byte[]>> loaded;

  private final Map<LocalDate, Index> indexes = new HashMap<>();

  Journal(Database db) {
    this.db = db;
  }

  /**
   * Appends and drains some days' cells, unless the journal would then outweigh its limit or the
   * memory. Returns whether it did.
   */
  boolean append(Additions days, long memory) {
    // The last id is the journal's weight, so nothing has to be added up.
    long weight =
        db.number("SELECT max(id) FROM journal")
            + days.bytes()
            + (long) ROW_WEIGHT * days.days().size();
    if (weight > Math.min(MOST_WEIGHT, memory)) {
      return false;
    }
    forget();
    List<List<Cell>> rows = days.drain();
    long id = weight - rows.size();
    for (List<Cell> cells : rows) {
      long day = cells.get(0).period().first().toEpochDay();
      db.execute("INSERT INTO journal VALUES (?, ?, ?)", ++id, day, JournalRow.pack(cells));
    }
    return true;
  }

  /** Hands over every cell, and empties the journal. It holds one row in memory at a time. */
  void drain(Consumer<Cell> sink) {
    forget();
    forEachRow(
        (day, bytes) -> {
          var row = new JournalRow(Span.DAY.around(day), bytes);
          for (int place = 0; place < row.size; place++) {
            sink.accept(row.cell(place));
          }
        });
    db.execute("DELETE FROM journal");
  }

  private void forget() {
    loaded = null;
    indexes.clear();
  }

  void remove(LocalDate day) {
    if (rows().remove(day) != null) {
      indexes.remove(day);
      db.execute("DELETE FROM journal WHERE day = ?", day.toEpochDay());
    }
  }

  /** Returns the days that have cells here. */
  public NavigableSet<LocalDate> days() {
    return rows().navigableKeySet();
  }

  /** Returns the keys that have cells on a period's days. */
  public BitSet keysIn(Period period) {
    var keys = new BitSet();
    for (Index day : indexesOf(period)) {
      day.addKeysTo(keys);
    }
    return keys;
  }

  /** Hands over the cells that some keys have on a period's days, with the places of their keys. */
  public void read(Period period, int[] keys, ObjIntConsumer<Cell> sink) {
    for (Index day : indexesOf(period)) {
      day.read(keys, sink);
    }
  }

  private List<Index> indexesOf(Period period) {
    List<Index> found = new ArrayList<>();
    for (var rows : rows().subMap(period.first(), true, period.last(), true).entrySet()) {
      found.add(indexes.computeIfAbsent(rows.getKey(), day -> new Index(day, rows.getValue())));
    }
    return found;
  }

  private NavigableMap<LocalDate, List<byte[]>> rows() {
    if (loaded == null) {
      NavigableMap<LocalDate, List<byte[]>> rows = new TreeMap<>();
      forEachRow((day, row) -> rows.computeIfAbsent(day, unused -> new ArrayList<>()).add(row));
      loaded = rows;
    }
    return loaded;
  }

  private void forEachRow(BiConsumer<LocalDate, byte[]> sink) {
    if (StoreFile.hasJournal(db)) {
      db.query(
          "SELECT day, cells FROM journal",
          row -> sink.accept(LocalDate.ofEpochDay(row.getInt(1)), Database.blob(row, 2)));
    }
  }

  /** One day's cells by key, so that finding a key's does not search thousands of rows. */
  private static final class Index {
    /** In order, each cell's key above its number. */
    private final long[] entries;

    /** By a cell's number, its row and its place there. */
    private final JournalRow[] rows;

    private final int[] places;

    Index(LocalDate day, List<byte[]> stored) {
      List<JournalRow> checked = new ArrayList<>();
      int size = 0;
      for (byte[] bytes : stored) {
        var row = new JournalRow(Span.DAY.around(day), bytes);
        checked.add(row);
        size += row.size;
      }
      entries = new long[size];
      rows = new JournalRow[size];
      places = new int[size];
      int cell = 0;
      for (JournalRow row : checked) {
        for (int place = 0; place < row.size; place++, cell++) {
          entries[cell] = (long) row.key(place) << Integer.SIZE | cell;
          rows[cell] = row;
          places[cell] = place;
        }
      }
      Arrays.sort(entries);
    }

    void addKeysTo(BitSet keys) {
      for (long entry : entries) {
        keys.set((int) (entry >> Integer.SIZE));
      }
    }

    void read(int[] keys, ObjIntConsumer<Cell> sink) {
      for (int place = 0; place < keys.length; place++) {
        int at = Arrays.binarySearch(entries, (long) keys[place] << Integer.SIZE);
        for (at = at < 0 ? ~at : at;
            at < entries.length && entries[at] >> Integer.SIZE == keys[place];
            at++) {
          int cell = (int) entries[at];
          sink.accept(rows[cell].cell(places[cell]), place);
        }
      }
    }
  }
}
