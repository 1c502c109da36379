package distinctly.input.group;

import distinctly.core.Estimate;
import org.jspecify.annotations.Nullable;

/** A group's values and estimate without its sketch, in few enough bytes to keep millions. */
public final class GroupCount {
  /** The count of an input without records. */
  public static final GroupCount NOTHING = new GroupCount(new long[0], 0, Estimate.ZERO);

  private final long[] words;
  private final int start;
  private final double value;
  private final double lower;
  private final double upper;

  GroupCount(Group group) {
    this(group.words, group.start, group.estimate());
  }

  private GroupCount(long[] words, int start, Estimate estimate) {
    this.words = words;
    this.start = start;
    this.value = estimate.value();
    this.lower = estimate.lower();
    this.upper = estimate.upper();
  }

  /** Returns the group's value in one of the columns grouped by, or null if it is missing. */
  public @Nullable String value(int column) {
    return GroupKeys.value(words, place(column));
  }

  /** Returns the group's {@link Group#estimate}. */
  public Estimate estimate() {
    return new Estimate(value, lower, upper);
  }

  private int place(int column) {
    int at = start;
    for (int i = 0; i < column; i++) {
      at = GroupKeys.next(words, at);
    }
    return at;
  }

  boolean isDateOrMissing(int column) {
    return GroupKeys.isDateOrMissing(words, place(column));
  }

  /** Returns a {@linkplain GroupKeys#piece piece} of a column's value. */
  int piece(int column, int offset) {
    return GroupKeys.piece(words, place(column), offset);
  }

  /** Reads from both ends of a usual key, which brings it into the cache. */
  long touch() {
    return start < words.length ? words[start] + words[Math.min(start + 5, words.length - 1)] : 0;
  }

  long rounded() {
    return Math.round(value);
  }
}
