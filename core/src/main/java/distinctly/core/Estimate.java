package distinctly.core;

/**
 * An approximate count and the interval that holds the true count at the confidence level asked
 * for, 95% by default.
 *
 * @param value the most likely count, between the bounds
 * @param lower the lower bound, never negative
 * @param upper the upper bound
 */
public record Estimate(double value, double lower, double upper) {
  /** The count of nothing. */
  public static final Estimate ZERO = new Estimate(0, 0, 0);

  /** Returns this estimate cut to a known limit, such as the number of records read. */
  public Estimate atMost(double limit) {
    return new Estimate(Math.min(value, limit), Math.min(lower, limit), Math.min(upper, limit));
  }
}
