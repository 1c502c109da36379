package distinctly.server;

import distinctly.server.http.Reply;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A few threads that work out replies, and a bounded queue for them. */
final class Workers implements AutoCloseable {
  private static final int MOST_WAITING = 256;

  private final ThreadPoolExecutor pool;

  Workers(String name, int threads) {
    pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_WAITING),
            new DefaultThreadFactory(name, true));
  }

  /** Starts on a reply. Cancelling that interrupts the work. */
  @SuppressWarnings("FutureReturnValueIgnored") // The reply carries the outcome.
  CompletableFuture<Reply> submit(Callable<Reply> work) {
    var reply = new CompletableFuture<Reply>();
    try {
      Future<?> task = pool.submit(() -> complete(reply, work));
      reply.whenComplete(
          (done, failure) -> {
            if (reply.isCancelled()) {
              task.cancel(true);
            }
          });
    } catch (RejectedExecutionException e) {
      reply.complete(Reply.unavailable("too many questions are waiting"));
    }
    return reply;
  }

  private static void complete(CompletableFuture<Reply> reply, Callable<Reply> work) {
    try {
      reply.complete(work.call());
    } catch (Exception | Error e) {
      reply.completeExceptionally(e);
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
