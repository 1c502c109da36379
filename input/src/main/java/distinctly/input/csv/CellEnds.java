package distinctly.input.csv;

import static distinctly.input.text.Marks.WORD;

import distinctly.input.text.Block;
import distinctly.input.text.Marks;

/**
 * Lists where the cells of some rows end: at the separators and line ends outside quotes. The list
 * stops at the first quote that is not around a whole cell, and at a line end inside quotes.
 */
final class CellEnds {
  /** A guess, by which quotes are followed about as far as the list will go. */
  private static final int CELLS_IN_WORD = 8;

  /** The place just before the first row, and then the ends: {@link #count} in all. */
  final int[] places;

  int count;

  /** Whether a listed cell may hold a doubled quote. */
  boolean doubled;

  private final int enough;

  /** For each word of a stretch with quotes, the ends that are listed. */
  private final long[] unquoted;

  /** Creates a list that ends soon after it has so many places. */
  CellEnds(int enough) {
    this.enough = enough;
    places = new int[enough + 2 * WORD];
    unquoted = new long[enough / CELLS_IN_WORD];
  }

  /** Lists the ends from the row that starts at {@code from} on. */
  void list(Block block, int from) {
    int first = from / WORD;
    int words = (block.length + WORD - 1) / WORD - first;
    places[0] = from - 1;
    doubled = false;
    if (block.quoted) {
      list(unquoted, 0, followQuotes(block.marks, from, Math.min(words, unquoted.length)), from);
    } else {
      list(block.marks.separatorsAndEnds, first, first + words, from);
    }
    while (places[count - 1] >= block.length) {
      count--;
    }
  }

  private void list(long[] ends, int word, int limit, int from) {
    int[] found = places;
    int base = from & -WORD;
    int next = append(found, 1, base, ends[word] & -1L << from);
    while (++word < limit && next < enough) {
      next = append(found, next, base += WORD, ends[word]);
    }
    count = next;
  }

  /** Fills so many words of {@link #unquoted}, or fewer up to an odd place. Returns how many. */
  private int followQuotes(Marks marks, int from, int words) {
    long wanted = -1L << from;
    long inside = 0;
    long doubles = 0;
    // The bytes that follow a mark, and those that follow a closing quote, from the word before.
    long afterMark = 1L << from;
    long afterClosing = 0;
    for (int i = 0, first = from / WORD; i < words; i++) {
      long ends = marks.separatorsAndEnds[first + i] & wanted;
      long others = marks.quotesAndEnds[first + i] & wanted;
      long quotes = others & ~ends;
      inside = parities(quotes) ^ inside >> 63;
      long marked = ends | others;
      long closing = quotes & ~inside;
      afterClosing |= closing << 1;
      afterMark |= marked << 1;
      long odd = (inside & others & (ends | ~afterMark)) | (afterClosing & ~marked);
      doubles |= afterClosing & quotes;
      unquoted[i] = ends & ~inside;
      if (odd != 0) {
        unquoted[i] &= (odd - 1) & ~odd;
        words = i + 1;
        break;
      }
      afterMark = marked >>> 63;
      afterClosing = closing >>> 63;
      wanted = -1;
    }
    doubled = doubles != 0;
    return words;
  }

  /** Sets each bit that has an odd number of set bits at or below it. */
  private static long parities(long bits) {
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    bits ^= bits << 16;
    return bits ^ bits << 32;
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
