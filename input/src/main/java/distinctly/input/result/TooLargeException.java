package distinctly.input.result;

/** A delivery of events is beyond a limit, and has to be sent in smaller parts. */
public final class TooLargeException extends InputException {
  private static final long serialVersionUID = 1;

  /** Takes what there is too much of, such as {@code 100,000 events}. */
  public TooLargeException(String limit) {
    super("the body has more than the limit of " + limit + "; send it in smaller parts");
  }
}
