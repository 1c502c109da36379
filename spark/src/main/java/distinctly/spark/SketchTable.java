package distinctly.spark;

import distinctly.core.Sketch;
import distinctly.spark.IdAggregate.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext$;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * One task's groups, each a key and a sketch per recipe, within an allowance of heap.
 *
 * <p>With many groups, adding each hash to its sketch at once would miss the processor's cache
 * several times a row. So hashes wait in a queue, which a counting sort hands to the sketches in
 * runs.
 */
final class SketchTable {
  /** A tally and its share of the arrays here. */
  private static final int TALLY_BYTES = 40;

  /** A queued hash, its target, and its sorted copy. */
  private static final int QUEUED_BYTES = 20;

  private final List<Recipe> recipes;
  private final long allowance;
  private final GroupIndex index = new GroupIndex();
  private final List<Tally> tallies = new ArrayList<>();
  private long tallyBytes;

  // The batch of rows whose groups are not known yet, and the hashes that they brought.
  private final int[] groups = new int[GroupIndex.BATCH];
  private final long[] batchHashes;
  private final boolean[] batchHasHash;
  private int rows;

  private int[] targets = new int[256];
  private long[] hashes = new long[256];
  private long[] sorted = new long[256];
  private int queued;

  SketchTable(List<Recipe> recipes, long allowance) {
    this.recipes = recipes;
    this.allowance = allowance;
    this.batchHashes = new long[GroupIndex.BATCH * recipes.size()];
    this.batchHasHash = new boolean[batchHashes.length];
  }

  /** Returns a task's part of an eighth of the heap. Spark leaves two fifths to user code. */
  static long defaultAllowance() {
    return Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 8 / slots(SparkEnv.get().conf()));
  }

  /** Returns how many tasks share this JVM, which may be far from its number of processors. */
  static int slots(SparkConf conf) {
    String master = conf.get("spark.master", "");
    return master.matches("local(\\[.*)?")
        ? SparkContext$.MODULE$.numDriverCores(master)
        : conf.getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
  }

  /** Makes the group with this key the current one, and creates it if it is new. */
  void select(UnsafeRow key) {
    if (rows == GroupIndex.BATCH) {
      emptyBatch();
    }
    index.stage(key);
    rows++;
  }

  /** Adds a hash to the current group's sketch of a recipe. Each takes one per {@link #select}. */
  void add(int recipe, long hash) {
    int at = (rows - 1) * recipes.size() + recipe;
    batchHashes[at] = hash;
    batchHasHash[at] = true;
  }

  private void emptyBatch() {
    index.resolve(groups);
    int width = recipes.size();
    while (tallies.size() < index.size() * width) {
      Sketch sketch = recipes.get(tallies.size() % width).newSketch();
      tallies.add(new Tally(sketch, 0));
      tallyBytes += TALLY_BYTES + sketch.sizeInBytes();
    }
    for (int row = 0, at = 0; row < rows; row++) {
      for (int recipe = 0; recipe < width; recipe++, at++) {
        if (batchHasHash[at]) {
          enqueue(groups[row] * width + recipe, batchHashes[at]);
        }
      }
    }
    Arrays.fill(batchHasHash, false);
    rows = 0;
  }

  private void enqueue(int target, long hash) {
    if (queued == hashes.length) {
      makeRoom();
    }
    targets[queued] = target;
    hashes[queued++] = hash;
  }

  /** Grows the queue until runs are long enough, or it takes a third of the allowance. */
  private void makeRoom() {
    if (queued < 32L * tallies.size() && 2L * queued * QUEUED_BYTES <= allowance / 3) {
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
        tallyBytes -= tally.sketch.sizeInBytes();
        tally.sketch.addHashes(sorted, start, length);
        tallyBytes += tally.sketch.sizeInBytes();
        tally.ids += length;
      }
    }
    queued = 0;
  }

  /** Returns whether the table has passed its allowance. An empty one never has. */
  boolean isFull() {
    long bytes = tallyBytes + index.sizeInBytes() + (long) QUEUED_BYTES * hashes.length;
    return bytes > allowance && !tallies.isEmpty();
  }

  /** Brings the sketches up to date for reading, and returns the number of groups. */
  int finish() {
    emptyBatch();
    emptyQueue();
    return index.size();
  }

  UnsafeRow key(int group, int fields) {
    return index.key(group, fields);
  }

  Tally tally(int group, int recipe) {
    return tallies.get(group * recipes.size() + recipe);
  }
}
