package distinctly.input;

import java.util.ArrayList;
import java.util.List;

/** One of the first rows of a table, decoded so that its layout can be worked out. */
record CsvRow(int start, int end, List<String> cells) {
  private static final int SAMPLE_ROWS = 100;

  /** Splits the first rows that are not blank, stopping early at an unclosed quote. */
  static List<CsvRow> sample(Block head, int at, CsvSyntax syntax) {
    byte[] bytes = head.bytes;
    Column cell = new Column("", 1);
    List<CsvRow> rows = new ArrayList<>();
    while (at < head.length && rows.size() < SAMPLE_ROWS) {
      int start = at;
      int end;
      List<String> cells = new ArrayList<>();
      do {
        int from = syntax.skipSpaces(bytes, at);
        if (bytes[from] == '"') {
          from = CsvSyntax.closingQuote(bytes, from, head.length);
          if (from == CsvSyntax.UNCLOSED) {
            return rows;
          }
        }
        end = Words.find(bytes, from, syntax.separator());
        head.clearScratch();
        cell.set(0, at, end);
        CsvCells.unwrap(head, cell, 0);
        if (cells.size() <= Limits.COLUMNS) {
          cells.add(Values.decode(head.bytes, cell.starts[0], cell.ends[0]));
        }
        at = end + 1;
      } while (bytes[end] == syntax.separator());
      CsvRow row = new CsvRow(start, end, cells);
      if (row.filled() > 0) {
        rows.add(row);
      }
      at = Parser.afterLine(bytes, end);
    }
    return rows;
  }

  int filled() {
    int filled = 0;
    for (String cell : cells) {
      filled += cell.isEmpty() ? 0 : 1;
    }
    return filled;
  }

  /** Returns the number of cells up to the last one that is filled. */
  int used() {
    int used = cells.size();
    while (used > 0 && cells.get(used - 1).isEmpty()) {
      used--;
    }
    return used;
  }

  /** Returns whether this row fits a table of the given width, trailing separators aside. */
  boolean fits(int width) {
    return used() <= width && width <= cells.size();
  }
}
