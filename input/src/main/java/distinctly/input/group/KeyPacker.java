package distinctly.input.group;

import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import java.util.Arrays;

/**
 * Makes the {@linkplain GroupKeys keys} of a batch's rows. A key's hash is the sum of its values'
 * hashes, so that a value that all rows share is hashed once.
 */
final class KeyPacker {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** Unpredictable, so that no file can be made whose keys all collide. */
  private static final long SEED = System.nanoTime() * MULTIPLIER;

  private static final int PAIR = 2 * Long.BYTES;

  /** The longest text that fits in one pair of words, after its length. */
  private static final int SHORT = PAIR - Integer.BYTES;

  /** For each number of bytes that a pair holds, the masks of its words. */
  private static final long[] FIRST_MASKS = new long[2 * PAIR];

  private static final long[] SECOND_MASKS = new long[2 * PAIR];

  static {
    for (int bytes = 0; bytes <= PAIR; bytes++) {
      FIRST_MASKS[bytes] = Words.mask(bytes);
      SECOND_MASKS[bytes] = Words.mask(Math.max(0, bytes - Long.BYTES));
    }
  }

  private final KeyList keys = new KeyList();

  /** The length of every key, if that is what the list's starts say, and else -1. */
  private int knownStride = -1;

  /** Returns the keys of at least one row, given in ascending order. The list is used again. */
  KeyList pack(int[] rows, int count, Column[] columns) {
    System.arraycopy(rows, 0, keys.rows, 0, count);
    keys.count = count;
    boolean allShort = true;
    for (Column column : columns) {
      column.loadText();
      allShort &= isShort(column, rows[0], rows[column.uniform ? 0 : count - 1] + 1);
    }
    if (!allShort) {
      knownStride = -1;
      packLong(columns);
      return keys;
    }
    // Short values have a known size, so that whole columns can be packed one after another.
    int stride = 2 * columns.length;
    for (int i = 0; stride != knownStride && i < keys.starts.length; i++) {
      keys.starts[i] = i * stride;
      keys.ends[i] = (i + 1) * stride;
    }
    knownStride = stride;
    ensure(stride * count);
    Arrays.fill(keys.hashes, 0, count, 0);
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].uniform) {
        int before = keys.hashes[0];
        packShort(columns[i], i, stride, 1);
        repeat(2 * i, stride, keys.hashes[0] - before);
      } else {
        packShort(columns[i], i, stride, count);
      }
    }
    return keys;
  }

  long sizeInBytes() {
    return (long) Long.BYTES * keys.words.length;
  }

  private void ensure(int size) {
    if (size > keys.words.length) {
      keys.words = Arrays.copyOf(keys.words, Math.max(size, 2 * keys.words.length));
    }
  }

  private static boolean isShort(Column column, int from, int to) {
    int room = 0;
    for (int row = from; row < to; row++) {
      room |= SHORT - (column.ends[row] - column.starts[row]);
    }
    return room >= 0;
  }

  private void packShort(Column column, int index, int stride, int count) {
    byte[] bytes = column.bytes;
    long[] words = keys.words;
    for (int i = 0, place = 2 * index; i < count; i++, place += stride) {
      int row = keys.rows[i];
      int at = column.starts[row];
      int length = column.ends[row] - at;
      int held = (length + Integer.BYTES) & (2 * PAIR - 1);
      long first = (length | Words.get(bytes, at) << 32) & FIRST_MASKS[held];
      long second = Words.get(bytes, at + Integer.BYTES) & SECOND_MASKS[held];
      words[place] = first;
      words[place + 1] = second;
      keys.hashes[i] += hash(mix(seed(index), first, second));
    }
  }

  /** Gives all keys the short value that the first has at some place. */
  private void repeat(int place, int stride, int hash) {
    long[] words = keys.words;
    long first = words[place];
    long second = words[place + 1];
    for (int i = 1, count = keys.count; i < count; i++) {
      words[place += stride] = first;
      words[place + 1] = second;
      keys.hashes[i] += hash;
    }
  }

  private void packLong(Column[] columns) {
    for (int i = 0, end = 0, count = keys.count; i < count; i++) {
      keys.starts[i] = end;
      keys.hashes[i] = 0;
      for (int index = 0; index < columns.length; index++) {
        end = packLong(i, columns[index], index, end);
      }
      keys.ends[i] = end;
    }
  }

  /** Writes one value of the i-th key at some place, and returns where it ends. */
  private int packLong(int i, Column column, int index, int place) {
    byte[] bytes = column.bytes;
    int at = column.starts[keys.rows[i]];
    int length = column.ends[keys.rows[i]] - at;
    ensure(place + (length >> 3) + 3);
    long[] words = keys.words;
    long state = seed(index);
    long first = length | Words.get(bytes, at) << 32;
    int left = length + Integer.BYTES;
    for (at += Integer.BYTES; left > PAIR; at += PAIR, left -= PAIR) {
      long second = Words.get(bytes, at);
      words[place++] = first;
      words[place++] = second;
      state = mix(state, first, second);
      first = Words.get(bytes, at + Long.BYTES);
    }
    first &= FIRST_MASKS[left];
    long second = Words.get(bytes, at) & SECOND_MASKS[left];
    words[place] = first;
    words[place + 1] = second;
    keys.hashes[i] += hash(mix(state, first, second));
    return place + 2;
  }

  private static long seed(int column) {
    return SEED * (2L * column + 1);
  }

  private static long mix(long state, long first, long second) {
    long product = (state ^ first) * MULTIPLIER;
    product = (product ^ (product >>> 32) ^ second) * MULTIPLIER;
    return product ^ (product >>> 32);
  }

  private static int hash(long state) {
    return (int) ((state * MULTIPLIER) >>> 32);
  }
}
