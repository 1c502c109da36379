package distinctly.input.refine;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.grammar.ColumnTest;
import distinctly.grammar.Condition;
import distinctly.grammar.Numbers;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.diagnostics.ReadTotals;
import distinctly.input.diagnostics.UnmetConditions;
import distinctly.input.function.ValueCache;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Applies the conditions on one column to one thread's batches, without decoding their values. */
final class RowFilter {
  private static final int REMEMBERED = 1 << 10;

  /** A value that a condition names, and whether {@code =} and {@code !=} let it pass. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Named(byte[] text, boolean passes, UnmetConditions.Watch watch) {}

  private final Column column;
  private final List<Named> named = new ArrayList<>();
  private final List<Condition> comparisons = new ArrayList<>();

  /** For each regular expression, a text that is empty for the values that pass. */
  private final List<ValueCache.Lookup> matches = new ArrayList<>();

  private final ReadTotals totals;
  private final boolean passesMissing;
  private final boolean passesOthers;
  private final boolean namesNumber;
  private boolean noted;

  /**
   * Hashes of the values that were lately offered to a watch, so that they are not offered again.
   */
  private final int[] shown = new int[REMEMBERED];

  RowFilter(Column column, ColumnTest test, ReadDiagnostics diagnostics) {
    this.column = column;
    this.totals = diagnostics.totals;
    this.passesMissing = test.passes(null);
    List<Condition> naming = new ArrayList<>(test.conditions());
    naming.removeIf(condition -> !condition.operator().namesValue());
    var byName = new ColumnTest(test.column(), naming);
    boolean number = false;
    boolean anyEqual = false;
    for (Condition condition : test.conditions()) {
      if (condition.operator().namesValue()) {
        String plain = Numbers.plain(condition.value());
        UnmetConditions.Watch watch = diagnostics.unmet.watch(condition);
        named.add(new Named(plain.getBytes(UTF_8), byName.passes(plain), watch));
        number |= !plain.isEmpty() && Numbers.isDigit(plain.charAt(plain.length() - 1));
        anyEqual |= condition.equal();
      } else if (condition.operator().matches()) {
        matches.add(
            diagnostics
                .functions
                .cache(condition.toString(), value -> condition.holds(value) ? "" : "no")
                .lookup());
      } else {
        comparisons.add(condition);
      }
    }
    this.namesNumber = number;
    this.passesOthers = !anyEqual;
  }

  /** Looks for the named values that no record has had yet, before any row is dropped. */
  void watch(RowBatch batch) {
    for (int n = 0; n < named.size(); n++) {
      Named value = named.get(n);
      if (value.watch.seen) {
        continue;
      }
      column.loadText();
      boolean curious = value.watch.wantsOthers();
      for (int i = 0; i < rowsToTest(batch) && !value.watch.seen; i++) {
        int row = batch.rows[i];
        if (has(row, value.text)) {
          value.watch.seen = true;
        } else if (curious && isNew(row, n)) {
          value.watch.offer(column.text(row));
        }
      }
    }
  }

  /** Returns how many of the first chosen rows show all the values that the batch has. */
  private int rowsToTest(RowBatch batch) {
    return column.uniform ? Math.min(1, batch.chosen) : batch.chosen;
  }

  private boolean isNew(int row, int hash) {
    for (int at = column.starts[row]; at < column.ends[row]; at += Long.BYTES) {
      long word = Words.prefix(column.bytes, at, column.ends[row] - at);
      hash = (int) (((word + hash) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
    }
    int before = shown[hash >>> 22];
    shown[hash >>> 22] = hash;
    return hash != before;
  }

  void apply(RowBatch batch) {
    column.loadText();
    if (rowsToTest(batch) < batch.chosen) {
      batch.chosen = passes(batch.rows[0]) ? batch.chosen : 0;
    } else {
      batch.keep(this::passes);
    }
    for (int n = 0; n < matches.size(); n++) {
      keepMatching(batch, matches.get(n));
    }
  }

  private void keepMatching(RowBatch batch, ValueCache.Lookup verdicts) {
    verdicts.prepare(batch, column);
    int kept = 0;
    for (int i = 0; i < batch.chosen; i++) {
      int row = batch.rows[i];
      int start = column.starts[row];
      int end = column.ends[row];
      if (start == end || verdicts.get(row, column.bytes, start, end).length == 0) {
        batch.rows[kept++] = row;
      }
    }
    batch.chosen = kept;
  }

  private boolean passes(int row) {
    if (column.starts[row] == column.ends[row]) {
      return passesMissing;
    }
    return passesByName(row) && inRange(column.bytes, column.starts[row], column.ends[row]);
  }

  private boolean passesByName(int row) {
    for (int n = 0; n < named.size(); n++) {
      if (has(row, named.get(n).text)) {
        return named.get(n).passes;
      }
    }
    return passesOthers;
  }

  private boolean inRange(byte[] bytes, int start, int end) {
    for (int n = 0; n < comparisons.size(); n++) {
      Condition condition = comparisons.get(n);
      if (!condition.inRange(bytes, start, end)) {
        if ((!noted || condition.comparesDates()) && !condition.canCompare(bytes, start, end)) {
          noted = true;
          totals.note(condition.incomparable(Values.decode(bytes, start, end)));
        }
        return false;
      }
    }
    return true;
  }

  private boolean has(int row, byte[] plain) {
    byte[] bytes = column.bytes;
    int start = column.starts[row];
    int end = column.ends[row];
    if (namesNumber && Values.mayBeSpelledOut(bytes, start, end)) {
      if (Values.hasExponent(bytes, start, end)) {
        return Arrays.equals(Numbers.plain(column.text(row)).getBytes(UTF_8), plain);
      }
      end = Numbers.wholeEnd(bytes, start, end);
    }
    return Arrays.equals(bytes, start, end, plain, 0, plain.length);
  }
}
