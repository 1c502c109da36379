package distinctly.input.refine;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.Definitions;
import distinctly.grammar.Expression;
import distinctly.grammar.FunctionCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What the names in a request mean in one file, and so which of its columns must be read. */
final class ColumnPlan {
  /**
   * What a name stands for.
   *
   * @param fromTime whether the expression's column is derived from the time, and so is not stored
   */
  record Meaning(Expression expression, boolean fromTime) {}

  /** The file's columns that are needed. */
  final List<String> stored = new ArrayList<>();

  /** Those of them that may hold lists, since a function takes them apart. */
  final List<String> lists = new ArrayList<>();

  /** The calls of {@code each}, inner ones first. */
  final List<Expression> expansions = new ArrayList<>();

  private final Definitions definitions;
  private final Predicate<String> isOwn;
  private final boolean hasTime;
  private final boolean byArrival;

  /** Takes whether there is a time, and whether that is only the arrival or a column of days. */
  ColumnPlan(Definitions definitions, Predicate<String> isOwn, boolean hasTime, boolean byArrival) {
    this.byArrival = byArrival;
    this.definitions = definitions;
    this.isOwn = isOwn;
    this.hasTime = hasTime;
  }

  /** Returns what a name means, without planning to read it. */
  Meaning meaning(String name) {
    Expression expression = definitions.resolve(name, isOwn);
    return new Meaning(
        expression,
        hasTime && !expression.has(FunctionCall.Kind.EACH) && isDerived(expression.column()));
  }

  private boolean isDerived(String column) {
    // Where nobody has named a time, a file's own month stays what it is.
    boolean unlessOwn =
        ColumnNames.isDerivedUnlessOwn(column) || (byArrival && ColumnNames.same(column, "month"));
    return unlessOwn ? !isOwn.test(column) : ColumnNames.isDerived(column);
  }

  /** Returns what the name of the time means, which is never derived from the time. */
  Meaning meaningOfTime(String name) {
    return new Meaning(definitions.resolve(name, isOwn), false);
  }

  /** Plans to read whatever is needed for something. */
  void need(Meaning meaning) {
    Expression expression = meaning.expression;
    List<FunctionCall> calls = expression.calls();
    if (!meaning.fromTime && !stored.contains(expression.column())) {
      stored.add(expression.column());
    }
    for (int i = 0; i < calls.size(); i++) {
      FunctionCall.Kind kind = calls.get(i).kind();
      if (i == 0 && (kind == FunctionCall.Kind.EACH || kind == FunctionCall.Kind.ADDRESS)) {
        lists.add(expression.column());
      }
      if (kind == FunctionCall.Kind.EACH && expansion(expression.inner(i + 1)) < 0) {
        expansions.add(expression.inner(i + 1));
      } else if (kind == FunctionCall.Kind.EXTRACT) {
        calls.get(i).compile(); // So that a mistake shows before anything is read.
      }
    }
  }

  /** Returns the place of a call among the {@link #expansions}, or -1. */
  int expansion(Expression each) {
    for (int i = 0; i < expansions.size(); i++) {
      if (expansions.get(i).sameAs(each)) {
        return i;
      }
    }
    return -1;
  }
}
