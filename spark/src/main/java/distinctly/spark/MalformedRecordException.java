package distinctly.spark;

/** A record that the rollup cannot read. The message alone tells the user what to do. */
final class MalformedRecordException extends RuntimeException {
  private static final long serialVersionUID = 1;

  MalformedRecordException(String message) {
    super(message);
  }
}
