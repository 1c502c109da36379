package distinctly.core;

/** Thrown when two sketches differ in hash, secret or dialect. The message names both sides. */
public final class IncompatibleSketchException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Creates an exception that names both sides and says why they cannot be combined. */
  public IncompatibleSketchException(String message) {
    super(message);
  }

  /** Returns the exception for a native sketch and one of another class. */
  static IncompatibleSketchException ofKinds(Sketch ours, Sketch other) {
    String reason =
        other instanceof ExaLogLog || other instanceof HyperLogLog
            ? "a HyperLogLog has forgotten part of what an ExaLogLog keeps"
            : "an id lands in unrelated registers, and a sketch keeps no ids to hash again";
    return new IncompatibleSketchException(
        "cannot merge %s with %s: %s".formatted(ours, other, reason));
  }
}
