package distinctly.input.refine;

import distinctly.grammar.Bounds;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.ColumnTest;
import distinctly.input.format.Table;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import distinctly.input.record.ValueRange;
import distinctly.input.time.TimeParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules out the parts of a file in which, by the ranges of their values, no record can pass. */
final class PartFilter implements Table.Skipping {
  /**
   * A test on a stored column, or on a {@code period} that is derived from it.
   *
   * @param place the column's place among the stored ones
   */
  private record Check(ColumnTest test, int place, @Nullable Column period) {}

  private final List<Check> checks = new ArrayList<>();
  private final RowBatch bothEnds = new RowBatch(1);
  private final TimeParser parser;
  private final DayColumns days;

  PartFilter(TimeParser parser) {
    this.parser = parser;
    this.days = new DayColumns(parser, null, false);
  }

  /** Adds a test on the column at some place or, if one is named, on a period of that time. */
  void add(ColumnTest test, int place, @Nullable String period) {
    checks.add(new Check(test, place, period == null ? null : days.column(period)));
  }

  @Override
  public synchronized boolean skips(Table.Ranges part) throws IOException {
    for (Check check : checks) {
      ValueRange range = part.of(check.place);
      if (range != null && check.period != null) {
        range = periods(range, check.period);
      }
      if (range != null && !range.bounds().mayPass(check.test)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the range of some times' periods, or null unless all those times are sure to be read.
   */
  private @Nullable ValueRange periods(ValueRange times, Column period) {
    Bounds bounds = times.order() == Bounds.Order.TIMES ? null : times.bounds();
    if (bounds != null && bounds.high().length == 0) {
      return times; // All are missing, and so are their periods.
    } else if ((bounds != null && !areInOrder(times, bounds))
        || days.period(times.ends(), 0) == TimeParser.INVALID
        || days.period(times.ends(), 1) == TimeParser.INVALID) {
      return null;
    }
    bothEnds.begin(2);
    days.derive(bothEnds, times.ends());
    boolean years = ColumnNames.same(period.name, "year");
    return new ValueRange(
        period, years ? Bounds.Order.NUMBERS : Bounds.Order.TIMES, times.someMissing());
  }

  /** Returns whether text or numbers between the ends are times between the ends' times. */
  private boolean areInOrder(ValueRange times, Bounds bounds) {
    return Arrays.equals(bounds.low(), bounds.high())
        || (times.order() == Bounds.Order.NUMBERS
            && parser.readsInOrder(times.ends().text(0), times.ends().text(1)));
  }
}
