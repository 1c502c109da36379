package distinctly.store.cells;

import distinctly.core.IncompatibleSketchException;
import distinctly.core.Sketch;
import distinctly.core.SketchFormatException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;

/** A coded sketch of one key in one period: all of its ids, or some that were added later. */
@SuppressWarnings("ArrayRecordComponent")
public record Cell(Period period, int key, byte[] blob) {
  /** Adds this cell's ids to a sketch of the store's kind, and returns that. */
  public Sketch addTo(Sketch union) {
    return decode(union, Sketch::merge);
  }

  /** Returns a sketch that can be merged into those like an empty one, but may take no ids. */
  Sketch sketch(Sketch empty) {
    return decode(empty, (like, sketch) -> sketch.merge(like));
  }

  private Sketch decode(Sketch like, BinaryOperator<Sketch> merge) {
    try {
      Sketch sketch = Blobs.decode(blob);
      if (sketch.precision() != like.precision()) {
        throw new SketchFormatException("it has the precision " + sketch.precision());
      }
      return merge.apply(like, sketch);
    } catch (SketchFormatException | IncompatibleSketchException e) {
      throw new Damaged(period, key, String.valueOf(e.getMessage()));
    }
  }

  /** Adds the ids of some cells to a sketch of the store's kind, and returns that. */
  static Sketch addAll(List<Cell> cells, Sketch union) {
    for (Cell cell : cells) {
      cell.addTo(union);
    }
    return union;
  }

  /** Returns a period's cell that has the ids of some others, under the key of the first. */
  static Cell united(Period period, List<Cell> cells, Sketch empty) {
    Cell first = cells.get(0);
    byte[] blob = cells.size() == 1 ? first.blob : Blobs.encode(addAll(cells, empty.copy()));
    return new Cell(period, first.key, blob);
  }

  /** Sorts numbers in place of the cells, which lie all over the heap. */
  static void sortByKey(List<Cell> cells) {
    Cell[] unsorted = cells.toArray(new Cell[0]);
    long[] order = new long[unsorted.length];
    for (int place = 0; place < order.length; place++) {
      order[place] = (long) unsorted[place].key << Integer.SIZE | place;
    }
    Arrays.sort(order);
    for (int place = 0; place < order.length; place++) {
      cells.set(place, unsorted[(int) order[place]]);
    }
  }

  /** Carries a fault to the thread that can look up its key. */
  public static final class Damaged extends RuntimeException {
    /** The key of a fault in the journal, which may be of any keys. */
    public static final int UNKNOWN_KEY = -1;

    private static final long serialVersionUID = 1;

    public final transient Period period;
    public final int key;

    public Damaged(Period period, int key, String fault) {
      super(fault);
      this.period = period;
      this.key = key;
    }
  }
}
