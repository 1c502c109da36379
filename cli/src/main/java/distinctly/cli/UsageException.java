package distinctly.cli;

/** The arguments are wrong or contradict each other. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }

  /** Blames the arguments for a value that the library refused. */
  UsageException(RuntimeException refusal) {
    super(refusal.getMessage(), refusal);
  }
}
