package distinctly.server;

import distinctly.grammar.Wording;
import distinctly.store.Snapshot;
import distinctly.store.Store;
import distinctly.store.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out {@code --keep}. Only the thread that writes may use it. */
final class Pruner {
  private static final Duration EVERY = Duration.ofHours(1);

  private final Store store;
  private final @Nullable Integer keepDays;
  private final Consumer<String> log;
  private Instant due = Instant.MIN;

  /** Takes how many days to keep, or null for all. */
  Pruner(Store store, @Nullable Integer keepDays, Consumer<String> log) {
    this.store = store;
    this.keepDays = keepDays;
    this.log = log;
  }

  void runIfDue(Instant now) {
    if (keepDays != null && now.isAfter(due)) {
      due = now.plus(EVERY);
      try {
        LocalDate first = firstKept(keepDays);
        if (first != null) {
          log.accept("--keep removed " + Wording.days(store.keepOnly(first, LocalDate.MAX)));
        }
      } catch (StoreException e) {
        log.accept("--keep removed nothing: " + e.getMessage());
      }
    }
  }

  /** Returns null if there is nothing to remove, which spares a write. */
  private @Nullable LocalDate firstKept(int days) {
    try (Snapshot snapshot = store.read()) {
      if (snapshot.days().isEmpty()) {
        return null;
      }
      LocalDate first = snapshot.newestDay().minusDays(days - 1);
      return snapshot.days().first().isBefore(first) ? first : null;
    }
  }
}
