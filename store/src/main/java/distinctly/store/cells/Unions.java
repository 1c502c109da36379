package distinctly.store.cells;

import distinctly.core.Sketch;
import java.util.function.Supplier;

/** A way to make the union of each of several ranges of days from one key's stored sketches. */
public interface Unions {
  /** One key's stored sketches, by their places in a {@link ReadingList}. */
  interface Source {
    Sketch newSketch();

    /** Adds the ids of the period at a place to a sketch, and returns that. */
    Sketch addTo(Sketch union, int place);

    /** Returns the ids of the period at a place, only to be merged into other sketches. */
    Sketch get(int place);
  }

  /**
   * Returns the ranges' unions one at a time, in order. The caller must not change one, nor use it
   * after getting the next.
   */
  Supplier<Sketch> from(Source source);
}
