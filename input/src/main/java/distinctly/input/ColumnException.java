package distinctly.input;

/** A column was asked for that the input does not have, or has twice. */
public final class ColumnException extends InputException {
  private static final long serialVersionUID = 1;

  ColumnException(String message) {
    super(message);
  }
}
