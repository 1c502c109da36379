package distinctly.input;

import distinctly.core.Estimate;
import distinctly.core.Sketch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ids of the records that share some values. */
public final class Group {
  final long[] key;
  final int hash;
  private final Sketch sketch;
  long ids;

  Group(long[] key, int hash, Sketch sketch) {
    this.key = key;
    this.hash = hash;
    this.sketch = sketch;
  }

  /** Returns the shared values in the order of their columns; a missing one is null. */
  public List<@Nullable String> values() {
    return GroupKey.decode(key);
  }

  /** Returns the sketch of the ids, which is empty if none of the records had one. */
  public Sketch sketch() {
    return sketch;
  }

  /** Returns how many of the records had an id. */
  public long ids() {
    return ids;
  }

  /** Returns the sketch's estimate, cut to the number of records that had an id. */
  public Estimate estimate() {
    return sketch.estimate().atMost((double) ids);
  }

  /** Returns about how much heap this group takes, its share of a table included. */
  long sizeInBytes() {
    return 56L + Long.BYTES * (long) key.length + sketch.sizeInBytes();
  }
}
