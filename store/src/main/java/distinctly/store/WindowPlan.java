package distinctly.store;

import distinctly.core.Estimate;
import distinctly.core.Overlap;
import distinctly.core.Share;
import distinctly.core.Sketch;
import distinctly.core.Venn;
import distinctly.store.Query.Figure;
import distinctly.store.cells.CoveredUnions;
import distinctly.store.cells.Period;
import distinctly.store.cells.ReadingList;
import distinctly.store.cells.SlidingUnions;
import distinctly.store.cells.Unions;
import distinctly.store.days.DayRange;
import distinctly.store.days.Frames;
import distinctly.store.days.Frames.Frame;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which sketches to read for some windows, and how one key's sketches make its counts. */
final class WindowPlan {
  final Frames frames;

  /** The periods that the windows' own counts need. */
  final List<Period> ownPeriods;

  /**
   * Those, and then the periods that they are compared with. A key without ids in any is no news.
   */
  final List<Period> shownPeriods;

  /** Those, and then the periods of the other figures. */
  final List<Period> allPeriods;

  private final Query query;
  private final Runnable stopIfUnwanted;
  private final NavigableSet<LocalDate> stored;
  private final ReadingList list = new ReadingList();
  private final List<Row> rows = new ArrayList<>();
  private final Unions windows;
  private final Unions windowsBefore;
  private final Unions histories;
  private final Unions singleDays;
  private final List<DayRange> days = new ArrayList<>();

  /**
   * What is the same in one window for every key.
   *
   * @param unlike why it is not compared with the one before
   * @param firstDay the place in {@link #days} of its first day with data
   */
  private record Row(
      Window window,
      Window before,
      @Nullable String unlike,
      int daysBefore,
      int firstDay,
      int dayCount) {}

  /** Plans the counts. Before each window, any thread that works on them runs the check. */
  WindowPlan(Frames frames, Query query, Timeline timeline, Runnable stopIfUnwanted) {
    this.stopIfUnwanted = stopIfUnwanted;
    this.frames = frames;
    this.query = query;
    stored = timeline.stored();
    NavigableSet<LocalDate> chosen = timeline.grouping().days();
    List<LocalDate> dates = List.copyOf(frames.counted().of(chosen));
    List<DayRange> own = new ArrayList<>();
    List<DayRange> compared = new ArrayList<>();
    List<DayRange> earlier = new ArrayList<>();
    for (Frame frame : frames.list()) {
      stopIfUnwanted.run();
      DayRange counted = frame.counted();
      String unlike = query.has(Figure.CHANGE) ? timeline.unlike(frame) : null;
      int firstDay = counted.countBefore(dates);
      rows.add(
          new Row(
              timeline.window(frame),
              timeline.previous(frame),
              unlike,
              query.has(Figure.NEW) ? timeline.daysBefore(counted.first()) : 0,
              firstDay,
              counted.countUpToEnd(dates) - firstDay));
      own.add(counted);
      if (query.has(Figure.CHANGE) && unlike == null) {
        compared.add(frame.previous());
      }
      if (query.has(Figure.NEW)) {
        earlier.add(timeline.before(counted.first()));
      }
    }
    if (query.has(Figure.STICKINESS)) {
      dates.forEach(day -> days.add(new DayRange(day, day)));
    }
    windows = unions(own, chosen, frames.sliding());
    ownPeriods = list.periods();
    windowsBefore = unions(compared, chosen, frames.sliding());
    shownPeriods = list.periods();
    histories = unions(earlier, timeline.history(), false);
    singleDays = unions(days, chosen, false);
    allPeriods = list.periods();
  }

  private Unions unions(List<DayRange> ranges, NavigableSet<LocalDate> of, boolean sliding) {
    return sliding
        ? new SlidingUnions(ranges, of, list)
        : new CoveredUnions(ranges, frames.stride(), of, stored, list);
  }

  /** Returns a key's number of ids in each window, from its sketches of {@link #ownPeriods}. */
  List<Estimate> estimates(Unions.Source cells) {
    return estimates(windows.from(cells), rows.size());
  }

  private List<Estimate> estimates(Supplier<Sketch> unions, int count) {
    List<Estimate> estimates = new ArrayList<>(count);
    while (estimates.size() < count) {
      stopIfUnwanted.run();
      estimates.add(query.estimator.apply(unions.get()));
    }
    return estimates;
  }

  /**
   * Returns a key's counts, from its sketches of {@link #allPeriods}.
   *
   * @param wholes what each is a share of; null if that is itself
   */
  List<Count> counts(Key key, Unions.Source cells, @Nullable List<Estimate> wholes) {
    Supplier<Sketch> own = windows.from(cells);
    Supplier<Sketch> before = windowsBefore.from(cells);
    Supplier<Sketch> history = histories.from(cells);
    List<Estimate> daily = estimates(singleDays.from(cells), days.size());
    List<Count> counts = new ArrayList<>(rows.size());
    for (Row row : rows) {
      stopIfUnwanted.run();
      Sketch sketch = own.get();
      Estimate ids = query.estimator.apply(sketch);
      counts.add(
          new Count(
              key,
              row.window,
              ids,
              Share.of(ids, wholes == null ? ids : wholes.get(counts.size())),
              query.has(Figure.CHANGE) ? previous(row, before, sketch) : null,
              query.has(Figure.NEW) ? novelty(row, history.get(), sketch, ids) : null,
              query.has(Figure.STICKINESS)
                  ? Share.of(mean(daily.subList(row.firstDay, row.firstDay + row.dayCount)), ids)
                  : null));
    }
    return counts;
  }

  private Count.Previous previous(Row row, Supplier<Sketch> before, Sketch now) {
    if (row.unlike != null) {
      return new Count.Previous(row.before, null, null, row.unlike);
    }
    Sketch then = before.get();
    if (then.isEmpty()) {
      return new Count.Previous(row.before, Estimate.ZERO, null, "nobody before");
    }
    Venn.Change change = Venn.of(then, now).change("a", "b");
    return new Count.Previous(row.before, query.estimator.apply(then), change, null);
  }

  private static Count.Novelty novelty(Row row, Sketch history, Sketch now, Estimate ids) {
    Overlap overlap = Overlap.of(now, history);
    boolean isShort = Timeline.isShort(row.daysBefore, row.window);
    Estimate fresh = overlap.onlyA();
    Estimate returning = overlap.both();
    return fresh.value() < returning.value()
        ? new Count.Novelty(fresh, asRest(returning, ids, fresh), row.daysBefore, isShort)
        : new Count.Novelty(asRest(fresh, ids, returning), returning, row.daysBefore, isShort);
  }

  /** Moves the larger of two parts within its interval, so that a reader finds that they add up. */
  private static Estimate asRest(Estimate larger, Estimate whole, Estimate smaller) {
    double rest = Math.rint(whole.value()) - Math.rint(smaller.value());
    double value = Math.max(larger.lower(), Math.min(larger.upper(), rest));
    return new Estimate(value, larger.lower(), larger.upper());
  }

  /** The days share ids and so err together. Averaging their bounds allows for the worst case. */
  private static Estimate mean(List<Estimate> counts) {
    double value = 0;
    double lower = 0;
    double upper = 0;
    for (Estimate count : counts) {
      value += count.value();
      lower += count.lower();
      upper += count.upper();
    }
    int days = Math.max(1, counts.size());
    return new Estimate(value / days, lower / days, upper / days);
  }
}
