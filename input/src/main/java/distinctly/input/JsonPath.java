package distinctly.input;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A place in a record, such as {@code user.id}, and the keys that lead on from it. Dots may be
 * nesting or part of a key, so several chains of keys can lead to the same place.
 */
final class JsonPath {
  /** Up to this many keys, comparing each is quicker than looking one up. */
  private static final int FEW = 8;

  @SuppressWarnings("ArrayRecordComponent")
  private record Step(byte[] key, long prefix, int index, JsonPath path) {}

  /** The dotted name with its final dot; empty for the record itself. */
  final String prefix;

  @Nullable Column column;

  /** Whether this is among the columns found when all are read. */
  boolean listed;

  /** The last record that had a value here, to notice a second one. */
  long lastRecord = -1;

  private final Map<String, Step> byKey = new HashMap<>();
  private Step[] steps = new Step[0];
  private int count;
  private int expected;

  JsonPath(String prefix) {
    this.prefix = prefix;
  }

  boolean leadsOn() {
    return count > 0;
  }

  void link(String key, JsonPath path) {
    byte[] bytes = key.getBytes(StandardCharsets.UTF_8);
    long first = Words.prefix(Arrays.copyOf(bytes, Long.BYTES), 0, bytes.length);
    Step step = new Step(bytes, first, count, path);
    if (byKey.putIfAbsent(key, step) == null) {
      steps = count < steps.length ? steps : Arrays.copyOf(steps, 2 * count + 1);
      steps[count++] = step;
    }
  }

  @Nullable JsonPath follow(byte[] bytes, int start, int end) {
    int length = end - start;
    long first = Words.prefix(bytes, start, length);
    if (count > FEW) {
      return followOneOfMany(bytes, start, end, first);
    }
    for (int i = 0; i < count; i++) {
      if (matches(steps[i], bytes, start, end, first)) {
        return steps[i].path;
      }
    }
    return null;
  }

  /** Records tend to repeat their keys in order, so the search starts after the last hit. */
  private @Nullable JsonPath followOneOfMany(byte[] bytes, int start, int end, long first) {
    for (int tries = 0; tries < FEW; tries++) {
      Step step = steps[expected];
      expected = expected + 1 == count ? 0 : expected + 1;
      if (matches(step, bytes, start, end, first)) {
        return step.path;
      }
    }
    Step step = byKey.get(Values.decode(bytes, start, end));
    if (step == null) {
      return null;
    }
    expected = step.index + 1 == count ? 0 : step.index + 1;
    return step.path;
  }

  private static boolean matches(Step step, byte[] bytes, int start, int end, long first) {
    return step.prefix == first
        && step.key.length == end - start
        && (end - start <= Long.BYTES
            || Arrays.equals(step.key, 0, step.key.length, bytes, start, end));
  }
}
