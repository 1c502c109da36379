package distinctly.store;

import distinctly.core.Estimate;
import distinctly.core.Share;
import distinctly.core.Sketch;
import distinctly.core.Venn;
import distinctly.grammar.CalendarUnit;
import distinctly.grammar.Wording;
import distinctly.store.cells.OrderedTasks;
import distinctly.store.days.DayRange;
import distinctly.store.days.Frames;
import distinctly.store.days.Frames.Frame;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The cohorts that {@link Snapshot#retention} follows: one for each calendar period that holds any
 * day from the first to the last.
 *
 * @param after how many periods later to look
 */
public record Cohorts(
    CalendarUnit every, Kind kind, LocalDate first, LocalDate last, List<Integer> after) {
  private static final int BYTES_PER_ROW = 250;

  /** Few enough that an interrupt soon ends the work of every thread. */
  private static final int VISITS_PER_TASK = 64;

  /** Who belongs to a period's cohort. */
  public enum Kind {
    /** Every id that was seen in it. */
    ACTIVE,
    /** The ids that were seen in it and on no earlier day. */
    FIRST_SEEN;

    /** Returns the word as it is typed. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Checks the dates, and puts {@code after} in order without repeats. */
  public Cohorts {
    DayRange.checked(first, last);
    int[] gaps = after.stream().mapToInt(Integer::intValue).toArray();
    after = Arrays.stream(Query.lengths(gaps, "the time until a return")).boxed().toList();
  }

  /** A later period, and the ids that were seen in it. */
  private record Visit(int after, Window days, Sketch ids) {}

  List<Retention> follow(Snapshot snapshot, Query query) {
    Query unchosen = query.everyDay();
    LocalDate start = every.start(first);
    LocalDate end = snapshot.lastDay(unchosen);
    if (start.isAfter(end)) {
      return List.of();
    }
    List<Frame> periods = Frames.calendar(DayRange.checked(start, end), every).list();
    Timeline chosen = snapshot.timeline(query);
    Timeline all = snapshot.timeline(unchosen);
    int cohorts = Math.min(every.between(first, last) + 1, periods.size() - 1);
    requireRoom(periods, cohorts, chosen, snapshot.memory());
    Map<Integer, Sketch> ahead = new HashMap<>();
    IntFunction<Sketch> ids =
        at -> ahead.computeIfAbsent(at, i -> snapshot.union(unchosen, periods.get(i).counted()));
    boolean firstSeen = kind == Kind.FIRST_SEEN;
    Sketch history =
        firstSeen ? snapshot.union(unchosen, all.before(start)) : snapshot.settings().sketch();

    List<Retention> rows = new ArrayList<>();
    var pipeline = new OrderedTasks<Retention>(snapshot.db, rows::add);
    for (int at = 0; at < cohorts; at++) {
      Frame period = periods.get(at);
      Window cohort = chosen.window(period);
      if (cohort.daysWithData() > 0) {
        List<Visit> visits = new ArrayList<>();
        for (int gap : after) {
          if (at + gap < periods.size() && all.knows(periods.get(at + gap))) {
            visits.add(new Visit(gap, all.window(periods.get(at + gap)), ids.apply(at + gap)));
          }
        }
        Sketch active =
            query.onDays.isEmpty() ? ids.apply(at) : snapshot.union(query, period.counted());
        Sketch known = history;
        boolean isShort = firstSeen && Timeline.isShort(all.daysBefore(cohort.first()), cohort);
        for (int from = 0; from < visits.size(); from += VISITS_PER_TASK) {
          List<Visit> some = visits.subList(from, Math.min(visits.size(), from + VISITS_PER_TASK));
          pipeline.submit(() -> returns(cohort, active, known, isShort, some));
        }
      }
      history = firstSeen ? Sketch.union(history, ids.apply(at)) : history;
      ahead.remove(at);
    }
    pipeline.finish();
    return rows;
  }

  private void requireRoom(List<Frame> periods, int cohorts, Timeline chosen, long memory) {
    long most = memory / BYTES_PER_ROW;
    long rows = 0;
    for (int at = 0; at < cohorts && rows <= most; at++) {
      if (chosen.window(periods.get(at)).daysWithData() > 0) {
        int later = periods.size() - at;
        rows += after.stream().filter(gap -> gap < later).count();
      }
    }
    if (rows > most) {
      throw new Query.TooCostlyException(
          "the cohorts have more rows than the " + Wording.integer(most) + " that fit", memory);
    }
  }

  /** Follows the active ids that were not known before, unless there are none. */
  private static List<Retention> returns(
      Window cohort, Sketch active, Sketch known, boolean isShort, List<Visit> visits) {
    Estimate seen = Venn.of(active, known).count("a - b");
    List<Retention> rows = new ArrayList<>();
    for (Visit visit : seen.upper() == 0 ? List.<Visit>of() : visits) {
      Venn venn = Venn.of(active, known, visit.ids);
      Estimate returned = venn.count("(a - b) & c").atMost(seen.upper());
      Share share = venn.share("c", "a - b");
      rows.add(new Retention(cohort, visit.after, visit.days, seen, returned, share, isShort));
    }
    return rows;
  }
}
