package distinctly.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import distinctly.core.Sketch;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Distinctly writes; the real system loads, adds, merges and counts; Distinctly reads back. */
abstract class RoundTripContract {
  /** Returns the dialect with each set of parameters to try. */
  abstract List<Dialect> dialects() throws Exception;

  /** Has the system add ids: text, or if {@code type} says so, the integers that they spell. */
  abstract byte[] add(byte[] sketch, List<String> ids, IdType type) throws Exception;

  abstract byte[] union(byte[] first, byte[] second) throws Exception;

  abstract double count(byte[] sketch) throws Exception;

  static List<String> ids(IdType type, int from, int to) {
    String prefix = type == IdType.TEXT ? "usér-" : "";
    return LongStream.range(from - 3, to - 3).mapToObj(i -> prefix + i).toList();
  }

  static Sketch sketchOf(Dialect dialect, List<String> ids) {
    Sketch sketch = dialect.create();
    sketch.addAll(ids);
    return sketch;
  }

  static void assertSameRegisters(byte[] theirs, Sketch ours) {
    assertArrayEquals(
        ours.toHyperLogLog().registers(), Dialect.read(theirs).toHyperLogLog().registers());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 6, 20, 100, 300, 1500, 20_000})
  void theSystemCarriesOnFromOurSketch(int count) throws Exception {
    for (Dialect untyped : dialects()) {
      for (IdType type : count == 100 ? IdType.values() : new IdType[] {IdType.TEXT}) {
        Dialect dialect = untyped.withIdType(type);
        int total = count + count / 2 + 1;
        List<String> more = ids(type, count / 2, total);
        Sketch ours = sketchOf(dialect, ids(type, 0, count));
        Sketch all = sketchOf(dialect, ids(type, 0, total));

        byte[] extended = add(ours.toBytes(), more, type);
        byte[] united = union(ours.toBytes(), sketchOf(dialect, more).toBytes());

        assertSameRegisters(extended, all);
        assertSameRegisters(united, all);
        assertCounts(ours.toBytes(), ours);
        assertCounts(extended, all);
      }
    }
  }

  /** The two estimators see the same registers, so they differ by less than either's error. */
  private void assertCounts(byte[] bytes, Sketch expected) throws Exception {
    double value = expected.estimate().value();
    assertThat(count(bytes)).isCloseTo(value, within(0.5 + expected.standardError() * value));
  }

  @Test
  void theRarestRanksSurvive() throws Exception {
    for (Dialect untyped : dialects()) {
      Dialect dialect = untyped.withIdType(IdType.TEXT);
      for (int count : new int[] {0, 30_000}) {
        Sketch ours = sketchOf(dialect, ids(IdType.TEXT, 0, count));
        for (int bit = 0; bit < Long.SIZE; bit++) {
          ours.addHash(1L << bit | (long) bit << 58);
          ours.addHash(1L << bit | bit);
        }
        List<String> more = List.of("", "a", "x".repeat(200));
        byte[] extended = add(ours.toBytes(), more, IdType.TEXT);
        ours.addAll(more);

        assertSameRegisters(extended, ours);
      }
    }
  }
}
