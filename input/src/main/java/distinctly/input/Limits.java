package distinctly.input;

/** Bounds far above real use, which keep a wrong or hostile file from exhausting memory. */
final class Limits {
  static final int RECORD_MIB = 16;
  static final int RECORD_BYTES = RECORD_MIB << 20;
  static final int JSON_DEPTH = 500;
  static final int COLUMNS = 20_000;

  static final String TOO_LONG = "a record is longer than the limit of " + RECORD_MIB + " MiB";
  static final String TOO_DEEP =
      "JSON is nested deeper than the limit of " + JSON_DEPTH + " levels";
  static final String TOO_WIDE = "there are more columns than the limit of " + COLUMNS;

  private Limits() {}
}
