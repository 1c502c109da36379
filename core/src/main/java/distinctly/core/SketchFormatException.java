package distinctly.core;

/** Thrown for bytes that are not a whole, valid sketch. The message names the fault. */
public final class SketchFormatException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Creates an exception that says what was found and what was expected. */
  public SketchFormatException(String message) {
    super(message);
  }
}
