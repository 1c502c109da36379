package distinctly.input.refine;

import distinctly.grammar.Expression;
import distinctly.input.bytes.Values;
import distinctly.input.json.JsonElements;
import distinctly.input.record.Column;
import distinctly.input.record.CopiedColumn;
import distinctly.input.record.RowBatch;
import distinctly.input.time.TimeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One thread's stage for a call of {@code each}. It passes on a row for every element of a list,
 * with the element as a new first column. A value that is no list is its own one element, and an
 * empty list has a missing one, so that no record is lost to the other columns.
 */
final class ElementRows implements Consumer<RowBatch> {
  private final Expression argument;
  private final Function<RowBatch, BatchColumns> finder;
  private final Consumer<RowBatch> next;
  private final JsonElements json = new JsonElements();
  private final RowBatch out = new RowBatch(1);
  private final CopiedColumn element = new CopiedColumn("", out.capacity);

  /** The incoming row that each outgoing row is part of. */
  private final int[] origins = new int[out.capacity];

  private final List<Repeated> others = new ArrayList<>();
  private @Nullable BatchColumns columns;
  private int size;

  ElementRows(Expression each, Function<RowBatch, BatchColumns> finder, Consumer<RowBatch> next) {
    this.argument = each.inner(each.calls().size() - 1);
    this.finder = finder;
    this.next = next;
    out.columns.add(element);
  }

  @Override
  public void accept(RowBatch batch) {
    columns = columns == null ? finder.apply(batch) : columns;
    Column list = columns.get(argument, false);
    columns.begin();
    list.loadText();
    while (others.size() < batch.columns.size()) {
      others.add(new Repeated(batch.columns.get(others.size())));
      out.columns.add(others.get(others.size() - 1));
    }
    out.part = batch.part;
    for (int i = 0; i < batch.chosen; i++) {
      expand(batch, list, batch.rows[i]);
    }
    flush();
  }

  private void expand(RowBatch batch, Column list, int row) {
    int start = list.starts[row];
    int end = list.isNull(row) ? start : list.ends[row];
    boolean isList = start < end && list.bytes[start] == '[';
    int count = isList ? json.split(list.bytes, start, end) : 0;
    if (count < 0) {
      batch.part.reject(
          batch.lines[row], Values.quote(list.bytes, start, end) + " is not a JSON array");
      return;
    }
    batch.part.records--; // Its rows count in its place.
    if (count == 0) {
      list.simplifyNumber(row);
      end = isList || start == end ? list.starts[row] : list.ends[row];
      element.append(size, list.bytes, list.starts[row], end - list.starts[row]);
      added(batch, row);
    }
    for (int index = 0; index < count; index++) {
      json.copy(index, element, size);
      added(batch, row);
    }
  }

  private void added(RowBatch batch, int row) {
    origins[size] = row;
    out.lines[size++] = batch.lines[row];
    if (size == out.capacity) {
      flush();
    }
  }

  private void flush() {
    for (int i = 0; i < others.size(); i++) {
      others.get(i).fill();
    }
    out.begin(size);
    next.accept(out);
    size = 0;
    element.reset();
  }

  /** An incoming column, with each value repeated for all the elements of its record. */
  private final class Repeated extends Column {
    private final Column own;

    Repeated(Column own) {
      super(own.name, origins.length);
      this.own = own;
    }

    void fill() {
      own.loadText();
      for (int row = 0; row < size; row++) {
        copy(row);
      }
    }

    private void copy(int row) {
      bytes = own.bytes;
      set(row, own.starts[origins[row]], own.ends[origins[row]]);
    }

    @Override
    public String matchedName() {
      return own.matchedName();
    }

    @Override
    public boolean isText() {
      return own.isText();
    }

    @Override
    public boolean isFloating() {
      return own.isFloating();
    }

    @Override
    public boolean isNull(int row) {
      return own.isNull(origins[row]);
    }

    @Override
    public boolean isRounded(int row) {
      return own.isRounded(origins[row]);
    }

    @Override
    public boolean simplifyNumber(int row) {
      own.simplifyNumber(origins[row]);
      int start = starts[row];
      int end = ends[row];
      copy(row);
      return start != starts[row] || end != ends[row];
    }

    @Override
    public int day(int row, TimeParser parser) {
      return own.day(origins[row], parser);
    }
  }
}
