package distinctly.input.text;

import distinctly.input.bytes.Words;

/** Finds where the records of a text end. By default, each line is one. */
public interface Framing {
  /** The framing of a text whose records never span lines. */
  Framing LINES = new Framing() {};

  /** Returns the last line end below {@code limit} that ends a record, or -1. */
  default int lastRecordEnd(Block block, int limit) {
    return Words.lastLineEnd(block.bytes, block.start, limit);
  }

  /**
   * Looks at some new bytes of a block for its parser, and returns whether they may {@linkplain
   * #hasQuote have a quote}.
   */
  default boolean survey(Block block, int from, int to) {
    return hasQuote(block.bytes, from, to);
  }

  /** Returns whether some bytes may hold a quote that keeps a line end from ending a record. */
  default boolean hasQuote(byte[] bytes, int from, int to) {
    return false;
  }

  /** Returns whether one of the records in some whole lines spans several of them. */
  default boolean spansLines(byte[] lines) {
    return false;
  }

  /** Returns how the lines start that say how to read the records below them, if there are any. */
  default String heading() {
    return "";
  }
}
