package distinctly.store;

import org.jspecify.annotations.Nullable;

/** Thrown when a store cannot do what was asked. The message names the file, cause and remedy. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
