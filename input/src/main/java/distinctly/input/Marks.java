package distinctly.input;

/**
 * The places, in a stretch of text, of every byte that may matter to a parser: a given one, quotes
 * and controls. A few others get in too, so the parser looks at each.
 *
 * <p>Searching field by field is slow because each search waits for the end of the one before. Here
 * no step waits for another, and the processor runs several at once.
 */
final class Marks {
  private static final int STRETCH = 1 << 13;
  private static final int STEP = Long.SIZE;

  /** The places from index 1 to {@link #end}; index 0 is for the parser's use. */
  final int[] places = new int[1 + STRETCH + Long.BYTES];

  int end = 1;

  private final long wanted;

  Marks(byte wanted) {
    this.wanted = Words.repeat(wanted);
  }

  /** Marks a stretch that starts at {@code from}, and goes at most a step past {@code limit}. */
  void scan(byte[] bytes, int from, int limit) {
    int count = 1;
    for (int at = from, to = Math.min(limit, from + STRETCH); at < to; at += STEP) {
      count = step(bytes, at, count);
    }
    end = count;
  }

  private int step(byte[] bytes, int at, int count) {
    long bits =
        (flags(bytes, at) | flags(bytes, at + 8) << 8)
            | (flags(bytes, at + 16) << 16 | flags(bytes, at + 24) << 24)
            | (flags(bytes, at + 32) << 32 | flags(bytes, at + 40) << 40)
            | (flags(bytes, at + 48) << 48 | flags(bytes, at + 56) << 56);
    int total = count + Long.bitCount(bits);
    // Writing too many places costs less than a branch on how many there are.
    do {
      places[count] = at + Long.numberOfTrailingZeros(bits);
      places[count + 1] = at + Long.numberOfTrailingZeros(bits &= bits - 1);
      places[count + 2] = at + Long.numberOfTrailingZeros(bits &= bits - 1);
      places[count + 3] = at + Long.numberOfTrailingZeros(bits &= bits - 1);
      places[count + 4] = at + Long.numberOfTrailingZeros(bits &= bits - 1);
      places[count + 5] = at + Long.numberOfTrailingZeros(bits &= bits - 1);
      count += 6;
    } while ((bits &= bits - 1) != 0);
    return total;
  }

  /** Returns a bit for each of eight bytes. The multiplication gathers them in the top byte. */
  private long flags(byte[] bytes, int at) {
    long word = Words.get(bytes, at);
    return ((Words.equal(word, wanted) | Words.quotesAndControls(word)) * 0x0002040810204081L) >>> 56;
  }
}
