package distinctly.store.cells;

import distinctly.store.days.DayRange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses few periods whose sketches together hold some days, and no day that must not be counted.
 * Days without data do no harm, so the current year serves a trailing window.
 */
public final class CoverPlanner {
  private final List<LocalDate> chosen;
  private final List<LocalDate> stored;

  /** Takes the days to count and all days with data, both in order. */
  public CoverPlanner(Collection<LocalDate> chosen, Collection<LocalDate> stored) {
    this.chosen = new ArrayList<>(chosen);
    this.stored = new ArrayList<>(stored);
  }

  /** Covers the chosen days of a range, longest periods first. It may leave out a known part. */
  public List<Period> cover(DayRange range, @Nullable DayRange known) {
    List<Period> cover = new ArrayList<>();
    add(cover, Span.YEAR, range, known);
    cover.sort(Comparator.comparing(Period::span).reversed());
    return cover;
  }

  private void add(List<Period> cover, Span span, DayRange range, @Nullable DayRange known) {
    for (int at = range.countBefore(chosen), end = range.countUpToEnd(chosen); at < end; ) {
      Period period = span.around(chosen.get(at));
      var whole = new DayRange(period.first(), period.last());
      DayRange part = whole.within(range);
      int allowed = span == Span.DAY ? 1 : part.count(chosen);
      int needed = allowed - (known == null ? 0 : part.within(known).count(chosen));
      // A union costs about as much to read as a third of its parts.
      if (3 * needed > allowed && (span == Span.DAY || allowed == whole.count(stored))) {
        cover.add(period);
      } else if (needed > 0) {
        add(cover, span.shorter(), part, known);
      }
      at += allowed;
    }
  }
}
