package distinctly.store.cells;

import distinctly.core.Sketch;
import distinctly.store.file.Database;
import distinctly.store.file.StoreFile;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/**
 * The cells that were committed to days, and are not yet merged into the tables of sketches. A
 * commit appends one row for each of its days, which costs the same however large the stored
 * sketches are. A damaged row fails only what needs its day.
 *
 * <p>The last row's id holds the journal's weight, so nothing has to be added up. Above that it
 * holds the <i>edition</i>, which stays the same only while the store gains nothing but rows here
 * and new keys. So a reader can tell whether what it has read still holds.
 */
public final class Journal {
  /** Bounds what a reader must load, and the memory that it takes to merge the journal. */
  private static final long MOST_WEIGHT = 64 << 20;

  /** What a row weighs besides the memory of its cells. This bounds the number of rows. */
  private static final int ROW_WEIGHT = 4096;

  /** What one edition adds to an id. */
  private static final long EDITION = 2 * MOST_WEIGHT;

  private static final long FIRST_EDITIONS = 1L << 35;

  private final Database db;
  private final NavigableMap<LocalDate, JournalDay> byDay = new TreeMap<>();

  /** The id of the last row in {@link #byDay}, and whether the table may have later ones. */
  private long loaded;

  private boolean behind = true;

  /** Takes a row of the table. */
  private interface RowSink {
    void accept(long id, LocalDate day, byte[] cells);
  }

  Journal(Database db) {
    this.db = db;
  }

  /** Returns the id of the last row, or 0 if there is none. */
  public long lastId() {
    return db.number("SELECT max(id) FROM journal");
  }

  /**
   * Is told of a new transaction, in which the {@link #lastId} has gone from one to another.
   * Returns whether all that was read of the store before still holds.
   */
  public boolean continues(long before, long now) {
    behind = true;
    return before != 0 && now != 0 && before / EDITION == now / EDITION;
  }

  /** Tells readers that more of the store has changed than the journal and its keys. */
  public void newEdition() {
    forget();
    db.execute("UPDATE journal SET id = id + ? WHERE id = ?", EDITION, lastId());
  }

  /**
   * Appends and drains some days' cells, unless the journal would then outweigh a fraction of its
   * limit or of the memory. Returns whether it did.
   */
  boolean append(Additions days, long memory, double fill) {
    long last = lastId();
    long weight = days.bytes() + (long) ROW_WEIGHT * days.days().size();
    if (last % EDITION + weight > fill * Math.min(MOST_WEIGHT, memory)) {
      return false;
    }
    behind = true;
    // An empty journal does not show its last edition, so a new one starts at random.
    last = last == 0 ? EDITION * ThreadLocalRandom.current().nextLong(FIRST_EDITIONS) : last;
    List<List<Cell>> rows = days.drain();
    long id = last + weight - rows.size();
    for (List<Cell> cells : rows) {
      long day = cells.get(0).period().first().toEpochDay();
      db.execute("INSERT INTO journal VALUES (?, ?, ?)", ++id, day, JournalRow.pack(cells));
    }
    return true;
  }

  /**
   * Hands over all ids in few cells, and empties the journal. It unites each key's cells of a day
   * in as many rows as take about so many bytes.
   */
  void drain(Sketch empty, long memory, Consumer<Cell> sink) {
    forget();
    long[] held = {0};
    Runnable handOver =
        () -> {
          byDay.values().forEach(day -> day.united(empty).forEach(sink));
          byDay.clear();
          held[0] = 0;
        };
    forEachRow(
        (id, day, bytes) -> {
          load(id, day, bytes);
          held[0] += bytes.length;
          if (held[0] > memory) {
            handOver.run();
          }
        });
    handOver.run();
    forget();
    db.execute("DELETE FROM journal");
  }

  private void load(long id, LocalDate day, byte[] bytes) {
    byDay.computeIfAbsent(day, date -> new JournalDay(Span.DAY.around(date))).add(id, bytes);
    loaded = id;
  }

  private void forget() {
    byDay.clear();
    loaded = 0;
    behind = true;
  }

  void remove(LocalDate day) {
    if (rows().remove(day) != null) {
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
    for (JournalDay day : daysOf(period)) {
      day.addKeysTo(keys);
    }
    return keys;
  }

  /** Hands over the cells that some keys have on a period's days, with the places of their keys. */
  public void read(Period period, int[] keys, ObjIntConsumer<Cell> sink) {
    for (JournalDay day : daysOf(period)) {
      for (int i = 0; i < keys.length; i++) {
        int place = i;
        day.read(keys[place], 0, cell -> sink.accept(cell, place));
      }
    }
  }

  /**
   * Hands over the cells that a key has in some periods, in the rows whose id is above {@code
   * after}. Returns the last row's id.
   */
  long readAfter(long after, List<Period> periods, int key, Consumer<Cell> sink) {
    if (!rows().isEmpty() && after < loaded) {
      for (Period period : periods) {
        for (JournalDay day : daysOf(period)) {
          day.read(key, after, sink);
        }
      }
    }
    return loaded;
  }

  private Collection<JournalDay> daysOf(Period period) {
    return rows().subMap(period.first(), true, period.last(), true).values();
  }

  private NavigableMap<LocalDate, JournalDay> rows() {
    if (behind && (loaded > 0 || StoreFile.hasJournal(db))) {
      forEachRow(this::load);
    }
    behind = false;
    return byDay;
  }

  /** Goes through the rows that are not loaded. */
  private void forEachRow(RowSink sink) {
    db.query(
        "SELECT id, day, cells FROM journal WHERE id > ? ORDER BY id",
        row ->
            sink.accept(row.getLong(1), LocalDate.ofEpochDay(row.getInt(2)), Database.blob(row, 3)),
        loaded);
  }
}
