package distinctly.input;

/** The hashes of a batch's ids, each with the row that it came from. */
final class Hashes {
  final long[] values = new long[Batch.MAX_ROWS];
  final int[] rows = new int[Batch.MAX_ROWS];
  int count;
}
