package distinctly.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a batch's chosen rows packed into words, which are quick to hash and compare. Each
 * value is four bytes of length and then its text, padded with zeros to a whole word.
 */
final class GroupKeys {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** Unpredictable, so that no file can be made whose keys all collide. */
  private static final long SEED = System.nanoTime() * MULTIPLIER;

  /** Key {@code i} is {@code words[starts[i], starts[i + 1])}. */
  long[] words = new long[8 * Batch.MAX_ROWS];

  final int[] starts = new int[Batch.MAX_ROWS + 1];
  final int[] hashes = new int[Batch.MAX_ROWS];

  void read(Batch batch, Column[] columns) {
    for (int i = 0; i < batch.chosen; i++) {
      read(i, columns, batch.rows[i]);
    }
  }

  private void read(int i, Column[] columns, int row) {
    long mixed = SEED;
    int count = starts[i];
    for (Column column : columns) {
      byte[] bytes = column.bytes;
      int at = column.starts[row];
      int end = column.ends[row];
      if (count + ((end - at) >> 3) + 2 > words.length) {
        words = Arrays.copyOf(words, 2 * (count + ((end - at) >> 3) + 2));
      }
      long word = (end - at) | Words.prefix(bytes, at, end - at) << 32;
      at += Integer.BYTES;
      while (true) {
        mixed = mix(mixed ^ word);
        words[count++] = word;
        if (at >= end) {
          break;
        }
        word = Words.prefix(bytes, at, end - at);
        at += Long.BYTES;
      }
    }
    starts[i + 1] = count;
    hashes[i] = (int) ((mixed * MULTIPLIER) >>> 32);
  }

  private static long mix(long value) {
    long product = value * MULTIPLIER;
    return product ^ (product >>> 32);
  }

  /** Returns where the value after the one at {@code at} starts. */
  static int next(long[] words, int at) {
    return at + (((int) words[at] + Integer.BYTES + Long.BYTES - 1) >> 3);
  }

  static List<@Nullable String> values(long[] words, int start, int end) {
    List<@Nullable String> values = new ArrayList<>();
    for (int at = start; at < end; at = next(words, at)) {
      values.add(value(words, at));
    }
    return values;
  }

  static @Nullable String value(long[] words, int at) {
    int length = (int) words[at];
    byte[] bytes = new byte[Long.BYTES * (next(words, at) - at)];
    for (int i = 0; i < bytes.length; i += Long.BYTES) {
      Words.set(bytes, i, words[at++]);
    }
    return length == 0 ? null : Values.decode(bytes, Integer.BYTES, Integer.BYTES + length);
  }

  /** Orders two values by their bytes, with a missing one last. */
  static int compare(long[] words, int at, long[] otherWords, int otherAt) {
    int length = (int) words[at];
    int otherLength = (int) otherWords[otherAt];
    if (length == 0 || otherLength == 0) {
      return otherLength - length;
    }
    long mine = words[at] >>> 32;
    long theirs = otherWords[otherAt] >>> 32;
    for (int left = Math.min(length, otherLength) - Integer.BYTES;
        mine == theirs && left > 0;
        left -= Long.BYTES) {
      mine = words[++at];
      theirs = otherWords[++otherAt];
    }
    return mine == theirs
        ? length - otherLength
        : Long.compareUnsigned(Long.reverseBytes(mine), Long.reverseBytes(theirs));
  }

  /** Recognises text that starts like {@code 2024-01}, which sorts by date as it is. */
  static boolean isDateOrMissing(long[] words, int at) {
    int length = (int) words[at];
    if (length < "2024-01".length()) {
      return length == 0;
    }
    long start = words[at] >>> 32 | words[at + 1] << 32;
    long dashes = length == "2024-01".length() ? 0x0000002D00000000L : 0x2D00002D00000000L;
    return Words.nonDigits(start) == 0x8000008000000000L && (start & 0xFF0000FF00000000L) == dashes;
  }
}
