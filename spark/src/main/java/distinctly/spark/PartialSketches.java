package distinctly.spark;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * One partition's rows as partial sketches, by group. When the sketches fill their allowance they
 * are handed on and a new table begins, so a group may come more than once.
 */
abstract class PartialSketches<R> implements Iterator<R> {
  private final Iterator<InternalRow> rows;
  private final List<Recipe> recipes;
  private final long allowance;
  private SketchTable table;
  private int groups;
  private int nextGroup;

  PartialSketches(Iterator<InternalRow> rows, List<Recipe> recipes, long allowance) {
    this.rows = rows;
    this.recipes = recipes;
    this.allowance = allowance;
    this.table = new SketchTable(recipes, allowance);
  }

  /** Adds an input row to its groups. */
  abstract void add(InternalRow row, SketchTable table);

  /** Returns a group as an output row. */
  abstract R output(SketchTable table, int group);

  @Override
  public final boolean hasNext() {
    if (nextGroup == groups) {
      table = new SketchTable(recipes, allowance);
      nextGroup = 0;
      while (!table.isFull() && rows.hasNext()) {
        add(rows.next(), table);
      }
      groups = table.finish();
    }
    return nextGroup < groups;
  }

  @Override
  public final R next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return output(table, nextGroup++);
  }
}
