package distinctly.grammar;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * What is known of some values without reading them: each lies between two texts, or is missing.
 * That can show that none of them passes a test.
 *
 * @param low no value is below this; if both ends are empty, every value is missing
 * @param high no value is above this
 * @param someMissing false if no value is missing, other than empty text between the ends
 */
@SuppressWarnings("ArrayRecordComponent") // An end need not be UTF-8.
public record Bounds(byte[] low, byte[] high, Order order, boolean someMissing) {
  private static final int YEAR_LENGTH = "2026-".length();
  private static final int DAY_LENGTH = "2026-01-31".length();
  private static final int SECOND_LENGTH = "2026-01-31T10:15:30".length();

  /** What the values are, and so in which order they lie between the ends. */
  public enum Order {
    /** Any text, in the order of its bytes. */
    TEXT,
    /** Numbers, each in its shortest spelling without an exponent. */
    NUMBERS,
    /** ISO periods, dates or times that all have one form, but for fractions of a second. */
    TIMES
  }

  /**
   * Returns false only if no value passes. It is true if a value might not be comparable, since the
   * user is to hear of that.
   */
  public boolean mayPass(ColumnTest test) {
    if ((someMissing || low.length == 0) && test.passes(null)) {
      return true;
    } else if (high.length == 0) {
      return low.length > 0;
    } else if (Arrays.equals(low, high)) {
      return onlyValueMayPass(test);
    }
    Bounds ordered = order == Order.TIMES ? toWholeSeconds() : this;
    return !ordered.isSound() || ordered.rangeMayPass(test);
  }

  private boolean onlyValueMayPass(ColumnTest test) {
    String value = new String(low, UTF_8);
    for (Condition condition : test.conditions()) {
      if (compares(condition) && !condition.canCompare(low, 0, low.length)) {
        return true;
      }
    }
    return value.indexOf('\ufffd') >= 0 || test.passes(value);
  }

  /** Widens the ends, because as text {@code 10:15:30.5Z} comes before {@code 10:15:30Z}. */
  private Bounds toWholeSeconds() {
    if (low.length < SECOND_LENGTH) {
      return this;
    }
    byte[] after = Arrays.copyOf(high, SECOND_LENGTH + 1);
    after[SECOND_LENGTH] = '~';
    return new Bounds(Arrays.copyOf(low, SECOND_LENGTH), after, order, someMissing);
  }

  private boolean isSound() {
    boolean ofKind =
        switch (order) {
          case TEXT -> true;
          case NUMBERS -> isNumber(low) && isNumber(high);
          // A year that has not four digits has a sign, and is out of order.
          case TIMES -> low.length > 0 && Numbers.isDigit(low[0]) && Numbers.isDigit(high[0]);
        };
    return ofKind && compare(low, high) <= 0;
  }

  private boolean rangeMayPass(ColumnTest test) {
    boolean wanted = false;
    boolean named = false;
    for (Condition condition : test.conditions()) {
      if (condition.equal()) {
        wanted = true;
        named |= mayHave(Numbers.plain(condition.value()).getBytes(UTF_8));
      } else if (compares(condition) && !mayMeet(condition)) {
        return false;
      }
    }
    return named || !wanted;
  }

  private boolean mayHave(byte[] value) {
    if (isNumber(value) != (order == Order.NUMBERS)) {
      // As text, a number has spellings that may lie anywhere.
      return order == Order.TEXT;
    }
    return compare(low, value) <= 0 && compare(value, high) <= 0;
  }

  private boolean mayMeet(Condition comparison) {
    Condition.Operator operator = comparison.operator();
    byte[] best =
        operator == Condition.Operator.LESS || operator == Condition.Operator.AT_MOST ? low : high;
    return !hasOrderOf(comparison) || best.length == 0 || comparison.inRange(best, 0, best.length);
  }

  /** Returns whether a comparison can take every value, and puts them in this same order. */
  private boolean hasOrderOf(Condition comparison) {
    byte[] bound = comparison.value().getBytes(UTF_8);
    if (isNumber(bound) || order == Order.NUMBERS) {
      return isNumber(bound) && order == Order.NUMBERS;
    } else if (!comparison.comparesDates() || order == Order.TIMES) {
      return true;
    }
    // Text between two years may be a time in any form, and a clock may follow a space or a T.
    return comparison.canCompare(low, 0, low.length)
        && Arrays.mismatch(low, high) >= YEAR_LENGTH
        && bound.length <= DAY_LENGTH;
  }

  private int compare(byte[] value, byte[] other) {
    return order == Order.NUMBERS
        ? NumberOrder.compare(value, 0, value.length, other)
        : Arrays.compareUnsigned(value, other);
  }

  private static boolean compares(Condition condition) {
    return !condition.operator().namesValue() && !condition.operator().matches();
  }

  private static boolean isNumber(byte[] text) {
    return NumberOrder.isNumber(text, 0, text.length);
  }
}
