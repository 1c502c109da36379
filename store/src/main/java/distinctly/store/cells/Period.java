package distinctly.store.cells;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedSet;

/**
 * A calendar day, month or year. A sketch's row id is its period's first day and its key's number,
 * so one period's sketches lie together and need no index.
 */
public record Period(Span span, LocalDate first, LocalDate last) {
  public static Period ofRow(Span span, long row) {
    return span.around(LocalDate.ofEpochDay(row >> Integer.SIZE));
  }

  public static int keyOf(long row) {
    return (int) row;
  }

  public long row(int key) {
    return first.toEpochDay() << Integer.SIZE | key;
  }

  /** Returns the first day and the length, as a number: a record's own hashCode is slow to link. */
  long name() {
    return row((int) (last.toEpochDay() - first.toEpochDay()));
  }

  public long lastRow() {
    return row(Integer.MAX_VALUE);
  }

  public NavigableSet<LocalDate> within(NavigableSet<LocalDate> days) {
    return days.subSet(first, true, last, true);
  }

  /** Returns the periods of one span that hold any of these days, in order. */
  public static List<Period> holding(SortedSet<LocalDate> days, Span span) {
    List<Period> periods = new ArrayList<>();
    Period period = null;
    for (LocalDate day : days) {
      if (period == null || day.isAfter(period.last)) {
        period = span.around(day);
        periods.add(period);
      }
    }
    return periods;
  }

  @Override
  public String toString() {
    String day = first.toString();
    return switch (span) {
      case DAY -> "the day " + day;
      case MONTH -> "the month " + day.substring(0, day.length() - "-01".length());
      case YEAR -> "the year " + first.getYear();
    };
  }
}
