package distinctly.store.cells;

import distinctly.core.Sketch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * The journal's rows of one day. Their cells are chained by key, the newest first, so that finding
 * a key's does not search thousands of rows, and a new row costs only its own size.
 */
final class JournalDay {
  @SuppressWarnings("ArrayRecordComponent")
  private record Unread(long id, byte[] bytes) {}

  private final Period day;

  /** Rows are checked only when their day is needed, so that a damaged one fails nothing else. */
  private final List<Unread> unread = new ArrayList<>();

  // By a cell's number, from 1: its row, its place there, and the next cell of its chain or 0.
  private JournalRow[] rows = new JournalRow[1];
  private int[] places = new int[1];
  private int[] next = new int[1];
  private int size;

  /** The first cell of each chain. Keys that agree in their low bits share one. */
  private int[] chains = new int[1];

  JournalDay(Period day) {
    this.day = day;
  }

  /** Takes a row that is newer than all before it. */
  void add(long id, byte[] bytes) {
    unread.add(new Unread(id, bytes));
  }

  void addKeysTo(BitSet keys) {
    index();
    for (int cell = 1; cell <= size; cell++) {
      keys.set(key(cell));
    }
  }

  /** Hands over a key's cells in the rows whose id is above {@code after}. */
  void read(int key, long after, Consumer<Cell> sink) {
    index();
    for (int cell = chains[key & (chains.length - 1)];
        cell != 0 && rows[cell].id > after;
        cell = next[cell]) {
      if (key(cell) == key) {
        sink.accept(rows[cell].cell(places[cell]));
      }
    }
  }

  /** Returns one cell for each key. */
  List<Cell> united(Sketch empty) {
    var keys = new BitSet();
    addKeysTo(keys);
    return Arrays.stream(keys.stream().toArray())
        .parallel()
        .mapToObj(
            key -> {
              List<Cell> cells = new ArrayList<>();
              read(key, 0, cells::add);
              return Cell.united(day, cells, empty);
            })
        .toList();
  }

  private int key(int cell) {
    return rows[cell].key(places[cell]);
  }

  private void index() {
    if (unread.isEmpty()) {
      return;
    }
    List<JournalRow> checked = new ArrayList<>();
    int needed = size + 1;
    for (Unread each : unread) {
      var row = new JournalRow(each.id, day, each.bytes);
      checked.add(row);
      needed += row.size;
    }
    unread.clear();
    if (needed > rows.length) {
      grow(needed + size / 2);
    }
    for (JournalRow row : checked) {
      for (int place = 0; place < row.size; place++) {
        rows[++size] = row;
        places[size] = place;
        link(size);
      }
    }
  }

  private void grow(int length) {
    rows = Arrays.copyOf(rows, length);
    places = Arrays.copyOf(places, length);
    next = new int[length];
    chains = new int[Integer.highestOneBit(length)];
    for (int cell = 1; cell <= size; cell++) {
      link(cell);
    }
  }

  private void link(int cell) {
    int chain = key(cell) & (chains.length - 1);
    next[cell] = chains[chain];
    chains[chain] = cell;
  }
}
