package distinctly.interop;

/**
 * Thrown for an id that does not fit a foreign sketch's {@link IdType}, or that looks like an
 * integer when the type is unknown. Guessing would count that id twice without a sign.
 */
public final class UnhashableIdException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final boolean needsIdType;

  /** Creates an exception that names the id and the cause. */
  public UnhashableIdException(String message, boolean needsIdType) {
    super(message);
    this.needsIdType = needsIdType;
  }

  /** Returns whether the id is in order, and {@link Dialect#withIdType} is all that is missing. */
  public boolean needsIdType() {
    return needsIdType;
  }
}
