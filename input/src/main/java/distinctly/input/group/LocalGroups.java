package distinctly.input.group;

import distinctly.core.Sketch;
import distinctly.input.record.Column;
import distinctly.input.record.Hashes;
import distinctly.input.record.RowBatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's groups by some columns: in a table of its own, until it joins the shared ones. */
final class LocalGroups {
  /** So many keys are about what the processor's last cache holds for one thread. */
  private static final int MANY_KEYS = 1 << 17;

  final Column[] columns;

  private final Supplier<Sketch> newSketch;
  private final KeyPacker packer;
  private final int[] groupOfRow = new int[RowBatch.MAX_ROWS];
  private GroupTable table;
  private KnownCodes known;
  private long rows;
  private @Nullable ShardRouter router;

  LocalGroups(int columnCount, Supplier<Sketch> newSketch, KeyPacker packer) {
    this.columns = new Column[columnCount];
    this.newSketch = newSketch;
    this.packer = packer;
    this.table = new GroupTable(newSketch);
    this.known = new KnownCodes(columnCount);
  }

  /** Adds the groups of a batch's chosen rows, and the hashes to them. */
  void add(RowBatch batch, Hashes hashes) {
    if (router != null) {
      router.add(packer.pack(batch.rows, batch.chosen, columns), hashes);
      return;
    }
    rows += batch.chosen;
    boolean uniform = true;
    for (Column column : columns) {
      uniform &= column.uniform;
    }
    if (uniform) {
      table.keys.addAll(packer.pack(batch.rows, 1, columns), groupOfRow);
      table.addToOne(hashes, groupOfRow[batch.rows[0]]);
    } else {
      int unknown = known.lookUp(batch, columns, groupOfRow);
      if (unknown > 0) {
        table.keys.addAll(packer.pack(known.unknown, unknown, columns), groupOfRow);
        known.learn(unknown, groupOfRow);
      }
      table.add(hashes, groupOfRow);
    }
  }

  long sizeInBytes() {
    return columns.length == 0 || router != null ? 0 : table.sizeInBytes();
  }

  /** Returns whether keys come again so seldom that the table only puts off merging them. */
  boolean hasFewRepeats() {
    return table.keys.size > MANY_KEYS && rows < 3L * table.keys.size;
  }

  /** Moves the groups to shared ones, and sends all later rows there by way of some memory. */
  void join(SharedGroups shared, long memory) {
    if (columns.length > 0 && router == null) {
      shared.absorb(take());
      router = new ShardRouter(shared, memory);
    }
  }

  /** Returns the table, and starts a new one. */
  GroupTable take() {
    if (router != null) {
      router.flush();
    }
    GroupTable full = table;
    table = new GroupTable(newSketch);
    known = new KnownCodes(columns.length);
    rows = 0;
    return full;
  }
}
