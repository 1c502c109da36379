package distinctly.input.group;

import distinctly.input.record.RowBatch;

/** The {@linkplain GroupKeys keys} of some rows of a batch, each with its hash. */
final class KeyList {
  /** Key {@code i} is {@code words[starts[i], ends[i])}, and belongs to {@code rows[i]}. */
  long[] words = {};

  final int[] starts = new int[RowBatch.MAX_ROWS];
  final int[] ends = new int[RowBatch.MAX_ROWS];
  final int[] hashes = new int[RowBatch.MAX_ROWS];
  final int[] rows = new int[RowBatch.MAX_ROWS];
  int count;

  /** Room for a table to note where it may have each key. */
  final int[] places = new int[RowBatch.MAX_ROWS];
}
