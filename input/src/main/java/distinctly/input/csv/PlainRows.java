package distinctly.input.csv;

import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import distinctly.input.text.Block;
import distinctly.input.text.Marks;

/** Reads many ordinary rows of a block at once, from the list of their {@link CellEnds}. */
final class PlainRows {
  /** Few enough for the list to stay in a core's fastest cache. */
  private static final int CELLS = 1024;

  private final CsvLayout layout;
  private final int width;
  private final CellEnds ends;
  private Block block = new Block();

  /** The listed end before the next row. */
  private int mark;

  /** The ends in each of the next rows: one for each field, and one more with CRLF. */
  private int stride;

  PlainRows(CsvLayout layout) {
    this.layout = layout;
    this.width = layout.header().names().size();
    this.ends = new CellEnds(CELLS + 8 * width);
  }

  /** Begins a block that has been surveyed. */
  void begin(Block surveyed) {
    block = surveyed;
    mark = ends.count = 0;
  }

  /** Returns how many rows from {@code at} on, up to {@code most}, are certainly sound records. */
  int ordinary(int at, int most) {
    if (Marks.isEnd(layout.syntax().separator())) {
      return 0;
    }
    int[] places = ends.places;
    while (mark < ends.count && places[mark] < at - 1) {
      mark++;
    }
    if (mark + width + 1 >= ends.count || places[mark] != at - 1) {
      ends.list(block, at);
      mark = 0;
    }
    boolean crlf = mark + width < ends.count && block.bytes[places[mark + width]] == '\r';
    stride = crlf ? width + 1 : width;
    int rows = ending(crlf, Math.min(most, (ends.count - 1 - mark) / stride));
    // If these rows have no other line ends, each has as many separators as it should.
    while (rows > 0
        && block.marks.countLineEnds(at, places[mark + rows * stride]) != (crlf ? 2 : 1) * rows) {
      rows /= 2;
    }
    // The file's last record may be a footer.
    return block.last ? Math.max(0, rows - 1) : rows;
  }

  /** Returns how many of the next rows have a line end after their last cell, and are data. */
  private int ending(boolean crlf, int rows) {
    byte[] bytes = block.bytes;
    int[] places = ends.places;
    int size = crlf ? 2 : 1;
    int mask = crlf ? 0xFFFF : 0xFF;
    int lineEnd = crlf ? '\n' << 8 | '\r' : '\n';
    int start = places[mark] + 1;
    for (int row = 0, at = mark + width; row < rows; row++, at += stride) {
      int end = places[at];
      if (((int) Words.get(bytes, end) & mask) != lineEnd || layout.isSuspect(bytes, start, end)) {
        return row;
      }
      start = end + size;
    }
    return rows;
  }

  /** Gives a column's rows {@code [from, to)} the values of a field of the next ordinary rows. */
  void fill(Column column, int from, int to, int field) {
    byte[] bytes = block.bytes;
    int[] places = ends.places;
    for (int row = from, at = mark + field; row < to; row++, at += stride) {
      int start = places[at] + 1;
      int end = places[at + 1];
      byte first = bytes[start];
      if (first == '"' && !ends.doubled) {
        column.set(row, start + 1, end - 1);
      } else {
        column.set(row, start, end);
        if (first <= '"' || bytes[end - 1] <= ' ') {
          CsvCells.clean(block, column, row);
        }
      }
    }
  }

  /** Gives them the whole text of those rows. */
  void fillWhole(Column column, int from, int to) {
    for (int row = from, at = mark; row < to; row++, at += stride) {
      column.set(row, ends.places[at] + 1, ends.places[at + width]);
    }
  }

  /** Moves past ordinary rows, and returns where the next row starts. */
  int skip(int rows) {
    mark += rows * stride;
    return ends.places[mark] + 1;
  }
}
