package distinctly.engine.flags;

import distinctly.core.Estimator;
import distinctly.core.Sketch;
import distinctly.engine.Engine;
import distinctly.engine.Question;
import distinctly.grammar.Dates;
import distinctly.grammar.Limit;
import distinctly.store.Query;
import distinctly.store.Query.Figure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a report. */
public final class ReportOptions {
  @Mixin private GroupOptions groups = new GroupOptions();

  @Option(
      names = "--window",
      paramLabel = "DAYS",
      description = "The windows' lengths. Default: 7,28,365.")
  private List<String> window = new ArrayList<>();

  @Option(
      names = "--share-of",
      paramLabel = "COLS",
      description = "Give shares of the ids with the same values in these columns, not of all.")
  private List<String> shareOf = new ArrayList<>();

  @Option(names = "--daily", description = "Show the windows that end on every day.")
  private boolean daily;

  @Option(names = "--compare", description = "Give the change since the window or period before.")
  private boolean compare;

  @Option(
      names = "--sort",
      paramLabel = "ORDER",
      description = "The order, which --top follows: size, or change for the surest growth first.")
  private Query.Order sort = Query.Order.SIZE;

  @Option(names = "--new", description = "Split each count into new and returning ids.")
  private boolean novelty;

  @Option(names = "--stickiness", description = "Give the mean daily count over each count.")
  private boolean stickiness;

  @Option(
      names = "--fail-above",
      paramLabel = "LIMIT",
      description = "Exit with 3 if any count is surely above a number, or any share above P%%.")
  private @Nullable String failAbove;

  @Option(
      names = "--max-age",
      paramLabel = "DAYS",
      description = "Exit with 3 if the newest day is more days than this before today, as in 2d.")
  private @Nullable String maxAge;

  @Option(names = "--title", paramLabel = "TEXT", description = "The heading of that page.")
  public @Nullable String title;

  @Option(
      names = "--estimator",
      paramLabel = "NAME",
      description = "Count as another system would: improved, ml, classic, linear or loglog.")
  private @Nullable Estimator estimator;

  @Mixin private QueryOptions choice = new QueryOptions();

  /** Returns the question that these flags ask of a store. */
  public Question ask(Engine engine, Path store) {
    if (choice.every != null && !window.isEmpty()) {
      throw new IllegalArgumentException(
          "--every and --window both set the days to count; give one");
    }
    if (choice.to != null && choice.asOf != null) {
      throw new IllegalArgumentException("--to and --as-of both set the last day; give one");
    }
    if (choice.from != null && !daily && !window.isEmpty()) {
      throw new IllegalArgumentException(
          "--from and --window both set the window; give one, or add --daily");
    }
    Query query =
        Query.by(groups.columns())
            .top(groups.most())
            .windows(QueryOptions.days(window, 7, 28, 365))
            .shareOf(OptionValues.columns(shareOf))
            .figures(figures())
            .sort(sort)
            .estimator(estimator == null ? Sketch::estimate : estimator::estimate);
    if (estimator != null && (query.has(Figure.CHANGE) || query.has(Figure.NEW))) {
      throw new IllegalArgumentException(
          "changes and new ids are estimated from two sketches together, which --estimator cannot do");
    }
    return choice
        .ask(engine, store, query)
        .daily(daily)
        .failAbove(OptionValues.parse(failAbove, Limit::parse))
        .maxAge(OptionValues.parse(maxAge, ReportOptions::age))
        .title(title);
  }

  private Figure[] figures() {
    return Stream.of(Figure.values())
        .filter(
            figure ->
                switch (figure) {
                  case CHANGE -> compare;
                  case NEW -> novelty;
                  case STICKINESS -> stickiness;
                })
        .toArray(Figure[]::new);
  }

  /** Unlike a window, an age may be 0: the store must then have today. */
  private static int age(String text) {
    return text.strip().matches("0d?") ? 0 : Dates.days(text);
  }
}
