package distinctly.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row's values packed into words, which are quick to hash and compare. Each value is four bytes
 * of length and then its text, padded with zeros to a whole word.
 */
final class GroupKey {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  /** Random, so that no file can be made whose keys all collide. */
  private static final long SEED = System.nanoTime() * MULTIPLIER;

  long[] words = new long[16];
  int length;
  int hash;

  void read(Column[] columns, int row) {
    long mixed = SEED;
    int count = 0;
    for (Column column : columns) {
      byte[] bytes = column.bytes;
      int at = column.starts[row];
      int end = column.ends[row];
      if (count + (end - at) / Long.BYTES + 2 > words.length) {
        words = Arrays.copyOf(words, 2 * (count + (end - at) / Long.BYTES + 2));
      }
      long word = (end - at) | Words.prefix(bytes, at, end - at) << 32;
      mixed = mix(mixed ^ word);
      words[count++] = word;
      for (at += Integer.BYTES; at < end; at += Long.BYTES) {
        word = Words.prefix(bytes, at, end - at);
        mixed = mix(mixed ^ word);
        words[count++] = word;
      }
    }
    length = count;
    hash = (int) ((mixed * MULTIPLIER) >>> 32);
  }

  private static long mix(long value) {
    long product = value * MULTIPLIER;
    return product ^ (product >>> 32);
  }

  static List<@Nullable String> decode(long[] words) {
    byte[] bytes = new byte[words.length * Long.BYTES];
    for (int i = 0; i < words.length; i++) {
      Words.set(bytes, i * Long.BYTES, words[i]);
    }
    List<@Nullable String> values = new ArrayList<>(2);
    for (int i = 0; i < words.length; ) {
      int start = i * Long.BYTES + Integer.BYTES;
      int end = start + (int) words[i];
      values.add(start == end ? null : Values.decode(bytes, start, end));
      i = (end + Long.BYTES - 1) / Long.BYTES;
    }
    return values;
  }
}
