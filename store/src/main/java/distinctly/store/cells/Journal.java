package distinctly.store.cells;

import distinctly.store.file.Database;
import distinctly.store.file.StoreFile;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The cells that were committed to days, and are not yet merged into the tables of sketches. A
 * commit appends one row for each of its days, which costs the same however large the stored
 * sketches are. docs/store.md specifies the rows.
 */
public final class Journal {
  /** Bounds what a reader must load, and the memory that it takes to merge the journal. */
  private static final long MOST_WEIGHT = 64 << 20;

  /** What a row weighs besides its cells. This bounds the rows that a reader must search. */
  private static final int ROW_WEIGHT = 4096;

  private final Database db;

  /** The rows by day, once they are needed. */
  private @Nullable NavigableMap<LocalDate, List<Row>> loaded;

  public Journal(Database db) {
    this.db = db;
  }

  /**
   * Appends and drains some days' cells, unless the journal would then outweigh its limit or the
   * memory. Returns whether it did.
   */
  boolean append(Additions days, long memory) {
    // A row's id is the weight of the journal up to it, so nothing has to be added up.
    long weight = db.number("SELECT max(id) FROM journal");
    long added = days.bytes() + (long) ROW_WEIGHT * days.days().size();
    if (weight + added > Math.min(MOST_WEIGHT, memory)) {
      return false;
    }
    loaded = null;
    for (List<Cell> cells : days.drain()) {
      Row row = Row.of(cells);
      weight += row.weight();
      long day = row.day.first().toEpochDay();
      db.execute("INSERT INTO journal VALUES (?, ?, ?)", weight, day, row.bytes);
    }
    return true;
  }

  /** Hands over every cell, and empties the journal. It holds one row in memory at a time. */
  void drain(Consumer<Cell> sink) {
    loaded = null;
    forEachRow(
        row -> {
          for (int i = 0; i < row.size; i++) {
            sink.accept(row.cell(i));
          }
        });
    db.execute("DELETE FROM journal");
  }

  void remove(LocalDate day) {
    loaded = null;
    db.execute("DELETE FROM journal WHERE day = ?", day.toEpochDay());
  }

  /** Returns the days that have cells here. */
  public NavigableSet<LocalDate> days() {
    return rows().navigableKeySet();
  }

  /** Returns the keys that have cells on a period's days. */
  public BitSet keysIn(Period period) {
    var keys = new BitSet();
    for (Row row : rowsIn(period)) {
      for (int i = 0; i < row.size; i++) {
        keys.set(row.key(i));
      }
    }
    return keys;
  }

  /** Hands over the cells that some ascending keys have on a period's days, with their places. */
  public void read(Period period, int[] keys, ObjIntConsumer<Cell> sink) {
    for (Row row : keys.length == 0 ? List.<Row>of() : rowsIn(period)) {
      for (int i = row.find(keys[0]); i < row.size && row.key(i) <= keys[keys.length - 1]; i++) {
        int place = Arrays.binarySearch(keys, row.key(i));
        if (place >= 0) {
          sink.accept(row.cell(i), place);
        }
      }
    }
  }

  private List<Row> rowsIn(Period period) {
    List<Row> found = new ArrayList<>();
    for (List<Row> ofDay : rows().subMap(period.first(), true, period.last(), true).values()) {
      found.addAll(ofDay);
    }
    return found;
  }

  private NavigableMap<LocalDate, List<Row>> rows() {
    if (loaded == null) {
      NavigableMap<LocalDate, List<Row>> rows = new TreeMap<>();
      forEachRow(row -> rows.computeIfAbsent(row.day.first(), day -> new ArrayList<>()).add(row));
      loaded = rows;
    }
    return loaded;
  }

  private void forEachRow(Consumer<Row> sink) {
    if (StoreFile.hasJournal(db)) {
      db.query(
          "SELECT day, cells FROM journal",
          row -> sink.accept(Row.read(LocalDate.ofEpochDay(row.getInt(1)), Database.blob(row, 2))));
    }
  }

  /** One day's cells of one commit, packed in the order of their keys. */
  private static final class Row {
    /** The checksum, and the number of cells. */
    private static final int HEADER = 2 * Integer.BYTES;

    /** A cell's key, and where its sketch ends. */
    private static final int ENTRY = 2 * Integer.BYTES;

    final Period day;
    final byte[] bytes;
    final int size;
    private final ByteBuffer numbers;

    private Row(Period day, byte[] bytes) {
      this.day = day;
      this.bytes = bytes;
      numbers = ByteBuffer.wrap(bytes);
      size = numbers.getInt(Integer.BYTES);
    }

    static Row of(List<Cell> cells) {
      cells.sort(Cell::byKey);
      int start = HEADER + ENTRY * cells.size();
      byte[] bytes = new byte[start + cells.stream().mapToInt(cell -> cell.blob().length).sum()];
      ByteBuffer out = ByteBuffer.wrap(bytes).putInt(0).putInt(cells.size());
      for (Cell cell : cells) {
        System.arraycopy(cell.blob(), 0, bytes, start, cell.blob().length);
        start += cell.blob().length;
        out.putInt(cell.key()).putInt(start);
      }
      Period day = cells.get(0).period();
      out.putInt(0, checksum(day, bytes));
      return new Row(day, bytes);
    }

    static Row read(LocalDate date, byte[] bytes) {
      Period day = Span.DAY.around(date);
      if (bytes.length < HEADER || ByteBuffer.wrap(bytes).getInt() != checksum(day, bytes)) {
        throw new Cell.Damaged(day, Cell.Damaged.UNKNOWN_KEY, "its checksum does not match");
      }
      return new Row(day, bytes);
    }

    private static int checksum(Period day, byte[] bytes) {
      var crc = new CRC32();
      crc.update(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
      return (int) (crc.getValue() ^ day.first().toEpochDay());
    }

    long weight() {
      return ROW_WEIGHT + bytes.length + (long) (Additions.BYTES_PER_CELL - ENTRY) * size;
    }

    int key(int place) {
      return numbers.getInt(HEADER + ENTRY * place);
    }

    /** Returns the place of the first cell whose key is at least this. */
    int find(int key) {
      int low = 0;
      for (int high = size; low < high; ) {
        int middle = (low + high) >>> 1;
        if (key(middle) < key) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    Cell cell(int place) {
      int start = place == 0 ? HEADER + ENTRY * size : end(place - 1);
      return new Cell(day, key(place), Arrays.copyOfRange(bytes, start, end(place)));
    }

    private int end(int place) {
      return numbers.getInt(HEADER + ENTRY * place + Integer.BYTES);
    }
  }
}
