package distinctly.input.csv;

import distinctly.grammar.Wording;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.options.Quoting;
import distinctly.input.record.Column;
import distinctly.input.text.Parser;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table. */
final class CsvParser extends Parser {

  private static final byte[] NULL = {'N', 'U', 'L', 'L'};
  private static final byte[] ESCAPED_NULL = {'\\', 'N'};

  private final CsvLayout layout;
  private final CsvSyntax syntax;
  private final byte separator;
  private final byte[] headerLine;
  private final int width;
  private final @Nullable Column[] byField;
  private final boolean sheet;
  private final Consumer<String> notes;
  private final long separatorWord;
  private final int fieldsNeeded;
  private final SecondHeaders secondHeaders;
  private final PlainRows plain;

  private int restFields;
  private boolean misquoted;

  /** Whether the current row may have been written in another quoting than the standard one. */
  private boolean doubtful;

  CsvParser(CsvLayout layout, int[] fields, boolean sheet, Consumer<String> notes) {
    super(fields.length);
    this.layout = layout;
    this.syntax = layout.syntax();
    this.separator = syntax.separator();
    this.headerLine = layout.headerLine();
    this.width = layout.header().names().size();
    this.byField = select(layout.header(), fields);
    this.sheet = sheet;
    this.notes = notes;
    this.secondHeaders = new SecondHeaders(layout);
    this.plain = new PlainRows(layout);
    this.separatorWord = Words.repeat(separator);
    int last = 0;
    for (int field : fields) {
      last = Math.max(last, field);
    }
    this.fieldsNeeded = last + 1;
  }

  @Override
  protected Column newColumn(String name) {
    return new NumberColumn(name) {
      /** Databases write a null without quotes. In quotes, the same letters are a value. */
      @Override
      public boolean isNull(int row) {
        return (hasText(row, NULL) || hasText(row, ESCAPED_NULL)) && bytes[starts[row] - 1] != '"';
      }
    };
  }

  @Override
  protected void startBlock() {
    plain.begin(block);
  }

  @Override
  protected int readRows(byte[] bytes, int at, int end) {
    while (at < end && row < batch.capacity) {
      int rows = plain.ordinary(at, batch.capacity - row);
      at = rows > 0 ? acceptPlain(rows) : readRow(bytes, at);
    }
    return at;
  }

  private int acceptPlain(int rows) {
    for (int field = 0; field < fieldsNeeded; field++) {
      Column column = byField[field];
      if (column != null) {
        plain.fill(column, row, row + rows, field);
      }
    }
    if (whole != null) {
      plain.fillWhole(whole, row, row + rows);
    }
    for (int i = 0; i < rows; i++) {
      batch.lines[row + i] = line + 1 + i;
    }
    row += rows;
    line += rows;
    return plain.skip(rows);
  }

  @Override
  protected int record(byte[] bytes, int lineStart) {
    int start = skipMark(bytes, lineStart);
    int at = start;
    int field = 0;
    int end;
    do {
      end = (bytes[at] & 0xFF) > '"' ? Words.find(bytes, at, separator) : fieldEnd(bytes, at);
      Column column = field < byField.length ? byField[field] : null;
      if (column != null) {
        column.set(row, at, end);
      }
      field++;
      at = end + 1;
      if (field == fieldsNeeded && bytes[end] == separator) {
        int lineEnd = countRest(bytes, at);
        if (lineEnd >= 0) {
          end = lineEnd;
          field += restFields;
        }
      }
    } while (bytes[end] == separator);

    if (field != width || doubtful || layout.isSuspect(bytes, start, end) || block.last) {
      return examine(bytes, start, end, field);
    }
    return acceptCleaned(bytes, start, end);
  }

  /**
   * Counts the fields from {@code at} on into {@link #restFields} without finding each, and returns
   * the line end. Returns -1 if a quote or control is in the way.
   */
  private int countRest(byte[] bytes, int at) {
    int count = 1;
    for (; ; at += Long.BYTES) {
      long word = Words.get(bytes, at);
      long separators = Words.allEqual(word, separatorWord);
      // Setting a bit in the separators keeps a tab from counting as a control.
      long stops = Words.quotesAndControls(word | (separators >>> 1));
      if (stops != 0) {
        restFields = count + Long.bitCount(separators & (stops - 1) & ~stops);
        at += Words.first(stops);
        return Words.isLineEnd(bytes[at]) ? at : -1;
      }
      count += Long.bitCount(separators);
    }
  }

  /** Finds the end of a field that may be quoted. */
  private int fieldEnd(byte[] bytes, int at) {
    int open = syntax.skipSpaces(bytes, at);
    if (bytes[open] != '"') {
      return Words.find(bytes, open, separator);
    }
    int close = Words.find(bytes, open + 1, (byte) '"');
    if (bytes[close] == '"' && bytes[close + 1] == separator) {
      return close + 1;
    }
    close = CsvSyntax.closingQuote(bytes, open, block.length);
    if (close == CsvSyntax.UNCLOSED) {
      throw batch.part.fail(
          line,
          "a quote opens here and is not closed before the end of the file; if it is plain text,"
              + " or a backslash escapes quotes, pass --quoting none or backslash");
    }
    for (int i = Words.lineEnd(bytes, open);
        i < close && !sheet;
        i = Words.lineEnd(bytes, afterLine(bytes, i))) {
      line++;
    }
    int end = Words.find(bytes, close + 1, separator);
    // Text may follow a closing quote, as in "Weird" Al, if no separator or line end was quoted.
    boolean textFollows = skipBlanks(bytes, close + 1) < end;
    misquoted |= textFollows && Words.find(bytes, open, separator) < close;
    doubtful |=
        misquoted
            || (textFollows && bytes[close - 1] == '\\')
            || (line > batch.lines[row] && layout.quotes().rivals().contains(Quoting.NONE));
    return end;
  }

  /** Decides about a row that may be something other than a record. */
  private int examine(byte[] bytes, int start, int end, int fields) {
    if (end == start + 1 && bytes[start] == CsvStream.GIVEN_UP) {
      return reject(bytes, end, "a quote opens here and is not closed");
    }
    if (doubtful || (fields > width && Words.find(bytes, start, (byte) '\\') < end)) {
      doubtful = false;
      stopAt(layout.quotes().doubt(block, start, end, width));
    }
    if (misquoted) {
      misquoted = false;
      return rejectLines(bytes, end, "text follows a closing quote; is another quote unclosed?");
    }
    if (syntax.isBlank(bytes, start, end)) {
      stopAt(secondHeaders.afterBlankRow(block, afterLine(bytes, end)));
      return afterLine(bytes, end);
    }
    if (isHeaderAgain(bytes, start, end)) {
      return afterLine(bytes, end);
    }
    if (secondHeaders.isReordered(bytes, start, end)) {
      throw batch.part.fail(
          line, "the header comes again in another order; name the files instead of joining them");
    }
    if (block.last
        && syntax.isBlank(bytes, end, block.length)
        && CsvFooters.isFooter(syntax, bytes, start, end)) {
      notes.accept("skipped the last row, " + Values.quote(bytes, start, end) + ", as a footer");
      return afterLine(bytes, end);
    }
    if (fields < width || (fields > width && !sheet && !hasEmptyTail(bytes, end, fields - width))) {
      stopAt(layout.quotes().doubt(block, start, end, width));
      return rejectLines(
          bytes, end, "the row has " + Wording.count(fields, "field") + " instead of " + width);
    }
    return acceptCleaned(bytes, start, end);
  }

  private void stopAt(@Nullable String fault) {
    if (fault != null) {
      throw batch.part.fail(batch.lines[row], fault);
    }
  }

  /** A stray quote can swallow many rows, so each line counts against the limit on errors. */
  private int rejectLines(byte[] bytes, int end, String reason) {
    int swallowed = line - batch.lines[row];
    batch.part.records += swallowed;
    batch.part.malformed += swallowed;
    return reject(bytes, end, reason);
  }

  /** Returns whether the last {@code count} fields before {@code end} are empty. */
  private boolean hasEmptyTail(byte[] bytes, int end, int count) {
    for (int at = end - 1; count > 0; at--) {
      if (bytes[at] == separator) {
        count--;
      } else if (bytes[at] == '"' && bytes[at - 1] == '"' && syntax.isFiller(bytes[at - 2])) {
        at--;
      } else if (!syntax.isFiller(bytes[at])) {
        return false;
      }
    }
    return true;
  }

  /** Joining files with {@code cat} repeats their header. */
  private boolean isHeaderAgain(byte[] bytes, int start, int end) {
    boolean again = Arrays.equals(bytes, start, end, headerLine, 0, headerLine.length);
    if (again && width == 1) {
      notes.accept("skipped each row " + Values.quote(bytes, start, end) + " as the header again");
    }
    return again;
  }

  private int acceptCleaned(byte[] bytes, int start, int end) {
    for (int i = 0; i < filled.size(); i++) {
      CsvCells.clean(block, filled.get(i), row);
    }
    return accept(bytes, start, end);
  }
}
