package distinctly.input.group;

import distinctly.core.CompositeId;
import distinctly.core.Hasher;
import distinctly.core.Sketch;
import distinctly.input.record.Column;
import distinctly.input.record.Hashes;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.RowBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One thread's side of a {@link Grouper}: hashes each record's id, and adds it to its groups. */
final class GroupWorker implements ReadRequest.Sink {
  private final Hasher hasher;
  private final Consumer<GroupWorker> afterBatch;
  private final Column[] id;
  private final Hashes hashes = new Hashes();
  private final CompositeId composite = new CompositeId();
  private long missing;

  /** The groups of each grouping. */
  final List<LocalGroups> groups = new ArrayList<>();

  /** Creates a worker that shows itself to {@code afterBatch} whenever its groups have grown. */
  GroupWorker(
      int idColumns,
      List<List<String>> groupings,
      Supplier<Sketch> newSketch,
      Consumer<GroupWorker> afterBatch) {
    this.hasher = newSketch.get().hasher();
    this.afterBatch = afterBatch;
    this.id = new Column[idColumns];
    var packer = new KeyPacker();
    for (List<String> grouping : groupings) {
      groups.add(new LocalGroups(grouping.size(), newSketch, packer));
    }
  }

  synchronized long missing() {
    return missing;
  }

  /** Returns a table for each grouping, and starts new ones. */
  synchronized List<GroupTable> takeTables() {
    List<GroupTable> tables = new ArrayList<>();
    for (LocalGroups each : groups) {
      tables.add(each.take());
    }
    return tables;
  }

  @Override
  public synchronized void accept(RowBatch batch, List<Column> columns) {
    if (batch.chosen == 0) {
      return;
    }
    int next = take(columns, 0, id);
    if (id.length == 1) {
      id[0].hash(batch, hasher, hashes);
    } else {
      hashComposites(batch);
    }
    missing += batch.chosen - hashes.count;
    for (int i = 0; i < groups.size(); i++) {
      next = take(columns, next, groups.get(i).columns);
      groups.get(i).add(batch, hashes);
    }
    afterBatch.accept(this);
  }

  private static int take(List<Column> columns, int next, Column[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = columns.get(next++);
    }
    return next;
  }

  private void hashComposites(RowBatch batch) {
    for (Column column : id) {
      column.loadText();
    }
    hashes.count = 0;
    for (int i = 0; i < batch.chosen; i++) {
      int row = batch.rows[i];
      int lengths = 0;
      for (Column column : id) {
        int length = column.ends[row] - column.starts[row];
        composite.append(column.bytes, column.starts[row], length);
        lengths |= length;
      }
      hashes.values[hashes.count] = composite.finish(hasher);
      hashes.rows[hashes.count] = row;
      hashes.count += lengths == 0 ? 0 : 1;
    }
  }
}
