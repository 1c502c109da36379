package distinctly.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class FractionsTest {
  private static void check(double value) {
    var text = new StringBuilder();
    Fractions.append(text, value);
    assertThat(text)
        .hasToString(
            new BigDecimal(value, new MathContext(6)).stripTrailingZeros().toPlainString());
  }

  @Test
  void roundsAsExactArithmeticDoes() {
    DoubleStream.of(0, 1, -0.25, 0.9999996, 0.09999996, 1234567.8, 1e-300)
        .forEach(FractionsTest::check);
    var random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      double scale = Math.pow(10, -random.nextInt(12));
      double tie = (100_000 + random.nextInt(900_000) + 0.5) / 1e6 * scale;
      for (double value : new double[] {random.nextDouble() * scale, tie, scale}) {
        check(value);
        check(Math.nextUp(value));
        check(Math.nextDown(value));
      }
    }
  }
}
