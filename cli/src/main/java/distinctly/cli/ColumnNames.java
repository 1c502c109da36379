package distinctly.cli;

import java.text.Normalizer;

/** What can be told about columns from their names, before any file is read. */
final class ColumnNames {
  /** Separates the names in a list that a store keeps or is asked for. */
  static final String COMMA = "\\s*,\\s*";

  private ColumnNames() {}

  /** Compares names as the readers do, without regard to case, stray spaces and leading zeros. */
  static boolean same(String column, String other) {
    return plain(column).equalsIgnoreCase(plain(other));
  }

  /** Returns whether a column is the other, or a JSON object around it. */
  static boolean holds(String column, String other) {
    String path = plain(column) + ".";
    return same(column, other) || plain(other).regionMatches(true, 0, path, 0, path.length());
  }

  /** Errs towards yes: only a file's header tells which name a column's number stands for. */
  static boolean mayHold(String column, String other) {
    return holds(column, other) || isNumber(column) != isNumber(other);
  }

  private static boolean isNumber(String column) {
    return column.strip().matches("\\d+");
  }

  private static String plain(String column) {
    return Normalizer.normalize(column, Normalizer.Form.NFC)
        .replaceAll("[\\h\\ufeff]+", " ")
        .strip()
        .replaceFirst("^0+(?=\\d+$)", "");
  }
}
