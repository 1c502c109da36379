package distinctly.input;

import java.nio.charset.StandardCharsets;

/**
 * Keeps the records whose column has, or has not, the given text. Empty text stands for a missing
 * value.
 */
public record Condition(String column, String value, boolean equal) {
  /** Reads {@code COL=VALUE} or {@code COL!=VALUE}. */
  public static Condition parse(String text) {
    int sign = text.indexOf('=');
    boolean negated = sign > 0 && text.charAt(sign - 1) == '!';
    String column = text.substring(0, Math.max(0, negated ? sign - 1 : sign));
    if (column.isBlank()) {
      throw new IllegalArgumentException("expected COL=VALUE or COL!=VALUE, not '" + text + "'");
    }
    String value = text.substring(sign + 1);
    if (column.endsWith(" ")) {
      return new Condition(column.strip(), value.strip(), !negated);
    }
    return new Condition(column, value, !negated);
  }

  /** Returns the value as it is read where it is a number: {@code 120} for {@code 120.0}. */
  public String valueAsNumber() {
    byte[] text = value.getBytes(StandardCharsets.UTF_8);
    return new String(text, 0, Values.wholeNumberEnd(text, 0, text.length), StandardCharsets.UTF_8);
  }
}
