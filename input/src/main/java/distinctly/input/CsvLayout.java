package distinctly.input;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * How a table is laid out, worked out from its first rows.
 *
 * @param headerLine the header as the file spells it; empty if there is none
 * @param dataStart where the first record starts
 */
@SuppressWarnings("ArrayRecordComponent")
record CsvLayout(CsvSyntax syntax, Header header, byte[] headerLine, int dataStart) {
  static final String SEPARATORS = "\t;,|";

  /** Takes a file's first whole lines. */
  static CsvLayout of(byte[] text, ReadOptions options, Selection selection, Consumer<String> notes)
      throws IOException {
    if (text.length == 0) {
      throw new IOException(Limits.TOO_LONG);
    }
    Block head = Block.of(text);
    int start = 0;
    String separators = SEPARATORS;
    int firstEnd = Words.lineEnd(head.bytes, 0);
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
    CsvReading table = bestReading(head, start, separators, options.header, names);
    if (table.width > Limits.COLUMNS) {
      throw new IOException(Limits.TOO_WIDE);
    } else if (!options.header) {
      Header numbered = new Header(Collections.nCopies(table.width, ""));
      return new CsvLayout(table.syntax, numbered, new byte[0], start);
    }
    CsvRow row = table.top;
    String shown = Values.quote(head.bytes, row.start(), row.end());
    if (table.rowsAbove > 0) {
      notes.accept("skipped " + Tally.count(table.rowsAbove, "row") + " above the header " + shown);
    }
    // Whoever reads every column is shown the names anyway.
    if (names.isEmpty() && !table.evidentHeader && (!selection.all() || row.startsWithDigit())) {
      notes.accept("took " + shown + " as the header; pass --no-header if it is data");
    }
    return new CsvLayout(
        table.syntax,
        new Header(row.cells().subList(0, table.width)),
        Arrays.copyOfRange(head.bytes, row.start(), row.end()),
        afterRule(head, Parser.afterLine(head.bytes, row.end())));
  }

  private static CsvReading bestReading(
      Block head, int start, String separators, boolean hasHeader, List<String> names)
      throws IOException {
    CsvReading best = null;
    CsvReading rival = null;
    for (int i = 0; i < separators.length(); i++) {
      CsvReading reading = CsvReading.of(head, start, separators.charAt(i), hasHeader, names);
      if (reading != null && (best == null || reading.advantageOver(best) > 0)) {
        best = reading;
        rival = null;
      } else if (reading != null && best != null && reading.rivals(best)) {
        rival = reading;
      }
    }
    if (best == null) {
      throw new IOException("there is no header; is a quote in the first row unclosed?");
    } else if (rival != null) {
      throw new IOException(
          String.format(
              "the rows can be split at '%c' or at '%c'; say which with --delimiter",
              best.syntax.separator(), rival.syntax.separator()));
    }
    return best;
  }

  /** Skips the dashes that underline a header. */
  private static int afterRule(Block head, int at) {
    if (at >= head.length) {
      return at;
    }
    int end = Words.lineEnd(head.bytes, at);
    return CsvRow.isDecoration(head.bytes, at, end) ? Parser.afterLine(head.bytes, end) : at;
  }

  /** Returns whether a row has the header's names in another order, as a joined file may. */
  boolean isReordered(byte[] bytes, int start, int end) {
    if (end - start != headerLine.length
        || Values.isDigit(bytes[start])
        || !startsLikeAName(bytes, start)) {
      return false;
    }
    List<CsvRow> rows = CsvRow.sample(Block.of(Arrays.copyOfRange(bytes, start, end)), 0, syntax);
    List<String> cells = rows.isEmpty() ? List.of() : rows.get(0).cells();
    return cells.containsAll(header.names())
        && Collections.indexOfSubList(cells, header.names()) != 0;
  }

  /** A quick test that nearly all data fails: the first cell is also in the header line. */
  private boolean startsLikeAName(byte[] bytes, int start) {
    int length = Words.find(bytes, start, syntax.separator()) - start;
    for (int at = 0; at + length <= headerLine.length && length > 0; at++) {
      if (headerLine[at] == bytes[start]
          && Arrays.equals(headerLine, at, at + length, bytes, start, start + length)) {
        return true;
      }
    }
    return false;
  }
}
