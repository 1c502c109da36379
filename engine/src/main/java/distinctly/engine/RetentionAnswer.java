package distinctly.engine;

import distinctly.grammar.CalendarUnit;
import distinctly.grammar.Wording;
import distinctly.store.Cohorts;
import distinctly.store.Query;
import distinctly.store.Retention;
import distinctly.store.Snapshot;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gives retention's rows their columns, and lays them out as a triangle for people. */
final class RetentionAnswer {
  private RetentionAnswer() {}

  /**
   * Follows some cohorts.
   *
   * @param triangle whether people get a line for each cohort, and not one for each row
   */
  static Answer<Retention> of(Snapshot snapshot, Query query, Cohorts cohorts, boolean triangle) {
    CalendarUnit every = cohorts.every();
    var answer = new Answer<>(snapshot.retention(query, cohorts));
    LocalDate first = every.start(cohorts.first());
    LocalDate end = snapshot.lastDay(query.everyDay());
    int furthest = cohorts.after().get(cohorts.after().size() - 1);
    LocalDate reach = every.end(every.start(cohorts.last(), furthest));
    LocalDate last = reach.isBefore(end) ? reach : end;
    snapshot.notes(query, first).forEach(answer::note);
    if (answer.rows().isEmpty()) {
      answer.note(
          "no %s with ids is early enough to have a %1$s %s after it"
              .formatted(every, cohorts.after().get(0)));
    }

    Scope scope = Scope.of(snapshot, first, last, snapshot.resolve(query).conditions());
    boolean firstSeen = cohorts.kind() == Cohorts.Kind.FIRST_SEEN;
    String cohort =
        (firstSeen ? "the ids first seen " : "the ids seen ")
            + (every == CalendarUnit.DAY ? "on each date" : "in each " + every);
    scope.periods(every).sharesOf(cohort);
    if (triangle) {
      answer.field("period", row -> every.label(row.date()));
    }
    answer
        .text("date", row -> row.date().toString())
        .integer("seen", row -> Math.round(row.seen().value()))
        .integer("after", Retention::after)
        .estimate(Retention::returned)
        .share(Retention::share)
        .field("days_with_data", row -> (long) row.cohort().daysWithData())
        .field("later_days_with_data", row -> (long) row.later().daysWithData())
        .field("unfinished", row -> row.later().unfinished())
        .remark("note", RetentionAnswer::remarks)
        .footnote("Of %s, those seen again so many %ss after it.".formatted(cohort, every))
        .detail("cohort", cohorts.kind().toString());
    if (firstSeen) {
      LocalDate since = snapshot.firstDay(query.everyDay()).orElse(first);
      scope.history(snapshot, since, last, ReportAnswer.hasShares(query));
      answer.field("short_history", Retention::shortHistory);
      if (answer.rows().stream().anyMatch(Retention::shortHistory)) {
        answer.note(Scope.shortHistory(since));
      }
    }
    if (triangle && !answer.rows().isEmpty()) {
      layOut(answer, every);
    }
    return answer.scope(scope).notesInJson();
  }

  private static String remarks(Retention row) {
    var remarks = new StringJoiner("; ").setEmptyValue("");
    if (!cohortRemarks(row).isEmpty()) {
      remarks.add(cohortRemarks(row));
    }
    if (!row.later().isWhole()) {
      remarks.add(row.later() + (row.later().unfinished() ? " is still running" : " lacks data"));
    }
    return remarks.toString();
  }

  private static String cohortRemarks(Retention row) {
    var remarks = new StringJoiner("; ");
    if (!row.cohort().shortfall().isEmpty()) {
      remarks.add(row.cohort().shortfall());
    }
    return (row.shortHistory() ? remarks.add("short history") : remarks).toString();
  }

  private static void layOut(Answer<Retention> answer, CalendarUnit every) {
    Map<LocalDate, NavigableMap<Integer, Retention>> lines = new LinkedHashMap<>();
    var gaps = new TreeSet<Integer>();
    double margin = 0;
    for (Retention row : answer.rows()) {
      lines.computeIfAbsent(row.date(), date -> new TreeMap<>()).put(row.after(), row);
      gaps.add(row.after());
      margin = Math.max(margin, row.isRough() ? 0 : row.margin());
    }
    var triangle = new Answer<>(List.copyOf(lines.values()));
    triangle
        .remark(every.toString(), line -> every.label(any(line).date()))
        .remark("note", line -> cohortRemarks(any(line)))
        .figure("ids", line -> Wording.integer(Math.round(any(line).seen().value())));
    gaps.forEach(gap -> triangle.figure("+" + gap + " ", line -> cell(line.get(gap))));
    if (answer.rows().stream().anyMatch(row -> !row.later().isWhole())) {
      answer.footnote(
          "* That " + every + " is still running or lacks days, so its share may be low.");
    }
    String others = "The";
    if (answer.rows().stream().anyMatch(Retention::isRough)) {
      answer.footnote("~ Cannot be told from none, or may be off by more than 5 points.");
      others = "The other";
    }
    String within =
        String.format(
            Locale.ROOT,
            "%s shares are within %.1f points (95%%). ",
            others,
            Math.ceil(1000 * margin) / 10);
    boolean allRough = answer.rows().stream().allMatch(Retention::isRough);
    answer
        .footnote((allRough ? "" : within) + "--output tsv gives every interval.")
        .laidOutAs(triangle);
  }

  private static Retention any(NavigableMap<Integer, Retention> line) {
    return line.firstEntry().getValue();
  }

  private static String cell(@Nullable Retention row) {
    return row == null
        ? ""
        : (row.isRough() ? "~" : "")
            + String.format(Locale.ROOT, "%.1f%%", 100 * row.share().value())
            + (row.later().isWhole() ? " " : "*");
  }
}
