package distinctly.input;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a table is laid out, worked out from its first rows.
 *
 * @param headerLine the header as the file spells it; empty if there is none
 * @param dataStart where the first record starts
 */
@SuppressWarnings("ArrayRecordComponent")
record CsvLayout(CsvSyntax syntax, Header header, byte[] headerLine, int dataStart) {
  /** In order of preference: a tab is the least likely to be there by chance. */
  static final String SEPARATORS = "\t;,|";

  private static final int MAX_ROWS_ABOVE_HEADER = 40;

  /** Returns the layout, or null if the text has no rows. */
  static @Nullable CsvLayout of(
      byte[] text, ReadOptions options, Selection selection, Consumer<String> notes) {
    Block head = Block.of(text);
    int start = 0;
    String separators = SEPARATORS;
    int firstEnd = text.length == 0 ? 0 : Words.lineEnd(head.bytes, 0);
    String first = new String(text, 0, Math.min(firstEnd, 16), StandardCharsets.ISO_8859_1);
    first = first.replace("\"", "");
    if (first.length() > 4 && first.regionMatches(true, 0, "sep=", 0, 4) && first.charAt(4) < 128) {
      separators = first.substring(4, 5);
      start = Parser.afterLine(head.bytes, firstEnd);
    }
    if (options.delimiter != null) {
      separators = options.delimiter.toString();
    }
    List<String> names = new ArrayList<>();
    for (String name : selection.names()) {
      if (!name.equals(Selection.RECORD) && Header.number(name) == 0) {
        names.add(name);
      }
    }
    Reading best = null;
    for (int i = 0; i < separators.length(); i++) {
      Reading reading = Reading.of(head, start, separators.charAt(i), options.header, names);
      if (reading != null && (best == null || reading.score > best.score)) {
        best = reading;
      }
    }
    return best == null ? null : best.layout(head, start, options.header, names.isEmpty(), notes);
  }

  /**
   * The first rows as one separator splits them.
   *
   * @param rows the rows that are not blank
   * @param top the header's place among them
   */
  private record Reading(CsvSyntax syntax, List<CsvRow> rows, int top, int width, long score) {
    static @Nullable Reading of(
        Block head, int start, char separator, boolean hasHeader, List<String> names) {
      CsvSyntax syntax = new CsvSyntax((byte) separator);
      List<CsvRow> rows = CsvRow.sample(head, start, syntax);
      if (rows.isEmpty()) {
        return null;
      }
      int top = hasHeader ? likelyHeader(rows) : 0;
      int named = hasHeader && !names.isEmpty() ? headerWith(names, rows, top) : -1;
      top = named >= 0 ? named : top;

      // Cells that have data but no name, as under a header that ends in a separator, are columns.
      int width = hasHeader ? rows.get(top).used() : 1;
      int span = hasHeader ? rows.get(top).cells().size() : usualWidth(rows);
      for (CsvRow row : rows.subList(top, rows.size())) {
        width = row.used() <= span ? Math.max(width, row.used()) : width;
      }
      if (!hasHeader && width < span - 1) {
        width = span;
      }
      int fitting = 0;
      for (CsvRow row : rows.subList(top, rows.size())) {
        fitting += row.fits(width) ? 1 : 0;
      }
      // Any text is a table of one column, so a wider reading wins if most rows support it.
      boolean split =
          span > 1
              && 2 * fitting > rows.size() - top
              && (fitting > 1 || top == 0 || top == rows.size() - 1);
      long score = named >= 0 ? 1 : 0;
      score = 2 * score + (split ? 1 : 0);
      score = 1000 * score + fitting;
      score = 100_000 * score + width;
      return new Reading(syntax, rows, top, width, score);
    }

    /** Passes over titles and export details: rows that are narrower or emptier than the data. */
    private static int likelyHeader(List<CsvRow> rows) {
      int width = usualWidth(rows);
      int fullest = 0;
      for (CsvRow row : rows) {
        fullest = row.cells().size() == width ? Math.max(fullest, row.filled()) : fullest;
      }
      for (int i = 0; i < Math.min(rows.size() - 1, MAX_ROWS_ABOVE_HEADER); i++) {
        CsvRow row = rows.get(i);
        String first = row.cells().get(0);
        boolean comment = first.startsWith("# ") || first.endsWith(":");
        boolean index = first.isEmpty() && row.filled() == fullest - 1;
        if (row.filled() >= fullest
            ? !comment || width > 2
            : !comment && (index || (2 * row.filled() > fullest && !isFollowedByGap(rows, i)))) {
          return i;
        }
      }
      return 0;
    }

    /** Returns whether a blank row comes before the next row that is fuller than this one. */
    private static boolean isFollowedByGap(List<CsvRow> rows, int index) {
      for (int i = index + 1; i < rows.size(); i++) {
        if (rows.get(i).filled() > rows.get(index).filled()) {
          // Only a line end lies between neighbours, so a longer stretch than the next is a gap.
          int usual = i + 1 < rows.size() ? rows.get(i + 1).start() - rows.get(i).end() : 2;
          return rows.get(i).start() - rows.get(i - 1).end() > usual;
        }
      }
      return false;
    }

    private static int usualWidth(List<CsvRow> rows) {
      Map<Integer, Integer> counts = new HashMap<>();
      int usual = 0;
      for (CsvRow row : rows) {
        int width = row.cells().size();
        // Ties go to the later rows, which are data rather than titles.
        if (counts.merge(width, 1, Integer::sum) >= counts.getOrDefault(usual, 0)) {
          usual = width;
        }
      }
      return usual;
    }

    /** Returns the row that has all the names, trying the likely one first, or -1. */
    private static int headerWith(List<String> names, List<CsvRow> rows, int likely) {
      for (int i = -1; i < Math.min(rows.size(), MAX_ROWS_ABOVE_HEADER); i++) {
        Header header = new Header(rows.get(i < 0 ? likely : i).cells());
        if (names.stream().noneMatch(name -> header.matches(name).isEmpty())) {
          return i < 0 ? likely : i;
        }
      }
      return -1;
    }

    CsvLayout layout(
        Block head, int start, boolean hasHeader, boolean byNumber, Consumer<String> notes) {
      if (!hasHeader) {
        return new CsvLayout(
            syntax, new Header(Collections.nCopies(width, "")), new byte[0], start);
      }
      CsvRow row = rows.get(top);
      String shown = Values.quote(head.bytes, row.start(), row.end());
      if (top > 0) {
        notes.accept("skipped " + Tally.count(top, "row") + " above the header " + shown);
      }
      if (byNumber
          && row.cells().stream().anyMatch(c -> !c.isEmpty() && Values.isDigit(c.charAt(0)))) {
        notes.accept("took " + shown + " as the header; pass --no-header if it is data");
      }
      return new CsvLayout(
          syntax,
          new Header(row.cells().subList(0, width)),
          Arrays.copyOfRange(head.bytes, row.start(), row.end()),
          Parser.afterLine(head.bytes, row.end()));
    }
  }
}
