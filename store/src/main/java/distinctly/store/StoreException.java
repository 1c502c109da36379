package distinctly.store;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Thrown when a store cannot do what was asked. The message names the file, cause and remedy. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private boolean lacksData;

  StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  static StoreException noData(Path file) {
    var failure = new StoreException(file + " holds no data yet", null);
    failure.lacksData = true;
    return failure;
  }

  /** Returns whether the store is sound, and only has nothing to answer from yet. */
  public boolean lacksData() {
    return lacksData;
  }
}
