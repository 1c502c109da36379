package distinctly.core;

/** Thrown when two sketches differ in hash, secret or dialect. The message names both sides. */
public final class IncompatibleSketchException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Creates an exception that names both sides and says why they cannot be combined. */
  public IncompatibleSketchException(String message) {
    super(message);
  }
}
