package distinctly.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HyperLogLogTest extends SketchContract {
  @Override
  Sketch create(int precision, Hasher hasher) {
    return HyperLogLog.create(precision, hasher);
  }

  @Test
  void everyAddMatchesAPlainArrayOnTheWayFromSparseToDense() {
    HyperLogLog sketch = HyperLogLog.create(10);
    byte[] model = new byte[1024];
    for (long hash : TestHashes.extreme(5, 1500)) {
      int index = (int) ((hash >>> 2) % 1024);
      int rank = Math.min(Long.numberOfLeadingZeros(hash), 52) + 1;

      assertThat(sketch.addHash(hash)).isEqualTo(rank > model[index]);
      model[index] = (byte) Math.max(model[index], rank);
      assertArrayEquals(model, sketch.registers());
      assertArrayEquals(model, Sketch.fromBytes(sketch.toBytes()).toHyperLogLog().registers());
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void anExaLogLogProjectsToTheHyperLogLogOfTheSameIds(Sample sample) {
    long[] hashes = sample.hashes();
    Sketch wide = Sketch.create(sample.precision());
    wide.addHashes(hashes, 0, hashes.length);

    assertSame(wide.toHyperLogLog(), sketchOf(sample.precision(), hashes));
  }

  @ParameterizedTest
  @CsvSource({"2", "3", "24"})
  void projectionsBeyondTheUsualPrecisionsAreStoredAndMerged(int precision) {
    Sketch wide = Sketch.create(precision);
    wide.addHashes(TestHashes.extreme(1, 100), 0, 100);
    HyperLogLog projected = wide.toHyperLogLog();

    assertSame(Sketch.fromBytes(projected.toBytes()), projected);
    assertSame(projected.reduce(2).merge(projected), wide.reduce(2).toHyperLogLog());
  }

  @ParameterizedTest
  @CsvSource({"0, 64, 9", "10, 120, 39", "1000, 8248, 3000", "1000000, 16440, 8250"})
  void memoryAndBytesFollowTheCount(int count, int memory, int stored) {
    Sketch sketch = sketchOf(14, TestHashes.uniform(1, count));

    assertThat(sketch.sizeInBytes()).isEqualTo(memory);
    assertThat(sketch.toBytes()).hasSizeBetween(stored * 95 / 100, stored);
  }

  @Test
  void aUnionIgnoresAbsentSketches() {
    assertSame(Sketch.union(null, sketchOf(8, 4), null, sketchOf(8, -4)), sketchOf(8, 4, -4));
    assertThatThrownBy(() -> Sketch.union(null, null)).hasMessageContaining("at least one");
  }

  @Test
  void anExaLogLogIsRefusedEitherWayRound() {
    assertThatThrownBy(() -> sketchOf(8).merge(Sketch.create()))
        .isInstanceOf(IncompatibleSketchException.class)
        .hasMessageContainingAll("HyperLogLog[", "ExaLogLog[", "forgotten");
    assertThatThrownBy(() -> Sketch.create().merge(sketchOf(8)))
        .isInstanceOf(IncompatibleSketchException.class);
  }

  @Test
  void theLayoutsAreAsSpecified() {
    HyperLogLog sketch = HyperLogLog.create(4);
    sketch.raise(3, 2);
    sketch.raise(15, 40);
    assertThat(payload(sketch.toBytes())).isEqualTo("20" + "04" + "00c2" + "03e8");

    for (int index = 0; index < 16; index++) {
      sketch.raise(index, index == 0 ? 16 : 1);
    }
    assertThat(payload(sketch.toBytes())).isEqualTo("2204" + "01" + "f00100000000000f" + "1028");
    assertThat(payload(sketch.toRawBytes())).isEqualTo("2104" + "10010102010101010101010101010128");
  }

  private static String payload(byte[] bytes) {
    return HexFormat.of().formatHex(Arrays.copyOfRange(bytes, 3, bytes.length - 4));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 00c200, cannot take 3 bytes",
    "0, 0041008100c101010141, cannot take 10 bytes",
    "0, 00c200c3, out of order",
    "0, 0401, register 16",
    "0, 00c0, rank 0",
    "0, 00fc, rank 60",
    "1, 00, '1 registers, not 16'",
    "1, 3c000000000000000000000000000000, register 0 holds 60",
    "2, 0000, cannot hold",
    "2, 400000000000000000, at least 64",
    "2, 00f000000000000000, '0 exceptions, not 1'",
    "2, 00f0000000000000000e, impossible rank 14",
    "2, 3a2000000000000000, register 0 holds 60",
    "3, '', unknown layout"
  })
  void impossibleContentsAreRefusedDespiteAValidChecksum(int layout, String hex, String fault) {
    byte[] payload = HexFormat.of().parseHex(hex);
    byte[] bytes =
        Envelope.seal(
            Envelope.begin(Envelope.HYPERLOGLOG, layout, sketchOf(4), payload.length).put(payload));

    assertThatThrownBy(() -> Sketch.fromBytes(bytes))
        .isInstanceOf(SketchFormatException.class)
        .hasMessageContaining(fault);
  }
}
