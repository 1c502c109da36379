package distinctly.engine;

import distinctly.engine.alert.Alerts;
import distinctly.grammar.CalendarUnit;
import distinctly.grammar.Limit;
import distinctly.store.Cohorts;
import distinctly.store.Count;
import distinctly.store.Query;
import distinctly.store.Retention;
import distinctly.store.Snapshot;
import distinctly.store.Store;
import java.io.IOException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A question about the keys of a store that a query chooses. Each answer comes from the store as it
 * was at one moment.
 */
public final class Question {
  private static final int DAYS_IN_CHART = 365;
  private static final int DAYS_IN_TRIANGLE = 30;

  private final Store store;
  private final Query query;
  private @Nullable LocalDate from;
  private @Nullable LocalDate to;
  private boolean daily;
  private @Nullable CalendarUnit every;
  private Cohorts.Kind cohort = Cohorts.Kind.ACTIVE;
  private @Nullable Limit failAbove;
  private @Nullable Integer maxAge;
  private @Nullable String title;

  /** A report, and the same as an HTML page with charts that needs no other file. */
  public record Page(Answer<Count> report, String html) {}

  Question(Store store, Query query) {
    this.store = store;
    this.query = query;
  }

  /**
   * Sets the first day of a series or of retention. Any other report then has one window, from this
   * day to the query's last.
   */
  public Question from(@Nullable LocalDate first) {
    from = first;
    return this;
  }

  /** Makes the report a series, with the windows that end on every day. */
  public Question daily(boolean daily) {
    this.daily = daily;
    return this;
  }

  /** Makes the report, or the cohorts, one for each calendar period. */
  public Question every(@Nullable CalendarUnit period) {
    every = period;
    return this;
  }

  /**
   * Sets the last day of a report, in place of the query's, or of retention's cohorts. Those are
   * still followed up to the query's last day.
   */
  public Question to(@Nullable LocalDate last) {
    to = last;
    return this;
  }

  /** Sets who belongs to a cohort: by default, all who were active in its period. */
  public Question cohort(Cohorts.Kind kind) {
    cohort = kind;
    return this;
  }

  /** Gives the report an alert for counts that are surely above a limit, in the top or not. */
  public Question failAbove(@Nullable Limit limit) {
    failAbove = limit;
    return this;
  }

  /** Gives the report an alert if the newest day with data is more days than this before today. */
  public Question maxAge(@Nullable Integer days) {
    maxAge = days;
    return this;
  }

  /** Sets the heading of the {@link #page}, which by default names the id and the conditions. */
  public Question title(@Nullable String text) {
    title = text;
    return this;
  }

  /** Counts the ids of each key in each window or period, in the query's order of keys. */
  public Answer<Count> report() {
    try (Snapshot snapshot = store.read()) {
      return report(snapshot, windowed(snapshot));
    }
  }

  /** Does the same, and draws the page. */
  public Page page() throws IOException {
    try (Snapshot snapshot = store.read()) {
      Query windowed = windowed(snapshot);
      return new Page(report(snapshot, windowed), html(snapshot, windowed));
    }
  }

  /** Draws the page alone, which spares the work of the report. */
  public String html() throws IOException {
    try (Snapshot snapshot = store.read()) {
      return html(snapshot, windowed(snapshot));
    }
  }

  private String html(Snapshot snapshot, Query windowed) throws IOException {
    LocalDate first = first(snapshot);
    LocalDate yearAgo = lastDay(snapshot).minusDays(DAYS_IN_CHART - 1);
    first = daily || from != null || first.isAfter(yearAgo) ? first : yearAgo;
    return new ReportPage(snapshot, windowed, first).render(store.file(), title, every, isDated());
  }

  /**
   * Counts how many of each period's ids were seen again in later periods. Those are days, unless
   * {@link #every} says otherwise.
   *
   * @param after how many periods later. If none is given: 1, 7 and 28, or with {@link #every} each
   *     later week or month, or each of the next 30 days
   */
  public Answer<Retention> retention(int... after) {
    try (Snapshot snapshot = store.read()) {
      LocalDate end = snapshot.lastDay(query.everyDay());
      LocalDate last = to == null || to.isAfter(end) ? end : to;
      LocalDate first = first(snapshot, last);
      if (after.length == 0 && every == null) {
        after = new int[] {1, 7, 28};
      } else if (after.length == 0 && every != null) {
        int most = every == CalendarUnit.DAY ? DAYS_IN_TRIANGLE : every.between(first, end);
        after = IntStream.rangeClosed(1, Math.max(1, most)).toArray();
      }
      CalendarUnit period = every == null ? CalendarUnit.DAY : every;
      var cohorts = new Cohorts(period, cohort, first, last, IntStream.of(after).boxed().toList());
      return RetentionAnswer.of(snapshot, query, cohorts, every != null);
    }
  }

  /** Returns the first day: by default the first with data for the query, if that is in time. */
  private LocalDate first(Snapshot snapshot) {
    return first(snapshot, lastDay(snapshot));
  }

  private LocalDate first(Snapshot snapshot, LocalDate last) {
    if (from != null && from.isAfter(last)) {
      throw new IllegalArgumentException("--from " + from + " is after the last day, " + last);
    }
    return from != null ? from : snapshot.firstDay(query).filter(last::isAfter).orElse(last);
  }

  private LocalDate lastDay(Snapshot snapshot) {
    return to == null ? snapshot.lastDay(query) : to;
  }

  private Query windowed(Snapshot snapshot) {
    if (daily && every != null) {
      throw new IllegalArgumentException(
          "--daily moves trailing windows, and --every counts calendar periods; give one");
    }
    Query resolved = snapshot.resolve(to == null ? query : query.asOf(to));
    return isDated()
        ? resolved.windows((int) ChronoUnit.DAYS.between(first(snapshot), lastDay(snapshot)) + 1)
        : resolved;
  }

  /** Returns whether the report has one window, from the first day to the last. */
  private boolean isDated() {
    return from != null && !daily && every == null;
  }

  private Answer<Count> report(Snapshot snapshot, Query windowed) {
    if (failAbove != null && failAbove.isShare() && !ReportAnswer.hasShares(windowed)) {
      throw new IllegalArgumentException(
          "--fail-above %s needs --by or --where, since everybody's share is always 100%%"
              .formatted(failAbove));
    }
    Query asked =
        every != null
            ? windowed.every(every, first(snapshot))
            : daily ? windowed.daily(first(snapshot)) : windowed;
    Answer<Count> answer = ReportAnswer.of(snapshot, asked);
    if (maxAge != null) {
      answer.alerts(Alerts.olderThan(maxAge, snapshot, asked));
    }
    if (failAbove != null) {
      answer.alerts(
          Alerts.above(
              failAbove,
              asked.hasTop() ? all -> snapshot.forEachCount(asked, all) : answer.rows()::forEach));
    }
    return answer;
  }
}
