package distinctly.input.group;

import distinctly.core.CompositeId;
import distinctly.core.Hasher;
import distinctly.input.record.Column;
import distinctly.input.record.Hashes;
import distinctly.input.record.RowBatch;
import java.util.List;

/** Hashes the ids of one thread's batches, which may have several columns. */
final class IdHasher {
  private final Hasher hasher;
  private final Hashes hashes = new Hashes();
  private final CompositeId composite = new CompositeId();

  IdHasher(Hasher hasher) {
    this.hasher = hasher;
  }

  /** Returns the hashes of the chosen rows that have an id. They are used again. */
  Hashes hash(RowBatch batch, List<Column> id) {
    if (id.size() == 1) {
      id.get(0).hash(batch, hasher, hashes);
    } else {
      hashComposites(batch, id.toArray(new Column[0]));
    }
    return hashes;
  }

  private void hashComposites(RowBatch batch, Column[] id) {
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
