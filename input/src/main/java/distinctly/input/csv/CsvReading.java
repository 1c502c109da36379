package distinctly.input.csv;

import distinctly.grammar.Numbers;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.options.ReadOptions;
import distinctly.input.text.Block;
import java.util.List;

/** The table that one separator makes of a file's first rows, and how convincing it is. */
final class CsvReading {
  /** A tab is hardly ever in a value, so one counts as this many other separators. */
  private static final int TAB_WEIGHT = 100;

  final CsvSyntax syntax;
  final CsvSample sample;
  final int rowsAbove;

  /** The header or, if there is none, the first row. */
  final CsvRow top;

  final List<CsvRow> data;
  final int width;

  /** Whether the header has the names that were asked for. */
  private final boolean named;

  /** Whether the separator splits most of the rows. */
  final boolean splits;

  /** Whether the header may be the first value of one column, as "a;b" is below "tags". */
  final boolean doubtful;

  private final double fittingShare;
  private int strays;

  CsvReading(
      Block head, CsvSyntax syntax, List<CsvRow> rows, ReadOptions options, List<String> names) {
    boolean hasHeader = options.header();
    this.syntax = syntax;
    sample = new CsvSample(rows);
    rowsAbove = hasHeader && options.headerRow() == null ? sample.header(names) : 0;
    top = rows.get(rowsAbove);
    named = hasHeader && !names.isEmpty() && sample.hasNames(rowsAbove, names);
    List<CsvRow> table = rows.subList(rowsAbove, rows.size());
    data = hasHeader ? table.subList(1, table.size()) : table;

    String line = Values.decode(head.bytes, top.start(), top.end());
    boolean prose = line.contains((char) syntax.separator() + " ");
    doubtful = !named && rowsAbove > 0 && sample.mayBeValue(rowsAbove, prose);

    int cells = hasHeader ? top.cells().size() : sample.usualCells;
    // Cells that have data but no name, as under a header that ends in a separator, are columns.
    int used = 1;
    for (CsvRow row : table) {
      used = row.used() <= cells ? Math.max(used, row.used()) : used;
    }
    width = hasHeader || used == cells - 1 ? used : cells;

    int split = 0;
    int fitting = 0;
    for (CsvRow row : table) {
      split += row.cells().size() > 1 ? 1 : 0;
      fitting += row.used() <= width && width <= row.cells().size() ? 1 : 0;
    }
    splits = cells > 1 && 2 * split > table.size();
    fittingShare = (double) fitting / rows.size();
    for (CsvRow row : data.isEmpty() ? table : data) {
      countStrays(head.bytes, row);
    }
  }

  /** Counts the quotes and other separators that are left in a row's unquoted cells. */
  private void countStrays(byte[] bytes, CsvRow row) {
    for (int at = row.start(); at < row.end(); at++) {
      at = syntax.skipSpaces(bytes, at);
      if (bytes[at] == '"') {
        at = CsvSyntax.closingQuote(bytes, at, row.end()) + 1;
      }
      // A comma is no stray before a space, or as a decimal comma between semicolons.
      boolean decimal = syntax.separator() == ';';
      for (int end = Words.find(bytes, at, syntax.separator()); at < end; at++) {
        if (bytes[at] != ',') {
          strays += bytes[at] == '\t' ? TAB_WEIGHT : "\";|".indexOf(bytes[at]) >= 0 ? 1 : 0;
        } else {
          strays += bytes[at + 1] == ' ' || (decimal && Numbers.isDigit(bytes[at + 1])) ? 0 : 1;
          decimal = false;
        }
      }
    }
  }

  /** Returns whether no other reading can be as convincing. */
  boolean isFlawless(List<String> names) {
    return (named || names.isEmpty()) && splits && fittingShare == 1 && strays == 0;
  }

  /** Is positive if this is more convincing. Any text is one column, so that is a last resort. */
  int advantageOver(CsvReading other) {
    int order = Boolean.compare(named, other.named);
    order = order != 0 ? order : Boolean.compare(splits, other.splits);
    order = order != 0 ? order : Double.compare(fittingShare, other.fittingShare);

    return order != 0 ? order : Integer.compare(other.strays, strays);
  }
}
