package distinctly.input.csv;

import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Words;
import distinctly.input.options.Quoting;
import distinctly.input.text.Block;
import distinctly.input.text.Framing;
import distinctly.input.text.Parser;

/**
 * Where a table may be cut into blocks and ranges. No cut follows a row that is judged by the next
 * one, so the result is the same wherever the cuts fall.
 */
record CsvFraming(CsvLayout layout) implements Framing {
  @Override
  public int lastRecordEnd(Block block, int limit) {
    int end = recordEnd(block, limit);
    // No more than the longest record can be held back.
    while (end >= 0 && limit - block.start <= Limits.RECORD_BYTES && dependsOnNext(block, end)) {
      end = previousEnd(block, end);
    }
    return end;
  }

  /**
   * Recognises a blank row, a title below one, a footer, and a row that a backslash may continue.
   */
  private boolean dependsOnNext(Block block, int end) {
    byte[] bytes = block.bytes;
    CsvSyntax syntax = layout.syntax();
    int before = previousEnd(block, end);
    int start = rowAfter(block, before);
    return syntax.isBlank(bytes, start, end)
        || CsvFooters.isFooter(syntax, bytes, start, Words.lineEnd(bytes, start))
        || (bytes[end - 1] == '\\' && layout.quotes().rivals().contains(Quoting.ESCAPES))
        || (before >= 0
            && layout.header().names().size() > 1
            && syntax.hasOneCell(bytes, start)
            && syntax.isBlank(bytes, rowAfter(block, previousEnd(block, before)), before));
  }

  private static int rowAfter(Block block, int end) {
    return Parser.skipMark(block.bytes, Math.max(block.start, end + 1));
  }

  private int recordEnd(Block block, int limit) {
    return block.quoted
        ? layout.syntax().lastRecordEnd(block.bytes, block.start, limit)
        : Words.lastLineEnd(block.bytes, block.start, limit);
  }

  /** Returns the end of the record before the one that ends at {@code end}, or -1. */
  private int previousEnd(Block block, int end) {
    byte[] bytes = block.bytes;
    int limit = end > 0 && bytes[end] == '\n' && bytes[end - 1] == '\r' ? end - 1 : end;
    int line = Words.lastLineEnd(bytes, block.start, limit);
    return hasQuote(bytes, Math.max(block.start, line), limit) ? recordEnd(block, limit) : line;
  }

  @Override
  public boolean survey(Block block, int from, int to) {
    return block.marks.find(block.bytes, from, to, layout.syntax().separator());
  }

  @Override
  public boolean hasQuote(byte[] bytes, int from, int to) {
    return CsvSyntax.hasQuote(bytes, from, to);
  }

  @Override
  public boolean spansLines(byte[] lines) {
    var reader = new CsvRewriter(Quoting.STANDARD, layout.syntax().separator());
    for (int at = 0; at != CsvRewriter.UNFINISHED && at < lines.length && !reader.multiline; ) {
      at = reader.record(lines, at, lines.length);
    }
    return reader.multiline;
  }
}
