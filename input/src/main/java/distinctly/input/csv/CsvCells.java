package distinctly.input.csv;

import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import distinctly.input.text.Block;
import distinctly.input.text.Parser;

/** Turns cells as a table spells them into their values. */
final class CsvCells {
  private CsvCells() {}

  /** Unwraps a cell unless it is a usual one, with no spaces or quotes around it. */
  static void clean(Block block, Column column, int row) {
    byte[] bytes = block.bytes;
    int start = column.starts[row];
    int end = column.ends[row];
    if (start < end && ((bytes[start] & 0xFF) <= '"' || (bytes[end - 1] & 0xFF) <= ' ')) {
      unwrap(block, column, row);
    }
  }

  /** Removes the spaces and quotes around a cell. */
  static void unwrap(Block block, Column column, int row) {
    byte[] bytes = block.bytes;
    int start = column.starts[row];
    int end = column.ends[row];
    while (start < end && bytes[start] == ' ') {
      start++;
    }
    boolean quoted = start < end && bytes[start] == '"';
    while (start < end && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t')) {
      end--;
    }
    if (!quoted || CsvSyntax.closingQuote(bytes, start, end) != end - 1) {
      column.set(row, Math.min(end, Parser.skipBlanks(bytes, start)), end);
    } else if (Words.find(bytes, start + 1, (byte) '"') == end - 1) {
      column.set(row, start + 1, end - 1);
    } else {
      unescape(block, column, row, start + 1, end - 1);
    }
  }

  /** Copies a quoted value to the scratch space, with one quote for each two. */
  private static void unescape(Block block, Column column, int row, int start, int end) {
    block.ensure(block.scratch + end - start);
    byte[] bytes = block.bytes;
    int to = block.scratch;
    for (int at = start; at < end; at++) {
      byte b = bytes[at];
      bytes[to++] = b;
      if (b == '"') {
        at++;
      }
    }
    column.set(row, block.scratch, to);
    block.scratch = to;
  }
}
