package distinctly.input.group;

import distinctly.core.Estimate;
import org.jspecify.annotations.Nullable;

/** A group's values and estimate without its sketch, in few enough bytes to keep millions. */
public final class GroupCount {
  /** The count of an input without records. */
  public static final GroupCount NOTHING = new GroupCount(new long[0], 0, 0, Estimate.ZERO);

  private final long[] words;
  private final int start;
  private final int end;
  private final double value;
  private final double lower;
  private final double upper;

  GroupCount(Group group) {
    this(group.words, group.start, group.end, group.estimate());
  }

  private GroupCount(long[] words, int start, int end, Estimate estimate) {
    this.words = words;
    this.start = start;
    this.end = end;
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

  int compareByDate(GroupCount other, int column) {
    int order = GroupKeys.compare(words, place(column), other.words, other.place(column));
    return order != 0 ? order : compare(other);
  }

  /** Orders counts from the largest down, and then by their values. */
  int compare(GroupCount other) {
    int order = Long.compare(Math.round(other.value), Math.round(value));
    for (int mine = start, theirs = other.start; order == 0 && mine < end; ) {
      order = GroupKeys.compare(words, mine, other.words, theirs);
      mine = GroupKeys.next(words, mine);
      theirs = GroupKeys.next(other.words, theirs);
    }
    return order;
  }
}
