package distinctly.input.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.Wording;
import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.options.Quoting;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.Header;
import distinctly.input.record.WantedColumns;
import distinctly.input.text.Block;
import distinctly.input.text.Parser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a table is laid out, worked out once from its first rows.
 *
 * @param firstRows the rows from the header down to the first blank one, by which a second table is
 *     told from data; null if none is to be looked for
 * @param headerLine the header as the file spells it; empty if there is none
 * @param dataStart where the first record starts, once the text has the standard quoting
 */
@SuppressWarnings("ArrayRecordComponent")
record CsvLayout(
    CsvSyntax syntax,
    CsvQuotes quotes,
    @Nullable List<CsvRow> firstRows,
    Header header,
    byte[] headerLine,
    int dataStart) {
  /** Takes a file's first whole lines. */
  static CsvLayout of(
      String file, byte[] text, ReadOptions options, WantedColumns wanted, Consumer<String> notes)
      throws IOException {
    if (text.length == 0) {
      throw new IOException(Limits.TOO_LONG);
    }
    Block head = Block.of(text);
    int firstEnd = Words.lineEnd(head.bytes, 0);
    String first = new String(text, 0, Math.min(firstEnd, 16), ISO_8859_1).replace("\"", "");
    boolean declared =
        first.length() > 4 && first.regionMatches(true, 0, "sep=", 0, 4) && first.charAt(4) < 128;
    int start = declared ? Parser.afterLine(head.bytes, firstEnd) : 0;
    String separators = declared ? first.substring(4, 5) : CsvFormat.SEPARATORS;
    separators = Objects.toString(options.delimiter(), separators);
    start = options.headerRow() == null ? start : head.lineStart(options.headerRow());
    List<String> names = headerNames(wanted);

    List<CsvReading> best = bestReadings(head, start, separators, options, names);
    CsvQuotes quotes = CsvQuotes.of(file, head, best, separators, options);
    if (quotes.quoting() != Quoting.STANDARD) {
      head = Block.of(new CsvStream(new ByteArrayInputStream(text), quotes, null).readAllBytes());
      String chosen = Character.toString(quotes.separator());
      start = options.headerRow() == null ? start : head.lineStart(options.headerRow());
      best = bestReadings(head, start, chosen, options, names);
      if (options.quoting() == null) {
        notes.accept(quotes.note());
      }
    }
    CsvReading table = checked(best, separators);
    if (!options.header()) {
      Header unnamed = new Header(Collections.nCopies(table.width, ""));
      return new CsvLayout(table.syntax, quotes, null, unnamed, new byte[0], start);
    }

    CsvRow row = table.top;
    String shown = Values.quote(head.bytes, row.start(), row.end());
    if (table.rowsAbove > 0) {
      notes.accept(
          "skipped " + Wording.count(table.rowsAbove, "row") + " above the header " + shown);
    }
    // Whoever reads every column is shown the names anyway.
    boolean unseen =
        names.isEmpty() && options.headerRow() == null && (!wanted.all() || row.startsWithDigit());
    if (unseen && !table.sample.labelsNumbers(table.rowsAbove)) {
      notes.accept("took " + shown + " as the header; pass --no-header if it is data");
    }
    CsvRow units = options.headerRow() == null ? table.sample.unitsBelow(table.rowsAbove) : null;
    if (units != null) {
      notes.accept(
          "skipped the row " + Values.quote(head.bytes, units.start(), units.end()) + " as units");
    }
    return new CsvLayout(
        table.syntax,
        quotes,
        options.headerRow() == null ? table.sample.firstSection(table.rowsAbove) : null,
        new Header(row.cells().subList(0, table.width)),
        Arrays.copyOfRange(head.bytes, row.start(), row.end()),
        afterUnderline(head, Parser.afterLine(head.bytes, (units == null ? row : units).end())));
  }

  /** Returns the names that the header must have. */
  private static List<String> headerNames(WantedColumns wanted) {
    List<String> names = new ArrayList<>();
    for (String name : wanted.names()) {
      if (!name.equals(WantedColumns.RECORD) && ColumnNames.number(name) == 0) {
        names.add(name);
      }
    }
    names.removeAll(wanted.optional());
    return names;
  }

  /** Returns the most convincing reading, and then any that are as good. */
  private static List<CsvReading> bestReadings(
      Block head, int start, String separators, ReadOptions options, List<String> names) {
    List<CsvReading> best = new ArrayList<>();
    int first = start;
    while (first < head.length - 1
        && !Words.isLineEnd(head.bytes[first])
        && separators.indexOf(head.bytes[first]) < 0) {
      first++;
    }
    // The first separator that occurs mostly leaves no doubt, which spares trying the others.
    if (separators.length() > 1 && separators.indexOf(head.bytes[first]) >= 0) {
      String only = Character.toString(head.bytes[first]);
      List<CsvReading> likely = bestReadings(head, start, only, options, names);
      if (!likely.isEmpty() && likely.get(0).isFlawless(names)) {
        return likely;
      }
    }
    for (int i = 0; i < separators.length(); i++) {
      CsvSyntax syntax = new CsvSyntax((byte) separators.charAt(i));
      List<CsvRow> rows = CsvRow.sample(head, start, syntax);
      if (!rows.isEmpty()) {
        CsvReading reading = new CsvReading(head, syntax, rows, options, names);
        int advantage = best.isEmpty() ? 1 : reading.advantageOver(best.get(0));
        if (advantage > 0) {
          best = new ArrayList<>(List.of(reading));
        } else if (advantage == 0 && reading.splits && !reading.data.isEmpty()) {
          best.add(reading);
        }
      }
    }
    return best;
  }

  /** Returns the best reading, or throws if the file can be read in another way too. */
  private static CsvReading checked(List<CsvReading> best, String separators) throws IOException {
    if (best.isEmpty()) {
      throw new IOException("there is no header; is a quote in the first row unclosed?");
    }
    CsvReading table = best.get(0);
    byte separator = table.syntax.separator();
    if (best.size() > 1) {
      throw new IOException(
          "the rows can be split at '%c' or at '%c'; say which with --delimiter"
              .formatted(separator, best.get(1).syntax.separator()));
    } else if (separators.length() > 1 && table.doubtful) {
      throw new IOException(
          String.format(
              "the first row may be a title, or the name of one column whose values hold '%1$s';"
                  + " pass --delimiter '%1$s' for a title, or --delimiter '%2$s' for one column",
              separator == '\t' ? "tab" : (char) separator, separator == '\t' ? "," : "tab"));
    } else if (table.width > Limits.COLUMNS) {
      throw new IOException(Limits.TOO_WIDE);
    }
    return table;
  }

  /** Skips the dashes that underline a header. */
  private static int afterUnderline(Block head, int at) {
    int end = at < head.length ? Words.lineEnd(head.bytes, at) : at;
    boolean dashes = end > at && CsvFooters.isDecoration(head.bytes, at, end);
    return dashes ? Parser.afterLine(head.bytes, end) : at;
  }

  /**
   * A quick test that every blank row, repeated header and row with a byte-order mark passes, and
   * few records do.
   */
  boolean isSuspect(byte[] bytes, int start, int end) {
    byte first = bytes[start];
    return end - start == headerLine.length
        || !(isContent(first)
            || (first == '"' && isContent(bytes[start + 1]))
            || (first != Parser.MARK_START && start < end && endsWithContent(bytes, end)));
  }

  private boolean endsWithContent(byte[] bytes, int end) {
    byte last = bytes[bytes[end - 1] == '"' ? end - 2 : end - 1];
    return last < 0 || isContent(last);
  }

  private boolean isContent(byte b) {
    return b > '"' && b != syntax.separator();
  }
}
