package distinctly.input.refine;

import distinctly.grammar.Expression;
import distinctly.grammar.FunctionCall;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.function.Functions;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds or makes the column of each expression, for one thread's batch. */
final class BatchColumns {
  private final ColumnPlan plan;
  private final RowBatch batch;
  private final int expanded;
  private final ReadDiagnostics diagnostics;
  private final List<String> counted;
  private final List<String> nulls;
  private final Map<String, Column> byText = new HashMap<>();
  private final List<FunctionColumn> made = new ArrayList<>();

  /** Those of the batch's own columns that are needed. */
  private final Set<Column> used = new HashSet<>();

  /** The columns that are derived from the time, if any is needed. */
  @Nullable DayColumns days;

  /**
   * Takes a batch in which the elements of so many expansions come before the stored columns, the
   * latest first.
   *
   * @param counted the stored columns in which the {@code nulls} stand for no value
   */
  BatchColumns(
      ColumnPlan plan,
      RowBatch batch,
      int expanded,
      ReadDiagnostics diagnostics,
      List<String> counted,
      List<String> nulls) {
    this.plan = plan;
    this.batch = batch;
    this.expanded = expanded;
    this.diagnostics = diagnostics;
    this.counted = counted;
    this.nulls = nulls;
  }

  Column get(ColumnPlan.Meaning meaning) {
    return get(meaning.expression(), meaning.fromTime());
  }

  Column get(Expression expression, boolean fromTime) {
    List<FunctionCall> calls = expression.calls();
    if (calls.isEmpty()) {
      return fromTime
          ? Objects.requireNonNull(days).column(expression.column())
          : use(expanded + plan.stored.indexOf(expression.column()));
    }
    FunctionCall call = calls.get(calls.size() - 1);
    if (call.kind() == FunctionCall.Kind.EACH) {
      return use(expanded - 1 - plan.expansion(expression));
    }
    String text = fromTime + " " + expression;
    Column column = byText.get(text);
    if (column == null) {
      Column argument = get(expression.inner(calls.size() - 1), fromTime);
      boolean ofId = counted.contains(expression.column());
      column = make(text, argument, diagnostics.functions.of(call), ofId ? nulls : List.of());
      byText.put(text, column);
    }
    return column;
  }

  private Column use(int place) {
    used.add(batch.columns.get(place));
    return batch.columns.get(place);
  }

  /** Returns a copy of a column under another name. */
  Column renamed(Column column, String name) {
    return make(name, column, Functions::copy, List.of());
  }

  private Column make(
      String name, Column argument, Functions.Transform transform, List<String> nullTexts) {
    var column = new FunctionColumn(name, batch, argument, transform, nullTexts);
    made.add(column);
    return column;
  }

  /** Says that the batch has new rows. */
  void begin() {
    for (int i = 0; i < made.size(); i++) {
      made.get(i).stale = true;
    }
    if (expanded > 0 && diagnostics.limitsLists()) {
      used.forEach(column -> diagnostics.addRepeated(bytesOf(column)));
    }
  }

  private long bytesOf(Column column) {
    column.loadText();
    long bytes = batch.chosen;
    for (int i = 0; i < batch.chosen; i++) {
      bytes += column.ends[batch.rows[i]] - column.starts[batch.rows[i]];
    }
    return bytes;
  }
}
