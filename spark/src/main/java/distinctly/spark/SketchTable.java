package distinctly.spark;

import distinctly.core.Hasher;
import distinctly.core.Sketch;
import distinctly.spark.IdAggregate.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * One task's groups, each a key and a sketch per recipe, within an allowance of heap.
 *
 * <p>With many groups, adding each hash to its sketch at once would miss the processor's cache
 * several times a row. So hashes wait in a queue, which a counting sort hands to the sketches in
 * runs.
 */
final class SketchTable {
  /** A group's share of the arrays here, with its key's and tally's object headers. */
  private static final int GROUP_BYTES = 96;

  /** A queued hash, its target, and its sorted copy. */
  private static final int QUEUED_BYTES = 20;

  private final List<Recipe> recipes;
  private final long allowance;
  private final List<byte[]> keys = new ArrayList<>();
  private final List<Tally> tallies = new ArrayList<>();
  private long bytes;

  /** An open-addressed table: half of a key's hash, then its group's number plus one. */
  private long[] index = new long[256];

  private int[] targets = new int[256];
  private long[] hashes = new long[256];
  private long[] sorted = new long[256];
  private int queued;

  SketchTable(List<Recipe> recipes, long allowance) {
    this.recipes = recipes;
    this.allowance = allowance;
  }

  /** Returns a task's part of an eighth of the heap. Spark leaves two fifths to user code. */
  static long defaultAllowance() {
    Runtime jvm = Runtime.getRuntime();
    return Math.min(128 << 20, jvm.maxMemory() / 8 / jvm.availableProcessors());
  }

  /** Returns the number of the group with this key, which is created if it is new. */
  int group(UnsafeRow row) {
    // The rows come from Spark's row writer, which starts each at the start of its array.
    byte[] key = (byte[]) row.getBaseObject();
    int length = row.getSizeInBytes();
    int hash = (int) Hasher.standard().hash(key, 0, length);
    int at = hash & (index.length - 1);
    for (; index[at] != 0; at = (at + 1) & (index.length - 1)) {
      int group = (int) index[at] - 1;
      if ((int) (index[at] >> Integer.SIZE) == hash
          && Arrays.equals(keys.get(group), 0, keys.get(group).length, key, 0, length)) {
        return group;
      }
    }
    newGroup(Arrays.copyOf(key, length));
    index[at] = ((long) hash << Integer.SIZE) | keys.size();
    if (2 * keys.size() > index.length) {
      growIndex();
    }
    return keys.size() - 1;
  }

  private void newGroup(byte[] key) {
    keys.add(key);
    bytes += key.length;
    for (Recipe recipe : recipes) {
      Sketch sketch = recipe.newSketch();
      tallies.add(new Tally(sketch, 0));
      bytes += GROUP_BYTES + sketch.sizeInBytes();
    }
  }

  private void growIndex() {
    long[] old = index;
    index = new long[2 * old.length];
    for (long entry : old) {
      int at = (int) (entry >> Integer.SIZE) & (index.length - 1);
      while (entry != 0 && index[at] != 0) {
        at = (at + 1) & (index.length - 1);
      }
      index[at] |= entry;
    }
  }

  /** Adds a hash to a group's sketch of the given recipe. */
  void add(int group, int recipe, long hash) {
    if (queued == hashes.length) {
      makeRoom();
    }
    targets[queued] = group * recipes.size() + recipe;
    hashes[queued++] = hash;
  }

  /** Grows the queue until runs are long enough, or it takes a third of the allowance. */
  private void makeRoom() {
    if (queued < 32L * tallies.size() && 2L * queued * QUEUED_BYTES <= allowance / 3) {
      bytes += (long) queued * QUEUED_BYTES;
      targets = Arrays.copyOf(targets, 2 * queued);
      hashes = Arrays.copyOf(hashes, 2 * queued);
      sorted = new long[2 * queued];
    } else {
      emptyQueue();
    }
  }

  private void emptyQueue() {
    int[] ends = new int[tallies.size() + 1];
    for (int i = 0; i < queued; i++) {
      ends[targets[i] + 1]++;
    }
    for (int target = 1; target < ends.length; target++) {
      ends[target] += ends[target - 1];
    }
    for (int i = 0; i < queued; i++) {
      sorted[ends[targets[i]]++] = hashes[i];
    }
    for (int target = 0, start = 0; start < queued; start = ends[target++]) {
      int length = ends[target] - start;
      if (length > 0) {
        Tally tally = tallies.get(target);
        bytes -= tally.sketch.sizeInBytes();
        tally.sketch.addHashes(sorted, start, length);
        bytes += tally.sketch.sizeInBytes();
        tally.ids += length;
      }
    }
    queued = 0;
  }

  boolean isFull() {
    return bytes > allowance;
  }

  /** Returns the number of groups. */
  int size() {
    return keys.size();
  }

  UnsafeRow key(int group, int fields) {
    var row = new UnsafeRow(fields);
    row.pointTo(keys.get(group), keys.get(group).length);
    return row;
  }

  Tally tally(int group, int recipe) {
    if (queued > 0) {
      emptyQueue();
    }
    return tallies.get(group * recipes.size() + recipe);
  }
}
