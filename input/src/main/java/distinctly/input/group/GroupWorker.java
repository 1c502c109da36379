package distinctly.input.group;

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
  private final IdHasher ids;
  private final Consumer<GroupWorker> afterBatch;
  private final int idColumns;
  private long missing;

  /** The groups of each grouping. */
  final List<LocalGroups> groups = new ArrayList<>();

  /** Creates a worker that shows itself to {@code afterBatch} whenever its groups have grown. */
  GroupWorker(
      int idColumns,
      List<List<String>> groupings,
      Supplier<Sketch> newSketch,
      Consumer<GroupWorker> afterBatch) {
    this.ids = new IdHasher(newSketch.get().hasher());
    this.afterBatch = afterBatch;
    this.idColumns = idColumns;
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
    Hashes hashes = ids.hash(batch, columns.subList(0, idColumns));
    int next = idColumns;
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
}
