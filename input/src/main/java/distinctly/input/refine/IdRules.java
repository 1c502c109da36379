package distinctly.input.refine;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.input.bytes.Values;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns one thread's values into ids: a whole number becomes its digits, a marker for no value
 * becomes missing, and a number that has lost digits makes its record malformed.
 */
final class IdRules {
  private static final String ROUNDED =
      " has been rounded, as by a spreadsheet or a floating-point type, so that unlike ids are now"
          + " one; export the column as text";

  private final ReadDiagnostics diagnostics;
  private final List<byte[]> nulls = new ArrayList<>();

  IdRules(ReadOptions options, ReadDiagnostics diagnostics) {
    this.diagnostics = diagnostics;
    for (String text : options.nulls()) {
      nulls.add(text.getBytes(UTF_8));
    }
  }

  /** Applies the rules to the first columns, which make up the id. */
  void apply(RowBatch batch, List<Column> columns, int parts) {
    for (int part = 0; part < parts; part++) {
      Column column = columns.get(part);
      if (clean(batch, column)) {
        batch.keep(row -> !rejectIfRounded(batch, column, row));
      }
    }
    if (parts == 1) {
      diagnostics.nullMarkers.sample(batch, columns.get(0));
    }
  }

  /** Applies them to columns that are each counted alone, and so drops no record. */
  void applyToEach(RowBatch batch, List<Column> columns) {
    for (int i = 0; i < columns.size(); i++) {
      if (clean(batch, columns.get(i))) {
        diagnostics.totals.note("a number in '" + columns.get(i).name + "'" + ROUNDED);
      }
    }
  }

  /** Returns whether a value is a rounded number. Such a one is left as it is. */
  private boolean clean(RowBatch batch, Column column) {
    boolean rounded = false;
    if (column.isText() && !column.isClean()) {
      column.loadText();
      for (int i = nextOdd(batch, column, 0); i < batch.chosen; i = nextOdd(batch, column, i + 1)) {
        int row = batch.rows[i];
        if (column.isNull(row)) {
          column.clear(row);
        } else if (Values.mayBeSpelledOut(column.bytes, column.starts[row], column.ends[row])) {
          if (column.isRounded(row)) {
            rounded = true;
          } else {
            column.simplifyNumber(row);
          }
        }
      }
    } else if (column.isFloating()) {
      column.loadText();
      for (int i = 0; i < batch.chosen; i++) {
        rounded |= column.isRounded(batch.rows[i]);
      }
    }
    for (int n = 0; n < nulls.size(); n++) {
      column.loadText();
      for (int i = 0; i < batch.chosen; i++) {
        if (column.hasText(batch.rows[i], nulls.get(n))) {
          column.clear(batch.rows[i]);
        }
      }
    }
    return rounded;
  }

  /** Passes over the chosen rows whose text is their id beyond doubt, as nearly all are. */
  private static int nextOdd(RowBatch batch, Column column, int i) {
    byte[] bytes = column.bytes;
    for (int chosen = batch.chosen; i < chosen; i++) {
      int row = batch.rows[i];
      if (Values.isOdd(bytes, column.starts[row], column.ends[row])) {
        break;
      }
    }
    return i;
  }

  private static boolean rejectIfRounded(RowBatch batch, Column column, int row) {
    boolean rounded = column.isRounded(row);
    if (rounded) {
      batch.part.reject(batch.lines[row], "the id '" + column.text(row) + "'" + ROUNDED);
    }
    return rounded;
  }
}
