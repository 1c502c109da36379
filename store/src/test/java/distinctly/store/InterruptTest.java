package distinctly.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterruptTest {
  @TempDir Path folder;

  @Test
  void anInterruptEndsASeriesWithinAKeyAndOnEveryThread() {
    Store store = Events.store(folder.resolve("a.db"), Events.random(1, 3000, 60));
    Thread asker = Thread.currentThread();
    var ended = new CompletableFuture<Void>();
    var counted = new AtomicInteger();
    int interruptAt = 3000; // Past the counts of everybody, and far from the end of any key's.
    Query series =
        Query.by("signature")
            .windows(7)
            .daily(Events.START.minusDays(2000))
            .estimator(
                sketch -> {
                  int count = counted.incrementAndGet();
                  if (count == interruptAt) {
                    asker.interrupt();
                  }
                  if (count >= interruptAt && !Thread.currentThread().equals(asker)) {
                    ended.join();
                  }
                  return sketch.estimate();
                });

    try (Snapshot snapshot = store.read()) {
      assertThatThrownBy(() -> snapshot.report(series)).hasMessageContaining("interrupted");
    } finally {
      ended.complete(null);
      Thread.interrupted();
    }
    assertThat(ForkJoinPool.commonPool().awaitQuiescence(30, TimeUnit.SECONDS)).isTrue();
    assertThat(counted.get()).isLessThan(interruptAt + 1000);
  }
}
