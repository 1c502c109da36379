package distinctly.spark;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** The command line's rule for numbers in text: a whole one is its digits, any other as written. */
final class Numbers {
  private static final int MAX_DIGITS = 40;
  private static final Pattern ZERO_FRACTION = Pattern.compile("(?:0|-?[1-9]\\d*)\\.0+");
  private static final Pattern JSON_EXPONENT =
      Pattern.compile("-?\\d+(?:\\.\\d+)?[eE][+-]?\\d{1,3}");

  /** Only as spreadsheets write it, since a cell such as 12e4 may be a hexadecimal id. */
  private static final Pattern CELL_EXPONENT = Pattern.compile("-?\\d+(?:\\.\\d+)?[eE]\\+\\d\\d");

  private Numbers() {}

  static String inCell(String cell) {
    return cell.indexOf('+') > 0 || cell.indexOf(".0") > 0 ? simplify(cell, CELL_EXPONENT) : cell;
  }

  static String inJson(String number) {
    return simplify(number, JSON_EXPONENT);
  }

  private static String simplify(String text, Pattern exponent) {
    if (ZERO_FRACTION.matcher(text).matches()) {
      return text.substring(0, text.indexOf('.'));
    } else if (text.length() > 2 * MAX_DIGITS || !exponent.matcher(text).matches()) {
      return text;
    }
    BigDecimal number = new BigDecimal(text).stripTrailingZeros();
    return number.scale() > 0 || number.scale() < -MAX_DIGITS ? text : number.toPlainString();
  }
}
