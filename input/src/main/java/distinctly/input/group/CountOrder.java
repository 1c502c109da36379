package distinctly.input.group;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Sorts counts: by a column of dates if there is one, then from the largest down, and then by their
 * values. Comparing two at a time would wait for memory at each of millions of steps. So it sorts
 * plain numbers that hold a piece of each count, and takes the next piece only for those that tie.
 */
final class CountOrder {
  static final int NO_DATES = -1;

  // The first three things to sort by. The columns follow.
  private static final int DATE = -3;
  private static final int HIGH_COUNT = -2;
  private static final int LOW_COUNT = -1;

  /** Some entries that tie so far, and the piece that they are to be sorted by next. */
  private record Tie(int from, int to, int field, int offset) {}

  private final int dates;
  private final Deque<Tie> ties = new ArrayDeque<>();

  /** A count's current piece, and then its place in the list. */
  private final long[] entries;

  private final List<GroupCount> sorted;

  private CountOrder(List<GroupCount> counts, int dates) {
    this.dates = dates;
    entries = new long[counts.size()];
    sorted = new ScatteredCounts(counts, entries);
    for (int i = 0; i < entries.length; i++) {
      entries[i] = i;
    }
  }

  /** Returns the first counts of so many columns, of which one may hold {@code dates}. */
  static List<GroupCount> first(int most, List<GroupCount> counts, int columns, int dates) {
    var order = new CountOrder(counts, dates);
    order.ties.push(new Tie(0, counts.size(), dates == NO_DATES ? HIGH_COUNT : DATE, 0));
    while (!order.ties.isEmpty()) {
      Tie tie = order.ties.pop();
      if (tie.from < most && tie.field < columns) {
        order.readPieces(tie);
        Arrays.sort(order.entries, tie.from, tie.to);
        order.findTies(tie);
      }
    }
    return order.sorted.subList(0, Math.min(most, counts.size()));
  }

  private void readPieces(Tie tie) {
    for (int i = tie.from; i < tie.to; i++) {
      GroupCount count = sorted.get(i);
      int piece =
          isText(tie.field)
              ? count.piece(tie.field == DATE ? dates : tie.field, tie.offset)
              : (int) (~count.rounded() >> (tie.field == HIGH_COUNT ? Integer.SIZE : 0));
      // Pieces are unsigned.
      entries[i] = (long) (piece ^ Integer.MIN_VALUE) << Integer.SIZE | (int) entries[i];
    }
  }

  private static boolean isText(int field) {
    return field != HIGH_COUNT && field != LOW_COUNT;
  }

  private void findTies(Tie tie) {
    for (int from = tie.from, to = from + 1; from < tie.to; from = to++) {
      int piece = (int) (entries[from] >> Integer.SIZE);
      while (to < tie.to && (int) (entries[to] >> Integer.SIZE) == piece) {
        to++;
      }
      if (to - from > 1) {
        ties.push(
            isText(tie.field) && GroupKeys.goesOn(piece)
                ? new Tie(from, to, tie.field, tie.offset + GroupKeys.PIECE_BYTES)
                : new Tie(from, to, tie.field + 1, 0));
      }
    }
  }
}
