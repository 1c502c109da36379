package distinctly.input;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a table goes on after a blank row, or another of the same width begins.
 *
 * @param rows the table's first rows; empty if a blank row means nothing in it
 */
record CsvGaps(CsvSyntax syntax, Header header, List<CsvRow> rows) {
  /** Enough for a title, a header and some values. */
  private static final int LINES_AHEAD = 8;

  private static final List<String> MISSING =
      List.of("na", "n/a", "nan", "null", "none", "nil", "unknown", "missing");

  /** Returns a message if a second header follows the blank row that ends before {@code at}. */
  @Nullable String secondTable(Block block, int at, Consumer<String> notes) {
    if (rows.isEmpty() || at >= block.length || isPlainlyData(block.bytes, at)) {
      return null;
    }
    int end = at;
    for (int i = 0; i < LINES_AHEAD && end < block.length; i++) {
      end = Parser.afterLine(block.bytes, Words.lineEnd(block.bytes, end));
    }
    Block ahead = Block.of(Arrays.copyOfRange(block.bytes, at, Math.min(end, block.length)));
    List<CsvRow> next = CsvRow.sample(ahead, 0, syntax);
    int width = header.names().size();
    // A title is passed over, but not a row of data that has gaps.
    int top = width > 1 && next.size() > 1 && next.get(0).used() == 1 ? 1 : 0;
    if (next.isEmpty() || !isNames(next.get(top))) {
      return null;
    }
    CsvRow row = next.get(top);
    String shown = Values.quote(ahead.bytes, row.start(), row.end());
    boolean numbers = false;
    for (int place = 0; place < width; place++) {
      if (namesColumn(row.cell(place), place, next.subList(top + 1, next.size()))) {
        return shown
            + " after this blank row looks like the header of a second table; give each table a"
            + " file of its own or, if it is data, remove the blank row";
      }
      numbers |= allCoded(rows, place, true);
    }
    if (!numbers && width > 1) {
      notes.accept(
          "took " + shown + " after a blank row as data; split the file if it is a header");
    }
    return null;
  }

  /** A quick test: a line is blank, has a number, or has digits wherever the first row has. */
  private boolean isPlainlyData(byte[] bytes, int at) {
    boolean blank = true;
    int expected = 0;
    int found = 0;
    int place = 0;
    do {
      int end = Words.find(bytes, at, syntax.separator());
      int digit = at;
      while (digit < end && !Values.isDigit(bytes[digit])) {
        digit++;
      }
      if (digit == at && at < end) {
        return true;
      } else if (CsvSample.hasDigit(rows.get(0).cell(place++))) {
        expected++;
        found += digit < end ? 1 : 0;
      }
      blank &= end == at;
      at = end + 1;
    } while (bytes[at - 1] == syntax.separator());
    return blank || (found > 0 && found == expected);
  }

  private boolean isNames(CsvRow row) {
    int width = header.names().size();
    return row.used() == width
        && row.filled() >= width - 1
        && !row.hasNumber()
        && !row.cells().subList(0, width).equals(header.names());
  }

  /** A name is the one above, or a word where the values before or after it are not. */
  private boolean namesColumn(String cell, int place, List<CsvRow> below) {
    String name = Header.fold(cell);
    if (name.isEmpty() || !Character.isLetter(name.charAt(0)) || MISSING.contains(name)) {
      return false;
    }
    return name.equals(Header.fold(header.names().get(place)))
        || (!isCoded(name)
            && (allCoded(rows, place, true)
                || (allCoded(rows, place, false) && allCoded(below, place, true))));
  }

  /** Returns whether a column has values before the next gap, and all are coded, or none is. */
  private static boolean allCoded(List<CsvRow> rows, int place, boolean coded) {
    boolean any = false;
    for (int i = 0; i < rows.size() && (i == 0 || rows.get(i).blanksAbove() == 0); i++) {
      String cell = rows.get(i).cell(place);
      if (!cell.isEmpty() && !MISSING.contains(Header.fold(cell))) {
        if (isCoded(cell) != coded) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  private static boolean isCoded(String cell) {
    return CsvSample.hasDigit(cell) || cell.contains("@") || cell.startsWith("/");
  }
}
