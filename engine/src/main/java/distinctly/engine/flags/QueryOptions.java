package distinctly.engine.flags;

import distinctly.engine.Engine;
import distinctly.engine.Question;
import distinctly.grammar.CalendarUnit;
import distinctly.grammar.Condition;
import distinctly.grammar.Dates;
import distinctly.store.Query;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a store's keys and days. */
final class QueryOptions {
  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description =
          "Count only the keys, or days, that meet COL=VALUE, or the same with != < <= > >=, or"
              + " COL~REGEX or COL!~REGEX. Repeatable.")
  private List<String> where = new ArrayList<>();

  @Option(
      names = "--as-of",
      paramLabel = "DATE",
      description =
          "The last day, as 2026-01-31, today or yesterday. Default: the newest day with data.")
  @Nullable String asOf;

  @Option(names = "--from", paramLabel = "DATE", description = "The first day.")
  @Nullable String from;

  @Option(
      names = "--to",
      paramLabel = "DATE",
      description = "The last day of a report, or of cohorts, which are followed up to --as-of.")
  @Nullable String to;

  @Option(
      names = "--every",
      paramLabel = "PERIOD",
      description = "Count by the calendar's day, week (from Monday) or month.")
  @Nullable CalendarUnit every;

  /** Returns the question that a query makes with these options. */
  Question ask(Engine engine, Path store, Query query) {
    Query chosen = query.where(Condition.parseAll(where)).asOf(date(engine, store, asOf));
    return engine
        .ask(store, chosen)
        .from(date(engine, store, from))
        .to(date(engine, store, to))
        .every(every);
  }

  private static @Nullable LocalDate date(Engine engine, Path store, @Nullable String text) {
    return text == null ? null : engine.date(store, text);
  }

  /** Reads lists of numbers of days, or returns the defaults if there are none. */
  static int[] days(List<String> lists, int... defaults) {
    int[] days =
        lists.stream()
            .flatMap(list -> Stream.of(list.split(",", 0)))
            .mapToInt(Dates::days)
            .toArray();
    return days.length == 0 ? defaults : days;
  }
}
