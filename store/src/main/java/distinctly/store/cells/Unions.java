package distinctly.store.cells;

import distinctly.core.Sketch;
import java.util.function.Supplier;

/** A way to make the union of each of several ranges of days from one key's stored sketches. */
public interface Unions {
  /** The stored sketches of a key or a group of keys, by their places in a {@link ReadingList}. */
  abstract class Source {
    /** The group's place in the list that was scanned. */
    public final int group;

    final Sketch empty;

    /** The bytes that may be held for the group, both as they are stored and decoded. */
    final long memory;

    Source(int group, Sketch empty, long memory) {
      this.memory = memory;
      this.group = group;
      this.empty = empty;
    }

    final Sketch newSketch() {
      return empty.copy();
    }

    /** Adds the ids of the period at a place to a sketch, and returns that. */
    public abstract Sketch addTo(Sketch union, int place);

    /** Does the same for several periods. */
    Sketch addTo(Sketch union, Cover cover) {
      for (int place : cover.places) {
        addTo(union, place);
      }
      return union;
    }

    /** Returns the ids of the period at a place, only to be merged into other sketches. */
    Sketch get(int place) {
      return addTo(newSketch(), place);
    }

    /** Returns a new sketch of all the periods. */
    public abstract Sketch union();
  }

  /**
   * Returns the ranges' unions one at a time, in order. The caller must not change one, nor use it
   * after getting the next.
   */
  Supplier<Sketch> from(Source source);
}
