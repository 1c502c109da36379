package distinctly.server.http;

import io.netty.handler.codec.http.HttpRequest;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What answers requests. Its methods are called on the network's one thread, and must not wait. */
public interface Service {
  /** Answers a request whose body has come. */
  interface Action {
    /**
     * Starts on the reply. It is cancelled if it takes too long, or the client is gone.
     *
     * @param release to be run once, when the body is no longer held. Until then it counts
     */
    CompletableFuture<Reply> start(byte[] body, Runnable release);
  }

  /**
   * Judges a request by its head, before any of its body is kept.
   *
   * @throws Refusal if it is not to be carried out
   */
  Action admit(HttpRequest head);

  /** Returns the reply to a request whose admission or action failed otherwise than by refusal. */
  Reply explain(Throwable failure);

  /** Is told of every reply, with the head of its request if that has come. */
  void replied(@Nullable HttpRequest head, int status);
}
