package distinctly.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import distinctly.core.likelihood.CellCounts;
import distinctly.core.registers.Registers;
import distinctly.core.registers.Tokens;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExaLogLogTest extends SketchContract {
  @Override
  Sketch create(int precision, Hasher hasher) {
    return Sketch.create(precision, hasher);
  }

  @ParameterizedTest
  @CsvSource({
    "2, 10, ABBC98CE, 9.5194, 9, 13",
    "2, 1000, CA937791, 983.8959, 711, 1423",
    "8, 1000, E70F6FAC, 992.0734, 964, 1022",
    "10, 100000, 097734A9, 99235.5940, 97249, 101281",
    "12, 1000000, 1D5A1945, 1000120.7418, 989805, 1010589"
  })
  void registersAndEstimatesMatchTheReference(
      int precision, int count, String crc, double value, double lower, double upper) {
    var sketch = (ExaLogLog) sketchOf(precision, TestHashes.uniform(0, count));
    ByteBuffer registers = ByteBuffer.allocate(4 << precision);
    registers.asIntBuffer().put(sketch.registers());
    var checksum = new CRC32();
    checksum.update(registers);

    assertThat("%08X".formatted(checksum.getValue())).isEqualTo(crc);
    assertThat(sketch.estimate().value()).isCloseTo(value, within(1e-4));
    assertThat(sketch.estimate().lower()).isEqualTo(lower);
    assertThat(sketch.estimate().upper()).isEqualTo(upper);
  }

  @ParameterizedTest
  @CsvSource({"1000, 1000, 1000.0025, 1000, 1000", "100000, 99976, 100000.8195, 99991, 100012"})
  void tokensAndEstimatesMatchTheReference(
      int count, int tokens, double value, double lower, double upper) {
    var sketch = (ExaLogLog) sketchOf(18, TestHashes.uniform(0, count));

    assertThat(sketch.tokens()).hasSize(tokens).contains(0xC7736BC0);
    assertThat(sketch.cells().fit().count()).isCloseTo(value, within(1e-4));
    assertThat(sketch.estimate().lower()).isEqualTo(lower);
    assertThat(sketch.estimate().upper()).isEqualTo(upper);
  }

  /** The definition, cell by cell and without any shortcut. */
  private static int[] registersByDefinition(int precision, long[] hashes) {
    boolean[][] seen = new boolean[1 << precision][256];
    for (long hash : hashes) {
      int level = Math.min(Long.numberOfLeadingZeros(hash), 62 - precision);
      seen[(int) (hash >>> 2) & (seen.length - 1)][4 * level + (int) (hash & 3) + 1] = true;
    }
    int[] registers = new int[seen.length];
    for (int i = 0; i < registers.length; i++) {
      seen[i][0] = true;
      int top = 255;
      while (!seen[i][top]) {
        top--;
      }
      registers[i] = top << 24;
      for (int gap = 1; gap <= Math.min(24, top); gap++) {
        registers[i] |= seen[i][top - gap] ? 1 << (24 - gap) : 0;
      }
    }
    return registers;
  }

  @ParameterizedTest
  @MethodSource("samples")
  void registersAndEstimatesFollowTheDefinition(Sample sample) {
    int precision = sample.precision();
    int[] registers = registersByDefinition(precision, sample.hashes());
    var cells = new CellCounts();
    for (int register : registers) {
      int top = register >>> 24;
      for (int value = Math.max(1, top - 24); value <= 4 * (63 - precision); value++) {
        boolean hit = value == top || (value < top && (register >>> (24 - top + value) & 1) == 1);
        cells.addHit(Registers.exponent(value, precision), hit ? 1 : 0);
        cells.addEmpty(Registers.exponent(value, precision), hit ? 0 : 1);
      }
    }

    assertArrayEquals(registers, ((ExaLogLog) sketchOf(precision, sample.hashes())).registers());
    assertThat(Registers.cells(registers).fit().count())
        .isCloseTo(cells.fit().count(), withinPercentage(1e-7));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6})
  void skippingSettledLevelsLosesNothingUpToSaturation(int precision) {
    // Filling the levels from the bottom up keeps the shortcut right at the edge of the new hashes.
    var random = new SplittableRandom(precision);
    long[] hashes = new long[64 * (40 << precision)];
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = random.nextLong() >>> Math.min(63, i / (40 << precision) + random.nextInt(3));
    }
    var sketch = (ExaLogLog) sketchOf(precision);
    int[] expected = new int[1 << precision];
    for (long hash : hashes) {
      boolean wasDense = sketch.isDense();
      boolean changes = Registers.insert(expected, hash);
      assertThat(sketch.addHash(hash) == changes || !wasDense).isTrue();
    }

    assertArrayEquals(registersByDefinition(precision, hashes), sketch.registers());
    assertSame(Sketch.fromBytes(sketch.toBytes()), sketch);

    Sketch inBulk = sketchOf(precision);
    for (int from = 0; from < hashes.length; from += 40) {
      inBulk.addHashes(hashes, from, 40);
      int[] registers = ((ExaLogLog) inBulk).registers().clone();
      assertThat(Arrays.stream(hashes, from, from + 40))
          .noneMatch(hash -> Registers.insert(registers, hash));
    }
    assertSame(inBulk, sketch);
  }

  @Test
  void aHashChangesARegisterAsJoiningItsValueWould() {
    var random = new SplittableRandom(1);
    for (int top = 0; top <= Registers.maxValue(2); top++) {
      for (int value = 1; value <= Registers.maxValue(2); value++) {
        int before = top << 24 | (random.nextInt() & Registers.FLAGS);
        int[] registers = {before, 0, 0, 0};
        long hash = ((Long.MIN_VALUE >>> ((value - 1) / 4)) & -16) | (value - 1) % 4;

        boolean changed = Registers.insert(registers, hash);

        assertEquals(Registers.join(before, value << 24), registers[0]);
        assertEquals(registers[0] != before, changed);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void addingInBatchesOfAnySizeEqualsAddingSingly(Sample sample) {
    long[] hashes = sample.hashes();
    var random = new SplittableRandom(hashes.length);
    for (int longest : new int[] {3, 200, 5000}) {
      Sketch sketch = sketchOf(sample.precision());
      for (int from = 0; from < hashes.length; ) {
        int length = Math.min(random.nextInt(longest + 1), hashes.length - from);
        sketch.addHashes(hashes, from, length);
        from += length - random.nextInt(length / 2 + 1);
      }
      assertSame(sketch, sketchOf(sample.precision(), hashes));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -1})
  void tokensThatCrowdOneBucketAreAllKept(int bucket) {
    int[] crowd =
        IntStream.iterate(0, token -> token + 64)
            .filter(token -> Tokens.home(token, 256) / 4 == (bucket & 63))
            .limit(192)
            .toArray();
    var sketch = (ExaLogLog) sketchOf(8);
    for (int token : crowd) {
      assertThat(sketch.addHash(Tokens.hash(token))).isTrue();
    }

    assertThat(Arrays.stream(crowd).mapToLong(Tokens::hash)).noneMatch(sketch::addHash);
    assertArrayEquals(crowd, sketch.tokens());
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-9, 0.5, 0.95, 0.9999, 1 - 1e-7, 1 - 1e-12})
  void aFewTokensHaveTheEstimateThatFittingGives(double confidence) {
    // Level 0 is the likeliest, and so comes nearest to widening the interval.
    long[] likeliest = LongStream.range(0, 12_000).map(id -> id | Long.MIN_VALUE).toArray();
    for (long[] hashes : List.of(likeliest, TestHashes.extreme(1, 3000))) {
      var sketch = (ExaLogLog) sketchOf(14);
      for (int i = 0; i < hashes.length; i++) {
        sketch.addHash(hashes[i]);
        if (i < 100 || i % 23 == 0) {
          assertEquals(Estimate.of(sketch.cells(), 1, 1, confidence), sketch.estimate(confidence));
        }
      }
    }
  }

  @Test
  void aSaturatedSketchHasNoUpperBound() {
    int[] full = new int[4];
    Arrays.fill(full, Registers.maxValue(2) << 24 | Registers.FLAGS);

    assertThat(ExaLogLog.ofRegisters(full, Hasher.standard()).estimate().upper()).isInfinite();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 5, 12})
  void itTurnsDenseOneTokenAfterThreeQuartersOfItsRegisters(int precision) {
    var sketch = (ExaLogLog) sketchOf(precision);
    for (int id = 0; id < (3 << precision) / 4; id++) {
      sketch.addHash(id);
    }
    assertThat(sketch.isDense()).isFalse();
    sketch.addHash(-1);
    assertThat(sketch.isDense()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"1, 64", "3, 64", "4, 80", "3072, 16432", "100000, 16432"})
  void sizeInBytesIsWhatTheHeapPays(int count, int bytes) {
    Sketch sketch = sketchOf(12, TestHashes.uniform(0, count));
    Sketch[] copies = new Sketch[1000];
    long allocated = Allocations.of(() -> Arrays.setAll(copies, i -> sketch.copy()));

    assertThat(sketch.sizeInBytes()).isEqualTo(bytes);
    assertThat(allocated / (double) copies.length).isCloseTo(bytes, within(4.0));
  }

  @Test
  void aBulkAddOfRepeatsLeavesATinySketch() {
    Sketch sketch = Sketch.create();
    sketch.addHashes(new long[10_000], 0, 10_000);

    assertSame(sketch, sketchOf(12, 0));
    assertThat(sketch.sizeInBytes()).isEqualTo(64);
  }

  @Test
  void bitsTimesVarianceBeatTheTargets() {
    // Two doublings in small steps meet every alignment of the count with the coder's models.
    Sketch sketch = Sketch.create();
    double bitVariance = 8 * sketch.standardError() * sketch.standardError();
    for (long id = 1; id <= 4_000_000; id++) {
      sketch.add(id);
      if (id >= 1_000_000 && id % 50_000 == 0) {
        assertThat(sketch.toBytes().length * bitVariance).isLessThan(2.15);
      }
    }
    assertThat(sketch.sizeInBytes() * bitVariance).isLessThan(3.9);
  }

  static Stream<Named<LongFunction<String>>> structuredIds() {
    return Stream.of(
        Named.of("integers", Long::toString),
        Named.of(
            "IPv4",
            n -> (n >> 24) + "." + (n >> 16 & 255) + "." + (n >> 8 & 255) + "." + (n & 255)),
        Named.of("UUIDs", n -> new UUID(0x0123456789ABCDEFL, n).toString()));
  }

  @ParameterizedTest
  @MethodSource("structuredIds")
  void sequentialIdsErrAsTheoryPredicts(LongFunction<String> ids) {
    int runs = 400;
    int count = 8000;
    double squares = 0;
    int covered = 0;
    for (int run = 0; run < runs; run++) {
      Sketch sketch = Sketch.create(4);
      LongStream.range(run * count, (run + 1) * count).mapToObj(ids).forEach(sketch::add);
      Estimate estimate = sketch.estimate();
      squares += Math.pow(estimate.value() / count - 1, 2);
      covered += estimate.lower() <= count && count <= estimate.upper() ? 1 : 0;
    }
    // Four deviations of sampling noise.
    assertThat(Math.sqrt(squares / runs))
        .isCloseTo(0.0861, withinPercentage(400 / Math.sqrt(2 * runs)));
    assertThat(covered / (double) runs).isCloseTo(0.95, within(4 * Math.sqrt(0.95 * 0.05 / runs)));
  }

  @ParameterizedTest
  @CsvSource({"0.5, 2", "0.02, 9", "0.01, 11", "0.0054, 12", "0.005, 13", "0.000085, 24"})
  void aTargetErrorGivesTheSmallestSketchThatMeetsIt(double error, int precision) {
    assertThat(Sketch.withError(error).precision()).isEqualTo(precision);
    assertThat(Sketch.withError(error).standardError()).isLessThanOrEqualTo(error);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -0.01, 0.00008, 1, 2, Double.NaN})
  void anImpossibleErrorIsRefused(double error) {
    assertThatIllegalArgumentException().isThrownBy(() -> Sketch.withError(error));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.MIN_VALUE, 0.01, 1 - 1e-12, 1 - 0x1p-53})
  void extremeConfidenceLevelsGiveOrderedFiniteBounds(double confidence) {
    for (int count : new int[] {1, 3000, 100_000}) {
      Estimate estimate = sketchOf(12, TestHashes.uniform(0, count)).estimate(confidence);
      assertThat(
              List.of(1.0, estimate.lower(), estimate.value(), estimate.upper(), 1.1 * count + 20))
          .isSorted();
    }
  }
}
