package distinctly.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
}
