package distinctly.input;

/** The kinds of file that can be read. */
public enum Format {
  /** One id per line. */
  LINES,
  /** A table with any one-character separator. */
  CSV,
  /** One JSON object per line, or one array of objects. */
  JSONL,
  /** A web server's access log in the common or combined format. */
  LOG,
  /** Apache Parquet. */
  PARQUET
}
