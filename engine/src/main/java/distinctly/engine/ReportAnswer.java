package distinctly.engine;

import distinctly.core.Venn.Change;
import distinctly.grammar.CalendarUnit;
import distinctly.grammar.ColumnNames;
import distinctly.store.Count;
import distinctly.store.Query;
import distinctly.store.Query.Figure;
import distinctly.store.Snapshot;
import distinctly.store.Window;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Gives a report's counts their columns, and says what they counted and compared. */
final class ReportAnswer {
  private final Snapshot snapshot;
  private final Query query;
  private final @Nullable CalendarUnit every;
  private final boolean daily;
  private final LocalDate first;
  private final LocalDate last;
  private final Answer<Count> answer;
  private final Scope scope;

  private ReportAnswer(Snapshot snapshot, Query query) {
    this.snapshot = snapshot;
    this.query = query;
    every = query.period().orElse(null);
    daily = every == null && query.seriesStart().isPresent();
    last = snapshot.lastDay(query);
    int[] windows = query.windowLengths();
    int reach = every == null ? windows[windows.length - 1] - 1 : 0;
    first = query.seriesStart().orElse(last).minusDays(reach);
    answer = new Answer<>(snapshot.report(query));
    scope = Scope.of(snapshot, first, last, query.conditions());
  }

  /** Answers a query whose conditions the snapshot has resolved. */
  static Answer<Count> of(Snapshot snapshot, Query query) {
    return new ReportAnswer(snapshot, query).build();
  }

  /** Returns whether a query counts less than everybody, so that its shares say something. */
  static boolean hasShares(Query query) {
    return !query.groupColumns().isEmpty() || !query.everyDay().conditions().isEmpty();
  }

  private Answer<Count> build() {
    snapshot.notes(query, first).forEach(answer::note);
    if (answer.rows().isEmpty()) {
      answer.note("no key has ids in these days");
    }
    List<String> by = query.groupColumns();
    answer.group(by, (count, column) -> count.key().value(by.get(column)));
    addDates();
    answer.estimate(Count::ids);
    if (hasShares(query)) {
      scope.sharesOf(whole());
      answer.share(Count::share);
    }
    answer.field("days_with_data", count -> (long) count.daysWithData());
    if (every != null) {
      answer.field("unfinished", count -> count.days().unfinished());
    }
    if (query.has(Figure.CHANGE)) {
      addChange();
    }
    if (query.has(Figure.NEW)) {
      addNovelty();
    }
    if (query.has(Figure.STICKINESS)) {
      answer.share("stickiness", count -> count.ids().upper() > 0 ? count.stickiness() : null);
      scope.say(
          "stickiness is the mean count of a day with data, over the " + thing() + "'s count");
    }
    return answer
        .remark("data on", count -> count.days().shortfall())
        .remark("note", ReportAnswer::remarks)
        .scope(scope)
        .notesInJson();
  }

  private String thing() {
    return every == null ? "window" : every.toString();
  }

  private void addDates() {
    CalendarUnit unit = every;
    if (unit != null) {
      answer
          .text("period", count -> unit.label(count.date()))
          .field("date", count -> count.days().first().toString())
          .field("window", count -> (long) count.window());
      scope.periods(unit);
      return;
    }
    if (daily) {
      answer.text("date", count -> count.date().toString());
    } else {
      answer.field("date", count -> count.date().toString());
    }
    answer.integer("window", Count::window);
    scope.say("windows are in days, and end with " + (daily ? "each date" : last));
  }

  private String whole() {
    boolean population = !snapshot.populationDays().subSet(first, true, last, true).isEmpty();
    List<String> shared = query.shareColumns();
    return "every "
        + ColumnNames.text(snapshot.settings().id())
        + (shared.isEmpty() ? "" : " with the same " + String.join(" and ", shared))
        + (population
            ? " that was active, as ingested with --everybody"
            : " that had an ingested event")
        + " in the "
        + thing();
  }

  private void addChange() {
    answer
        .rounded("previous", count -> previous(count).ids())
        .field("change", fraction(Change::value))
        .field("change_lower", fraction(Change::lower))
        .field("change_upper", fraction(Change::upper))
        .field("previous_from", count -> previous(count).days().first().toString())
        .field("previous_to", count -> previous(count).days().last().toString())
        .field("change_omitted", count -> previous(count).omitted())
        .figure("change", shown(change -> signed(change.value())))
        .interval(shown(change -> signed(change.lower()) + " – " + signed(change.upper())));
    if (every != null || daily) {
      String before = daily ? "as many days just before it" : "the " + every + " before";
      scope.say("each " + thing() + " is compared with " + before);
    } else {
      answer.rows().stream()
          .limit(query.windowLengths().length)
          .filter(count -> previous(count).ids() != null)
          .forEach(
              count -> scope.say(count.days() + " is compared with " + previous(count).days()));
    }
    if (every == CalendarUnit.MONTH) {
      scope.say("months differ in length, which alone can move a count by up to a tenth");
    }
    if (every == null && !daily && snapshot.isUnfinished(last)) {
      answer.note("a day that is still running is not compared; add --as-of yesterday");
    }
    if (query.order() == Query.Order.CHANGE && !query.groupColumns().isEmpty()) {
      Window basis = snapshot.sortedOn(query).orElse(null);
      if (basis == null) {
        answer.note("no " + thing() + " is like the one before it, so keys are in order of size");
      } else {
        scope.say("keys are in order of how surely they grew, judged by " + basis);
      }
    }
  }

  private static Count.Previous previous(Count count) {
    return Objects.requireNonNull(count.previous());
  }

  private static Function<Count, @Nullable Object> fraction(ToDoubleFunction<Change> part) {
    return count -> {
      Change change = previous(count).change();
      double value = change == null ? Double.NaN : part.applyAsDouble(change);
      return Double.isFinite(value) ? value : null;
    };
  }

  private static Function<Count, String> shown(Function<Change, String> text) {
    return count -> {
      Change change = previous(count).change();
      return change == null ? "" : text.apply(change);
    };
  }

  private static String signed(double fraction) {
    String text = String.format(Locale.ROOT, "%+,.2f%%", 100 * fraction);
    return text.substring(1).equals("0.00%") ? "0.00%" : text;
  }

  private void addNovelty() {
    answer
        .estimate("new", count -> novelty(count).newIds())
        .estimate("returning", count -> novelty(count).returning())
        .field("days_before", count -> (long) novelty(count).daysBefore())
        .field("short_history", count -> novelty(count).shortHistory());
    LocalDate since = snapshot.firstDay(query.everyDay()).orElse(last);
    scope.history(snapshot, since, last, hasShares(query));
    if (answer.rows().stream().anyMatch(count -> novelty(count).shortHistory())) {
      answer.note(Scope.shortHistory(since));
    }
  }

  private static Count.Novelty novelty(Count count) {
    return Objects.requireNonNull(count.novelty());
  }

  /** Says what a reader must know before believing a row. */
  private static String remarks(Count count) {
    var remarks = new StringJoiner("; ");
    Count.Previous previous = count.previous();
    if (count.days().unfinished()) {
      remarks.add("still running");
    } else if (previous != null && previous.omitted() != null) {
      remarks.add((previous.ids() == null ? "not compared: " : "") + previous.omitted());
    } else if (previous != null && previous.change() != null) {
      if (previous.change().lower() <= 0 && previous.change().upper() >= 0) {
        remarks.add("no clear change");
      }
    }
    if (count.novelty() != null && count.novelty().shortHistory()) {
      remarks.add("short history");
    }
    return remarks.toString();
  }
}
