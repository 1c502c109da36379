package distinctly.engine.page;

import distinctly.grammar.CalendarUnit;
import distinctly.store.Cohorts;
import distinctly.store.Count;
import distinctly.store.Query;
import distinctly.store.Retention;
import distinctly.store.Snapshot;
import distinctly.store.Window;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** New against returning ids, and cohorts, in the last calendar periods. periods.js draws them. */
public final class PeriodSection {
  private static final int PERIODS = 12;

  /** With fewer weeks than this to follow, a triangle of days says more. */
  private static final int LEAST_WEEKS = 3;

  private PeriodSection() {}

  /**
   * Returns the section's data for an ungrouped query, by the period asked for or one that suits.
   */
  public static Map<String, Object> of(
      Snapshot snapshot, Query query, PageDays days, @Nullable CalendarUnit asked) {
    boolean young = CalendarUnit.WEEK.between(days.first(), days.last()) < LEAST_WEEKS;
    CalendarUnit every = asked != null ? asked : young ? CalendarUnit.DAY : CalendarUnit.WEEK;
    LocalDate first = Collections.max(List.of(days.first(), every.start(days.last(), 1 - PERIODS)));
    List<Count> counts = snapshot.report(query.every(every, first).figures(Query.Figure.NEW));
    List<Integer> after = IntStream.range(1, PERIODS).boxed().toList();

    Map<String, Object> data = new LinkedHashMap<>();
    data.put("every", every.toString());
    data.put("novelty", counts.stream().map(PeriodSection::novelty).toList());
    for (Cohorts.Kind kind : Cohorts.Kind.values()) {
      var cohorts = new Cohorts(every, kind, first, days.last(), after);
      List<Retention> cells = snapshot.retention(query, cohorts);
      data.put(kind.toString(), cells.stream().map(PeriodSection::cell).toList());
    }
    return data;
  }

  private static List<?> period(Window days) {
    return List.of(days.last().toEpochDay(), days.length(), days.daysWithData());
  }

  private static Map<String, ?> novelty(Count count) {
    Count.Novelty novelty = Objects.requireNonNull(count.novelty());
    return Figures.inOrder(
        Map.of(
            "period", period(count.days()),
            "fresh", Figures.ids(novelty.newIds()),
            "returning", Figures.ids(novelty.returning()),
            "shortHistory", novelty.shortHistory()));
  }

  private static Map<String, ?> cell(Retention row) {
    return Figures.inOrder(
        Map.of(
            "period", period(row.cohort()),
            "after", row.after(),
            "later", period(row.later()),
            "seen", Figures.ids(row.seen()),
            "returned", Figures.ids(row.returned()),
            "share", Figures.share(row),
            "rough", row.isRough(),
            "shortHistory", row.shortHistory()));
  }
}
