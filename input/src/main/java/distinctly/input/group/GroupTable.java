package distinctly.input.group;

import distinctly.core.Sketch;
import distinctly.input.record.Hashes;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Groups by number: each has a key, a backlog of hashes and, once that has filled, a sketch. */
final class GroupTable {
  /** How many hashes of a group wait where speed counts. */
  private static final int MANY_PENDING = 128;

  /** How many wait where memory is short. More would outgrow their sketch. */
  private static final int FEW_PENDING = 16;

  final KeyTable keys;
  final PendingHashes pending = new PendingHashes();

  /** Whether to save memory rather than time. */
  boolean frugal;

  private final Supplier<Sketch> newSketch;
  private final PendingHashes.Sink toSketches = this::addToSketch;
  private long[] buffer = {};
  private @Nullable Sketch[] sketches = new Sketch[0];

  /** How many hashes have gone into each sketch. */
  private long[] ids = new long[0];

  private long sketchBytes;

  GroupTable(Supplier<Sketch> newSketch) {
    this(new KeyTable(), newSketch);
  }

  /** Creates a table whose keys other tables may share. */
  GroupTable(KeyTable keys, Supplier<Sketch> newSketch) {
    this.keys = keys;
    this.newSketch = newSketch;
  }

  /** Adds hashes to groups whose keys are known already. */
  void add(Hashes hashes, int[] groupOfRow) {
    extend();
    for (int i = 0, count = hashes.count; i < count; i++) {
      pending.add(groupOfRow[hashes.rows[i]], hashes.values[i]);
    }
    pending.flush(toSketches);
  }

  /** Adds hashes to one group whose key is known already. */
  void addToOne(Hashes hashes, int group) {
    extend();
    addToSketch(group, hashes.values, 0, hashes.count);
  }

  private void extend() {
    pending.extendTo(keys.size, frugal ? FEW_PENDING : MANY_PENDING);
  }

  private void addToSketch(int group, long[] hashes, int offset, int count) {
    Sketch sketch = takeSketch(group);
    sketch = sketch == null ? newSketch.get() : sketch;
    sketch.addHashes(hashes, offset, count);
    put(group, sketch, count);
  }

  private void put(int group, Sketch sketch, long added) {
    if (group >= ids.length) {
      ids = Arrays.copyOf(ids, 2 * group + 1);
      sketches = Arrays.copyOf(sketches, ids.length);
    }
    sketches[group] = sketch;
    sketchBytes += sketch.sizeInBytes();
    ids[group] += added;
  }

  /** Takes over one group of another table, which has been sealed. */
  void absorb(GroupTable other, int theirs) {
    KeyTable from = other.keys;
    int group =
        keys.add(from.words(theirs), from.start(theirs), from.end(theirs), from.hash(theirs));
    extend();
    int count = other.pending.count(theirs);
    Sketch more = other.takeSketch(theirs);
    if (more != null) {
      Sketch own = takeSketch(group);
      put(group, own == null ? more : own.merge(more), other.ids[theirs]);
    }
    buffer = count <= buffer.length ? buffer : new long[count];
    other.pending.copy(theirs, buffer, 0);
    for (int i = 0; i < count; i++) {
      pending.add(group, buffer[i]);
    }
    pending.flush(toSketches);
  }

  /** Removes and returns a group's sketch. Once the table is sealed, any thread may. */
  @Nullable Sketch takeSketch(int group) {
    Sketch sketch = group < sketches.length ? sketches[group] : null;
    if (sketch != null) {
      sketches[group] = null;
      sketchBytes -= sketch.sizeInBytes();
    }
    return sketch;
  }

  /** Returns the number of hashes that a group of a sealed table got, repeats included. */
  long ids(int group) {
    return (group < ids.length ? ids[group] : 0) + pending.count(group);
  }

  /** Returns about how much memory the table takes. It means nothing once the table is sealed. */
  long sizeInBytes() {
    return keys.sizeInBytes() + pending.sizeInBytes() + sketchBytes + 12L * ids.length;
  }
}
