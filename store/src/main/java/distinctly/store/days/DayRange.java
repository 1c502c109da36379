package distinctly.store.days;

import distinctly.grammar.CalendarUnit;
import distinctly.grammar.Dates;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;

/** The days from the first to the last, which are none if the last comes before the first. */
public record DayRange(LocalDate first, LocalDate last) {
  /** Returns a range that a user asked for, which must have from one day to a hundred years. */
  public static DayRange checked(LocalDate first, LocalDate last) {
    if (first.isAfter(last)) {
      throw new IllegalArgumentException(
          "the first day, %s, is after the last, %s".formatted(first, last));
    }
    if (last.toEpochDay() - first.toEpochDay() >= Dates.MAX_DAYS) {
      throw new IllegalArgumentException(
          "%s to %s is more than a hundred years".formatted(first, last));
    }
    return new DayRange(first, last);
  }

  public static DayRange ending(LocalDate last, int length) {
    return new DayRange(last.minusDays(length - 1), last);
  }

  /** Returns the calendar period that holds a day. */
  public static DayRange around(LocalDate day, CalendarUnit unit) {
    return new DayRange(unit.start(day), unit.end(day));
  }

  public int length() {
    return (int) ChronoUnit.DAYS.between(first, last) + 1;
  }

  public boolean holds(LocalDate day) {
    return !day.isBefore(first) && !day.isAfter(last);
  }

  /** Returns the days that this range shares with another. */
  public DayRange within(DayRange other) {
    return new DayRange(
        first.isAfter(other.first) ? first : other.first,
        last.isBefore(other.last) ? last : other.last);
  }

  /** Returns how many of some sorted days come before the first. */
  public int countBefore(List<LocalDate> sorted) {
    int place = Collections.binarySearch(sorted, first);
    return place < 0 ? ~place : place;
  }

  /** Returns how many of some sorted days do not come after the last. */
  public int countUpToEnd(List<LocalDate> sorted) {
    int place = Collections.binarySearch(sorted, last);
    return place < 0 ? ~place : place + 1;
  }

  /** Returns how many of some sorted days lie in this range. */
  public int count(List<LocalDate> sorted) {
    return last.isBefore(first) ? 0 : countUpToEnd(sorted) - countBefore(sorted);
  }

  /** Returns a view of those of some days that lie in this range. */
  public NavigableSet<LocalDate> of(NavigableSet<LocalDate> days) {
    return last.isBefore(first)
        ? Collections.emptyNavigableSet()
        : days.subSet(first, true, last, true);
  }
}
