package distinctly.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EstimatorTest {
  private static Sketch filled(Sketch sketch, long seed, int count) {
    sketch.addHashes(TestHashes.uniform(seed, count), 0, count);
    return sketch;
  }

  @ParameterizedTest
  @CsvSource({
    "2, 1000, 1099.4007, 891.2000",
    "8, 1000, 1028.0335, 1017.3579",
    "10, 100000, 101154.1011, 101010.3563",
    "12, 1000000, 998883.8022, 1000326.9529"
  })
  void projectionsGiveTheReferenceEstimates(int precision, int count, double improved, double ml) {
    Sketch sketch = filled(Sketch.create(precision), 0, count);

    assertThat(Estimator.IMPROVED.estimate(sketch).value()).isCloseTo(improved, within(1e-4));
    assertThat(Estimator.ML.estimate(sketch).value()).isCloseTo(ml, within(1e-4));
    assertThat(sketch.toHyperLogLog().estimate()).isEqualTo(Estimator.IMPROVED.estimate(sketch));
  }

  /** The error is the constant over the square root of the 1024 registers. */
  @ParameterizedTest
  @CsvSource({
    "IMPROVED, 2600, 0, 0.86",
    "ML, 2600, 0, 0.86",
    "CLASSIC, 2650, 0.019, 1.05",
    "LINEAR, 1024, 0, 0.85",
    "IMPROVED, 30000, 0, 1.04",
    "ML, 30000, 0, 1.04",
    "CLASSIC, 30000, 0, 1.04",
    "LOGLOG, 30000, 0, 1.30"
  })
  void biasErrorAndCoverageAreAsPublished(
      Estimator estimator, int count, double bias, double constant) {
    int runs = 600;
    double sum = 0;
    double squares = 0;
    int covered = 0;
    for (int seed = 0; seed < runs; seed++) {
      Estimate estimate = estimator.estimate(filled(HyperLogLog.create(10), seed, count));
      double error = estimate.value() / count - 1;
      sum += error;
      squares += error * error;
      covered += estimate.lower() <= count && count <= estimate.upper() ? 1 : 0;
    }
    double expected = constant / 32;

    assertThat(sum / runs).isCloseTo(bias, within(4 * expected / Math.sqrt(runs)));
    assertThat(Math.sqrt(squares / runs) / expected).isCloseTo(1, within(4 / Math.sqrt(2 * runs)));
    assertThat(covered).isGreaterThan(runs * 92 / 100);
  }

  @ParameterizedTest
  @EnumSource
  void theValueLiesInItsIntervalFromEmptyToFull(Estimator estimator) {
    assertThat(estimator.estimate(HyperLogLog.create(4))).isEqualTo(Estimate.ZERO);
    for (int count = 1; count < 100_000; count *= 3) {
      Estimate estimate = estimator.estimate(filled(HyperLogLog.create(6), count, count));
      assertThat(List.of(0.0, estimate.lower(), estimate.value(), estimate.upper())).isSorted();
    }
  }

  @Test
  void registersThatCanRiseNoFurtherHaveNoUpperBound() {
    byte[] full = new byte[16];
    Arrays.fill(full, (byte) 59);
    Sketch sketch = HyperLogLog.ofRegisters(full, Hasher.standard(), NativeRule.INSTANCE);

    assertThat(sketch.estimate().value()).isInfinite();
    assertThat(sketch.estimate().upper()).isInfinite();
  }

  @Test
  void fiveAddressesOfWhichThreeDifferCountThree() {
    for (Sketch sketch : List.of(HyperLogLog.create(14), Sketch.create())) {
      sketch.addAll(List.of("10.0.0.1", "10.0.0.2", "10.0.0.1", "10.0.0.3", "10.0.0.2"));
      assertThat(sketch.estimate()).isEqualTo(new Estimate(3, 3, 3));
    }
  }

  @Test
  void addressesAllowForTheirCollisions() {
    assertThat(Estimator.ofAddresses(160, 64, 0.95)).isEqualTo(new Estimate(160, 160, 160));
    assertThat(Estimator.ofAddresses(512, 10, 0.95).value())
        .isCloseTo(1024 * Math.log(2), within(1e-6));
  }

  @Test
  void estimatorsAreFoundByName() {
    assertThat(Estimator.named("LogLog")).isSameAs(Estimator.LOGLOG);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Estimator.named("best"))
        .withMessageContaining("improved, ml, classic, linear, loglog");
  }
}
