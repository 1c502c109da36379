package distinctly.spark;

import distinctly.spark.CsvDialect.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a table into cells by the command line's rules. Spark's reader rewrites line breaks inside
 * quotes, and silently takes the rest of a file for one cell if a quote is never closed.
 *
 * <p>Text is held here as one char per byte, so that bytes which are not UTF-8 pass unchanged.
 */
final class CsvScanner {
  private static final int END = -1;
  private static final int MAX_CELL_BYTES = 16 << 20;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private static final String OTHER_QUOTING =
      "a quote or a backslash can be read in two ways; pass --quoting standard, backslash, none or escapes";

  private final CsvDialect dialect;
  private final InputStream source;
  private final byte[] buffer;
  private final StringBuilder cell = new StringBuilder();
  private int at;
  private int limit;
  private boolean ended;
  private int lines;
  private boolean misquoted;
  private boolean escapeLike;

  /** Is 2 after a row with a backslash that might be an escape, and 1 after the next. */
  private int backslashNear;

  CsvScanner(CsvDialect dialect, InputStream source) {
    this.dialect = dialect;
    this.source = source;
    this.buffer = new byte[1 << 16];
  }

  CsvScanner(CsvDialect dialect, byte[] line) {
    this.dialect = dialect;
    this.source = InputStream.nullInputStream();
    this.buffer = line;
    this.limit = line.length;
    this.ended = true;
  }

  /** Returns the cells of the next row that holds anything, or closes the source at its end. */
  @Nullable List<String> next() throws IOException {
    while (peek() != END) {
      List<String> cells = new ArrayList<>();
      boolean filled = false;
      lines = 1;
      escapeLike = false;
      misquoted = false;
      do {
        String value = readCell(cells.isEmpty());
        filled |= !value.isEmpty();
        cells.add(value);
      } while (take() == dialect.separator());
      if (filled) {
        backslashNear = escapeLike ? 2 : Math.max(0, backslashNear - 1);
        return cells;
      }
    }
    source.close();
    return null;
  }

  /** Returns the number of lines in the last row. */
  int lines() {
    return lines;
  }

  /** Returns whether text followed quotes that hid a separator or a line break in the last row. */
  boolean misquoted() {
    return misquoted;
  }

  /** Stops at an odd row if another quoting might explain it, since skipping it would hide that. */
  void refuseOtherQuoting() throws IOException {
    if (dialect.quoting() == null && backslashNear > 0) {
      throw new IOException(OTHER_QUOTING);
    }
  }

  /** Databases write tabs and pipes, but hardly commas or semicolons, without quoting. */
  private boolean quotesMayBeText() {
    return dialect.separator() != ',' && dialect.separator() != ';';
  }

  private String readCell(boolean first) throws IOException {
    cell.setLength(0);
    if (first) {
      skipMark();
    }
    while (cell.isEmpty() && peek() == ' ' && !endsCell(' ')) {
      take();
    }
    boolean opens = cell.isEmpty() && peek() == '"';
    boolean quotes = dialect.quoting() != Quoting.NONE && dialect.quoting() != Quoting.ESCAPES;
    int linesBefore = lines;
    int quoted = opens && quotes ? readQuoted() : 0;
    if (readUnquoted() || (opens && !quotes)) {
      return cell.toString();
    }
    int start = 0;
    int end = cell.length();
    while (start < end && isBlank(cell.charAt(end - 1))) {
      end--;
    }
    escapeLike |= end > 0 && cell.charAt(end - 1) == '\\';
    if (quoted > 0 && dialect.quoting() == null) {
      boolean textFollows = quoted < end;
      if ((textFollows && cell.charAt(quoted - 2) == '\\')
          || (quotesMayBeText() && (textFollows || lines > linesBefore))) {
        throw fault(OTHER_QUOTING);
      }
    }
    if (quoted > 0 && quoted == end) {
      return cell.substring(1, end - 1).replace("\"\"", "\"");
    }
    // "Weird" Al is a name as it stands, unless its quotes hid what would have ended the cell.
    for (int i = 0; i < quoted; i++) {
      misquoted |= endsCell(cell.charAt(i));
    }
    while (start < end && isBlank(cell.charAt(start))) {
      start++;
    }
    return cell.substring(start, end);
  }

  /** Any line may start with a byte-order mark, since files are joined with {@code cat}. */
  private void skipMark() throws IOException {
    while (peek() == BYTE_ORDER_MARK.charAt(cell.length())) {
      append(take());
      if (cell.length() == BYTE_ORDER_MARK.length()) {
        cell.setLength(0);
        return;
      }
    }
  }

  /** Reads to the end of the cell, and returns whether an escape kept it from ending earlier. */
  private boolean readUnquoted() throws IOException {
    boolean escapes = dialect.quoting() == Quoting.ESCAPES;
    boolean escaped = false;
    // MySQL leaves the first half of a value's CRLF unescaped.
    while (!endsCell(peek()) || (escapes && peek() == '\r')) {
      int next = take();
      if (next == '\r' && peek() == '\n') {
        break;
      } else if (escapes && next == '\\' && peek() == END) {
        throw fault("the text ends within an escape");
      } else if (escapes && next == '\\' && (endsCell(peek()) || peek() == '\\')) {
        next = take();
        if (next == '\\' || (next == '\r' && peek() == '\n')) {
          append(next);
          next = next == '\\' ? next : take();
        }
      }
      escaped |= endsCell(next);
      append(next);
    }
    return escaped;
  }

  /** Reads from a quote to its closing one, with those inside doubled, and returns the length. */
  private int readQuoted() throws IOException {
    char escape = dialect.quoting() == Quoting.BACKSLASH ? '\\' : '"';
    append(take());
    for (int next = take(); next != END; next = take()) {
      escapeLike |= next == '\\' && peek() == '"';
      if ((next == '"' || next == escape) && (peek() == '"' || peek() == next)) {
        append(peek()); // a doubled backslash stays doubled, as on the command line
        append(take());
      } else {
        append(next);
        if (next == '"') {
          return cell.length();
        }
        lines += next == '\n' || (next == '\r' && peek() != '\n') ? 1 : 0;
      }
    }
    throw fault(
        dialect.multiLine()
            ? "a quote is never closed; if it is plain text or escaped, pass --quoting none or backslash"
            : "a quote is not closed on its line; leave out multiLine=false");
  }

  private void append(int next) throws IOException {
    if (cell.length() >= MAX_CELL_BYTES) {
      throw fault("a cell is longer than 16 MiB; is a quote never closed?");
    }
    cell.append((char) next);
  }

  private IOException fault(String reason) {
    return new IOException("at " + ValueText.quote(cell.toString()) + ", " + reason);
  }

  private boolean endsCell(int next) {
    return next == dialect.separator() || next == '\n' || next == '\r' || next == END;
  }

  private static boolean isBlank(char next) {
    return next == ' ' || next == '\t';
  }

  private int peek() throws IOException {
    if (at == limit && !ended) {
      at = 0;
      limit = source.readNBytes(buffer, 0, buffer.length);
      ended = limit == 0;
    }
    return at < limit ? buffer[at] & 0xFF : END;
  }

  private int take() throws IOException {
    int next = peek();
    at += next == END ? 0 : 1;
    return next;
  }
}
