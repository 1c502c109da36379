package distinctly.input.group;

import distinctly.input.record.Hashes;
import distinctly.input.record.RowBatch;
import java.util.Arrays;

/**
 * One thread's rows on their way to {@link SharedGroups}. The more rows a shard gets at once, the
 * more often they share its pages of memory, and looking those up is most of the cost.
 */
final class ShardRouter {
  /** A row is its key's hash and length, its id's hash, and its key. */
  private static final int HEADER = 2;

  private static final int MOST_WORDS = 1 << 13;
  private static final int NO_ID = Integer.MIN_VALUE;

  private final SharedGroups shared;
  private final int capacity;
  private final long[][] waiting = new long[SharedGroups.SHARDS][];
  private final int[] used = new int[SharedGroups.SHARDS];
  private final KeyList keys = new KeyList();
  private final Hashes hashes = new Hashes();
  private final int[] groupOfRow = new int[RowBatch.MAX_ROWS];

  /** Creates a router that takes at most about so many bytes. */
  ShardRouter(SharedGroups shared, long memory) {
    this.shared = shared;
    capacity = (int) Math.min(MOST_WORDS, memory / Long.BYTES / waiting.length);
    shared.reserve((long) Long.BYTES * capacity * waiting.length);
    Arrays.setAll(waiting, shard -> new long[capacity]);
    Arrays.setAll(keys.rows, row -> row);
  }

  /** Takes the keys of some rows, and the hashes of those among them that have an id. */
  void add(KeyList rows, Hashes ids) {
    for (int i = 0, id = 0; i < rows.count; i++) {
      int shard = SharedGroups.shard(rows.hashes[i]);
      int length = rows.ends[i] - rows.starts[i];
      if (used[shard] + HEADER + length > waiting[shard].length) {
        send(shard, HEADER + length);
      }
      long[] words = waiting[shard];
      int at = used[shard];
      boolean hasId = id < ids.count && ids.rows[id] == rows.rows[i];
      words[at] =
          (long) rows.hashes[i] << 32 | Integer.toUnsignedLong(length | (hasId ? 0 : NO_ID));
      words[at + 1] = hasId ? ids.values[id++] : 0;
      System.arraycopy(rows.words, rows.starts[i], words, at + HEADER, length);
      used[shard] = at + HEADER + length;
    }
  }

  /** Sends on the rows that still wait. */
  void flush() {
    for (int shard = 0; shard < waiting.length; shard++) {
      send(shard, 0);
    }
  }

  /** Empties a shard's array, and leaves it with room for so many words. */
  private void send(int shard, int room) {
    keys.words = waiting[shard];
    for (int at = 0; at < used[shard]; ) {
      at = list(at, used[shard]);
      shared.add(shard, keys, hashes, groupOfRow);
    }
    used[shard] = 0;
    if (waiting[shard].length != Math.max(capacity, room)) {
      waiting[shard] = new long[Math.max(capacity, room)];
    }
  }

  /** Lists a batch of the waiting rows, and returns where the next one starts. */
  private int list(int at, int end) {
    long[] words = keys.words;
    int row = 0;
    int ids = 0;
    for (; at < end && row < RowBatch.MAX_ROWS; row++) {
      long header = words[at];
      keys.hashes[row] = (int) (header >>> 32);
      hashes.values[ids] = words[at + 1];
      hashes.rows[ids] = row;
      ids += ~(int) header >>> 31;
      keys.starts[row] = at + HEADER;
      at += HEADER + ((int) header & ~NO_ID);
      keys.ends[row] = at;
    }
    keys.count = row;
    hashes.count = ids;
    return at;
  }
}
