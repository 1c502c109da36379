package distinctly.cli.output;

import java.math.BigDecimal;
import java.math.MathContext;

/** Writes a number to six significant digits, without an exponent or trailing zeros. */
final class Fractions {
  private static final MathContext DIGITS = new MathContext(6);
  private static final int LEAST_DIGITS = 100_000;
  private static final double LEAST_QUICK = 1e-9;

  private Fractions() {}

  static void append(StringBuilder out, double value) {
    if (!appendQuickly(out, value)) {
      out.append(new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString());
    }
  }

  /** Takes the shares that are clear of a tie in rounding, for which a double is exact enough. */
  private static boolean appendQuickly(StringBuilder out, double value) {
    if (!(value >= LEAST_QUICK && value < 1)) {
      return false;
    }
    int zeros = 0;
    double scale = 10.0 * LEAST_DIGITS;
    for (; value * scale < LEAST_DIGITS; scale *= 10) {
      zeros++;
    }
    int digits = (int) Math.round(value * scale);
    if (Math.abs(value * scale - digits) > 0.499999 || digits == 10 * LEAST_DIGITS) {
      return false;
    }
    while (digits % 10 == 0) {
      digits /= 10;
    }
    out.append("0.").append("0".repeat(zeros)).append(digits);
    return true;
  }
}
