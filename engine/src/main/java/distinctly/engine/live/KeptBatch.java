package distinctly.engine.live;

import distinctly.store.Batch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A batch that stays open from one save to the next, and is replaced after a failure. Threads take
 * turns with it, and it never holds the store's lock between their turns.
 */
final class KeptBatch {
  private final Supplier<Batch> newBatch;
  private @Nullable Batch saved;

  KeptBatch(Supplier<Batch> newBatch) {
    this.newBatch = newBatch;
  }

  /** Asks the batch what the store has. */
  synchronized long ask(ToLongFunction<Batch> question) {
    if (saved != null) {
      return question.applyAsLong(saved);
    }
    try (Batch batch = newBatch.get()) {
      return question.applyAsLong(batch);
    }
  }

  synchronized void save(Consumer<Batch> additions) {
    Batch batch = saved == null ? newBatch.get() : saved;
    saved = null;
    try {
      additions.accept(batch);
      batch.save();
      saved = batch;
    } finally {
      if (saved == null) {
        batch.close();
      }
    }
  }

  /** Lets go of the store until the next save, and perhaps merges its journal first. */
  synchronized void close(boolean merge) {
    try (Batch batch = saved) {
      saved = null;
      if (batch != null && merge) {
        batch.commit();
      }
    }
  }
}
