package distinctly.server;

import distinctly.engine.live.Feed;
import distinctly.input.result.InputException;
import distinctly.input.result.TooLargeException;
import distinctly.server.http.Reply;
import distinctly.store.Query;
import distinctly.store.StoreException;
import java.util.function.Consumer;

/** Turns a failure into a status, and into words for the client or the log. */
final class Faults {
  private Faults() {}

  static Reply reply(Throwable failure, Consumer<String> log) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof Feed.TooSoonException soon) {
      return Reply.error(429, message).retryAfter(soon.wait);
    } else if (failure instanceof TooLargeException
        || failure instanceof Query.TooCostlyException) {
      return Reply.error(413, message);
    } else if (failure instanceof InputException || failure instanceof IllegalArgumentException) {
      return Reply.error(400, message);
    } else if (failure instanceof StoreException store) {
      return store.lacksData() ? Reply.error(404, message) : Reply.unavailable(message);
    }
    log.accept(forLog(failure));
    return Reply.error(500, "the server failed, and its log says where; please report it");
  }

  /** Any other message than the store's may quote an event, and so an id. */
  static String forLog(Throwable failure) {
    if (failure instanceof StoreException || failure instanceof Query.TooCostlyException) {
      return String.valueOf(failure.getMessage());
    }
    var text = new StringBuilder("unexpected ").append(failure.getClass().getName());
    for (StackTraceElement place : failure.getStackTrace()) {
      text.append("\n  at ").append(place);
    }
    return text.toString();
  }
}
