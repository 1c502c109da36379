package distinctly.server.http;

/** Ends a request early, with a reply that says why. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final transient Reply reply;

  public Refusal(Reply reply) {
    super(null, null, false, false);
    this.reply = reply;
  }

  public Refusal(int status, String message) {
    this(Reply.error(status, message));
  }
}
