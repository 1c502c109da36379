package distinctly.store.cells;

import java.util.Arrays;
import java.util.List;

/** Some periods whose sketches are needed only as their union. */
public final class Cover {
  final List<Period> periods;

  /** The periods' places in a {@link ReadingList}. */
  final int[] places;

  /** The periods' {@linkplain Period#name names}, which are the same in every list. */
  private final long[] names;

  private final int hash;

  Cover(List<Period> periods, int... places) {
    this.periods = periods;
    this.places = places;
    names = new long[places.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = periods.get(i).name();
    }
    hash = Arrays.hashCode(names);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Cover that && Arrays.equals(names, that.names);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
