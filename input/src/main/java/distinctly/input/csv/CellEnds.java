package distinctly.input.csv;

import static distinctly.input.text.Marks.WORD;

import distinctly.input.text.Block;
import distinctly.input.text.Marks;

/**
 * Lists where the cells of some rows end: at the separators and line ends outside quotes. The list
 * stops at the first quote that is not around a whole cell, and at a line end inside quotes.
 */
final class CellEnds {
  /** The place just before the first row, and then the ends: {@link #count} in all. */
  final int[] places;

  int count;

  /** Whether a listed cell may hold a doubled quote. */
  boolean doubled;

  private final int enough;

  // The last word's bits for the bytes in quotes, and in the lowest bit what the next word's first
  // byte follows.
  private long inside;
  private long mayOpen;
  private long closed;

  /** Creates a list that ends soon after it has so many places. */
  CellEnds(int enough) {
    this.enough = enough;
    places = new int[enough + 2 * WORD];
  }

  /** Lists the ends from the row that starts at {@code from} on. */
  void list(Block block, int from) {
    Marks marks = block.marks;
    int[] found = places;
    found[0] = from - 1;
    doubled = false;
    inside = closed = 0;
    mayOpen = 1L << from;
    int next = 1;
    int words = (block.length + WORD - 1) / WORD;
    long wanted = -1L << from;
    for (int word = from / WORD; word < words && next < enough && wanted != 0; word++) {
      long ends = marks.cellEnds(word) & wanted;
      if (block.quoted) {
        long odd = followQuotes(marks.quotes(word) & wanted, ends, marks.lineEnds(word));
        ends &= ~inside & (odd - 1) & ~odd;
        wanted = odd == 0 ? -1 : 0;
      } else {
        wanted = -1;
      }
      next = append(found, next, word * WORD, ends);
    }
    while (found[next - 1] >= block.length) {
      next--;
    }
    count = next;
  }

  /** Moves on by a word, and returns the bytes at which quotes are used in an unusual way. */
  private long followQuotes(long quotes, long ends, long lineEnds) {
    long in = quotes ^ quotes << 1;
    in ^= in << 2;
    in ^= in << 4;
    in ^= in << 8;
    in ^= in << 16;
    in ^= in << 32 ^ inside >> 63;
    long marked = ends | quotes;
    long closing = quotes & ~in;
    long afterClosing = closing << 1 | closed;
    long odd =
        (quotes & in & ~(marked << 1 | mayOpen)) | (afterClosing & ~marked) | (lineEnds & in);
    doubled |= (afterClosing & quotes) != 0;
    inside = in;
    mayOpen = marked >>> 63;
    closed = closing >>> 63;
    return odd;
  }

  private static int append(int[] places, int next, int base, long bits) {
    int end = next + Long.bitCount(bits);
    // Writing a few places too many costs less than a branch on how many there are.
    do {
      places[next] = base + Long.numberOfTrailingZeros(bits);
      places[next + 1] = base + Long.numberOfTrailingZeros(bits &= bits - 1);
      places[next + 2] = base + Long.numberOfTrailingZeros(bits &= bits - 1);
      places[next + 3] = base + Long.numberOfTrailingZeros(bits &= bits - 1);
      places[next + 4] = base + Long.numberOfTrailingZeros(bits &= bits - 1);
      places[next + 5] = base + Long.numberOfTrailingZeros(bits &= bits - 1);
      bits &= bits - 1;
      next += 6;
    } while (bits != 0);
    return end;
  }
}
