package distinctly.input.group;

import distinctly.core.Sketch;
import distinctly.input.record.Column;
import distinctly.input.record.CopiedColumn;
import distinctly.input.record.Hashes;
import distinctly.input.record.RowBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The group table alone, for one thread that has keys and hashes of its own. A key is any bytes,
 * and has one sketch of each of several kinds.
 */
public final class SketchesByKey {
  /** A key, and a group for each kind of sketch. */
  @SuppressWarnings("ArrayRecordComponent") // entries are never compared
  public record Entry(byte[] key, List<Group> groups) {}

  private final List<Supplier<Sketch>> kinds;
  private final KeyTable keys = new KeyTable();
  private final GroupTable[] tables;
  private long bytes;

  // Rows are collected and looked up a batch at a time, so that their cache misses overlap.
  private final RowBatch batch = new RowBatch(1);
  private final CopiedColumn rowKeys = new CopiedColumn("key", batch.capacity);
  private final KeyPacker packer = new KeyPacker();
  private final int[] groupOfRow = new int[batch.capacity];
  private final Hashes[] hashes;
  private int rows;

  /** Takes what makes an empty sketch of each kind. */
  public SketchesByKey(List<Supplier<Sketch>> kinds) {
    this.kinds = List.copyOf(kinds);
    tables = new GroupTable[kinds.size()];
    hashes = new Hashes[kinds.size()];
    Arrays.setAll(tables, i -> new GroupTable(keys, kinds.get(i)));
    Arrays.setAll(hashes, i -> new Hashes());
  }

  /** Makes a key the current one, and adds it if it is new. */
  public void select(byte[] key, int offset, int length) {
    if (rows == batch.capacity) {
      flush();
    }
    rowKeys.append(rows++, key, offset, length);
  }

  /** Adds a hash to the current key's sketch of a kind. Each takes one per {@link #select}. */
  public void add(int kind, long hash) {
    Hashes waiting = hashes[kind];
    waiting.rows[waiting.count] = rows - 1;
    waiting.values[waiting.count++] = hash;
  }

  private void flush() {
    batch.begin(rows);
    keys.addAll(packer.pack(batch.rows, rows, new Column[] {rowKeys}), groupOfRow);
    bytes = keys.sizeInBytes();
    for (int kind = 0; kind < tables.length; kind++) {
      tables[kind].add(hashes[kind], groupOfRow);
      hashes[kind].count = 0;
      bytes += tables[kind].sizeInBytes() - keys.sizeInBytes();
    }
    rowKeys.reset();
    rows = 0;
  }

  /** Returns about how much memory the keys and sketches take, leaving out the latest few rows. */
  public long sizeInBytes() {
    return bytes;
  }

  /** Returns the keys in the order in which they first came. Nothing can be added afterwards. */
  public Iterator<Entry> finish() {
    if (rows > 0) {
      flush();
    }
    List<IntFunction<Group>> byKind = new ArrayList<>();
    for (int kind = 0; kind < tables.length; kind++) {
      byKind.add(GroupMerger.groupsOf(tables[kind], kinds.get(kind)));
    }
    return IntStream.range(0, keys.size).mapToObj(number -> entry(number, byKind)).iterator();
  }

  private Entry entry(int number, List<IntFunction<Group>> byKind) {
    List<Group> groups = new ArrayList<>(byKind.size());
    byKind.forEach(kind -> groups.add(kind.apply(number)));
    return new Entry(GroupKeys.bytes(keys.words(number), keys.start(number)), groups);
  }
}
