package distinctly.store.cells;

import distinctly.store.file.Database;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Decodes, merges and encodes on all cores while one thread talks to SQLite. That thread gets the
 * results in order, and joins in the work instead of waiting or running far ahead.
 */
public final class OrderedTasks<T> {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Deque<FutureTask<List<T>>> pending = new ArrayDeque<>();
  private final Database db;
  private final Consumer<T> sink;

  public OrderedTasks(Database db, Consumer<T> sink) {
    this.db = db;
    this.sink = sink;
  }

  public void submit(Supplier<List<T>> work) {
    db.stopIfInterrupted();
    // The newest task is held back, so that a lone one starts no thread.
    if (!pending.isEmpty() && CORES > 1) {
      ForkJoinPool.commonPool().execute(pending.getLast());
    }
    pending.addLast(new FutureTask<>(work::get));
    while (pending.size() > Math.min(2 * CORES + 1, 16)) {
      deliverOldest();
    }
  }

  public void finish() {
    while (!pending.isEmpty()) {
      deliverOldest();
    }
  }

  private void deliverOldest() {
    FutureTask<List<T>> oldest = pending.getFirst();
    for (FutureTask<List<T>> task : pending) {
      if (!oldest.isDone()) {
        task.run(); // does nothing if another thread has taken it
      }
    }
    resultOf(pending.removeFirst(), db).forEach(sink);
  }

  /** Waits for some work on a store, and throws what that threw. */
  static <R> R resultOf(Future<R> work, Database db) {
    try {
      return work.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw db.error(Database.INTERRUPTED, e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
