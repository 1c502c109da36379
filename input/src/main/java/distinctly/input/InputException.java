package distinctly.input;

/** A fault in the input. The message gives the place, the cause and, if there is one, a remedy. */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  InputException(String message) {
    super(message);
  }

  InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
