package distinctly.input;

/** Turns cells as a table spells them into their values. */
final class CsvCells {
  private CsvCells() {}

  /** Returns false for the usual cell, which is its own value. */
  static boolean needsCleaning(byte[] bytes, int start, int end) {
    if (end - start < Integer.BYTES) {
      return start < end && (bytes[start] <= '"' || bytes[end - 1] <= ' ' || bytes[end - 1] == '0');
    }
    // One word holds the endings to look for: ".0", "00", "E+11" and a blank.
    int tail = (int) Words.get(bytes, end - Integer.BYTES);
    int pair = tail >>> 16;
    return pair == ('0' << 8 | '.')
        || pair == ('0' << 8 | '0')
        || (tail & 0xFF00) == '+' << 8
        || tail >>> 24 <= ' '
        || (bytes[start] & 0xFF) <= '"';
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

  /**
   * Writes a whole number as an integer, and returns whether it had been cut to six digits, as a
   * spreadsheet does with long ids.
   */
  static boolean simplifyNumber(Block block, Column column, int row) {
    byte[] bytes = block.bytes;
    int start = column.starts[row];
    int end = column.ends[row];
    if (end - start > 4 && bytes[end - 3] == '+' && (bytes[end - 4] | 0x20) == 'e') {
      byte[] digits = Values.expandExponent(bytes, start, end);
      if (digits != null) {
        block.rewrite(column, row, digits);
        return digits.length > 11 && digits.length > end - start - 5;
      }
    }
    column.ends[row] = Values.wholeNumberEnd(bytes, start, end);
    return false;
  }
}
