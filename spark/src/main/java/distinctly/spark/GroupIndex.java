package distinctly.spark;

import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/**
 * Numbers distinct keys from 0, in the order they first come. A key is an {@link UnsafeRow}, which
 * is whole 8-byte words. Keys are looked up a batch at a time, so that their cache misses overlap.
 */
final class GroupIndex {
  static final int BATCH = 256;

  /** An open-addressed table: a key's hash in the upper half, its place in words in the lower. */
  private long[] slots = new long[256];

  /** Each key as its group's number and its length in one word, then its words. Place 0 is none. */
  private long[] words = new long[256];

  private int wordCount = 1;
  private int[] places = new int[64];
  private int size;

  private long[] batchWords = new long[4 * BATCH];
  private final int[] batchStarts = new int[BATCH + 1];
  private final int[] batchHashes = new int[BATCH];
  private int batchSize;

  /** Keeps the compiler from dropping the reads that only fetch memory. */
  @SuppressWarnings("UnusedVariable")
  private long fetched;

  /** Adds a copy of a key to the batch, which must not be full. */
  void stage(UnsafeRow key) {
    int start = batchStarts[batchSize];
    int length = key.getSizeInBytes() / Long.BYTES;
    batchWords = withRoom(batchWords, start + length);
    long hash = 0;
    for (int i = 0; i < length; i++) {
      long word =
          Platform.getLong(key.getBaseObject(), key.getBaseOffset() + (long) Long.BYTES * i);
      batchWords[start + i] = word;
      hash = mix(hash ^ word);
    }
    batchHashes[batchSize] = (int) mix(hash);
    batchStarts[batchSize + 1] = start + length;
    batchSize++;
  }

  private static long mix(long value) {
    long product = value * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> Integer.SIZE);
  }

  /** Writes the group of each of the batch's keys, and starts a new batch. */
  void resolve(int[] groups) {
    long sum = 0;
    for (int i = 0; i < batchSize; i++) {
      groups[i] = (int) slots[batchHashes[i] & (slots.length - 1)];
    }
    for (int i = 0; i < batchSize; i++) {
      sum += words[groups[i]];
    }
    fetched = sum;
    for (int i = 0; i < batchSize; i++) {
      groups[i] = group(batchHashes[i], batchStarts[i], batchStarts[i + 1] - batchStarts[i]);
    }
    batchSize = 0;
  }

  private int group(int hash, int start, int length) {
    int at = hash & (slots.length - 1);
    for (; slots[at] != 0; at = (at + 1) & (slots.length - 1)) {
      int place = (int) slots[at];
      if (upper(slots[at]) == hash && holds(place, start, length)) {
        return upper(words[place]);
      }
    }
    slots[at] = pair(hash, wordCount);
    places = size < places.length ? places : Arrays.copyOf(places, 2 * size);
    places[size] = wordCount;
    words = withRoom(words, wordCount + 1 + length);
    words[wordCount] = pair(size, length);
    System.arraycopy(batchWords, start, words, wordCount + 1, length);
    wordCount += 1 + length;
    if (2 * size >= slots.length) {
      growSlots();
    }
    return size++;
  }

  private boolean holds(int place, int start, int length) {
    boolean same = (int) words[place] == length;
    for (int i = 0; same && i < length; i++) {
      same = words[place + 1 + i] == batchWords[start + i];
    }
    return same;
  }

  private void growSlots() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long slot : old) {
      if (slot != 0) {
        int at = upper(slot) & (slots.length - 1);
        while (slots[at] != 0) {
          at = (at + 1) & (slots.length - 1);
        }
        slots[at] = slot;
      }
    }
  }

  private static long[] withRoom(long[] array, int length) {
    return length <= array.length ? array : Arrays.copyOf(array, length + length / 2);
  }

  private static long pair(int upper, int lower) {
    return ((long) upper << Integer.SIZE) | lower;
  }

  private static int upper(long pair) {
    return (int) (pair >> Integer.SIZE);
  }

  /** Returns the number of groups in the batches resolved so far. */
  int size() {
    return size;
  }

  long sizeInBytes() {
    long longs = (long) slots.length + words.length + batchWords.length;
    return Long.BYTES * longs + (long) Integer.BYTES * places.length;
  }

  UnsafeRow key(int group, int fields) {
    int place = places[group];
    var key = new UnsafeRow(fields);
    long offset = Platform.LONG_ARRAY_OFFSET + Long.BYTES * (place + 1L);
    key.pointTo(words, offset, Long.BYTES * (int) words[place]);
    return key;
  }
}
