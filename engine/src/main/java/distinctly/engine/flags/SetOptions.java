package distinctly.engine.flags;

import distinctly.engine.Comparison;
import distinctly.grammar.Condition;
import distinctly.grammar.Dates;
import distinctly.grammar.Wording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which sets to compare, and what to count of them. */
public final class SetOptions {
  @Option(
      names = "--where-a",
      paramLabel = "CONDITION",
      description = "Like --where, for A alone: chooses its records, or its key of a store.")
  private List<String> whereA = new ArrayList<>();

  @Option(names = "--where-b", paramLabel = "CONDITION", description = "The same for B.")
  private List<String> whereB = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "NAME:CONDITION",
      description =
          "Cut a named set from one source. Repeat a name for more conditions; NAME: alone is everybody.")
  private List<String> sets = new ArrayList<>();

  @Option(
      names = "--count",
      paramLabel = "EXPRESSION",
      description = "Count only this, made of sets, & (and), | (or), - (but not) and parentheses.")
  private List<String> expressions = new ArrayList<>();

  @Option(
      names = "--funnel",
      description = "Count a, a & b, a & b & c and so on, each with its share of the step before.")
  private boolean funnel;

  @Option(
      names = "--window",
      paramLabel = "DAYS",
      description =
          "How many days of a store to compare. Default: "
              + Comparison.DEFAULT_WINDOW
              + ", or all that conditions on day choose.")
  private @Nullable String window;

  @Option(
      names = "--as-of",
      paramLabel = "DATE",
      description =
          "The last of those days, as 2026-01-31, today or yesterday. Default: the newest day with data.")
  private @Nullable String asOf;

  @Option(
      names = "--inclusion-exclusion",
      description = "Use |A| + |B| - |A or B|, the less accurate method of most other tools.")
  private boolean inclusionExclusion;

  /** Gives a comparison these flags, and returns it. */
  public Comparison applyTo(Comparison comparison) {
    comparison
        .where(Condition.parseAll(whereA), Condition.parseAll(whereB))
        .window(OptionValues.parse(window, Dates::days), null)
        .asOf(asOf)
        .count(expressions.toArray(String[]::new))
        .funnel(funnel)
        .inclusionExclusion(inclusionExclusion);
    for (String set : sets) {
      int colon = set.indexOf(':');
      if (colon < 0) {
        throw Wording.mistake("expected NAME:CONDITION, such as paid:plan=pro", set, 0);
      }
      String name = set.substring(0, colon).strip();
      String condition = set.substring(colon + 1);
      if (condition.isBlank()) {
        comparison.set(name);
      } else {
        comparison.set(name, Condition.parse(condition));
      }
    }
    return comparison;
  }
}
