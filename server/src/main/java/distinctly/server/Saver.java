package distinctly.server;

import distinctly.engine.live.Feed;
import distinctly.store.Store;
import distinctly.store.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The one thread that writes. Each commit has all the bodies that were read during the last. */
final class Saver {
  private static final Duration RETRY_EVERY = Duration.ofSeconds(1);

  final Loop loop = new Loop("saver", this::turn, this::finish);

  private final Feed feed;
  private final Store store;
  private final Pruner pruner;
  private final Clock clock;
  private final Tally tally;
  private final Consumer<String> log;
  private final Semaphore bodies = new Semaphore(0);
  private volatile Instant failed = Instant.MIN;
  private volatile boolean failing;

  Saver(Feed feed, Store store, Pruner pruner, Clock clock, Tally tally, Consumer<String> log) {
    this.feed = feed;
    this.store = store;
    this.pruner = pruner;
    this.clock = clock;
    this.tally = tally;
    this.log = log;
  }

  /** Says that the feed has something to save. */
  void wake() {
    bodies.release();
  }

  /** Returns whether the last attempt to write failed. */
  boolean isFailing() {
    return failing;
  }

  private boolean turn() throws InterruptedException {
    attempt(this::tend);
    boolean woken = bodies.tryAcquire(Loop.TICK_MILLIS, TimeUnit.MILLISECONDS);
    bodies.drainPermits();
    attempt(this::save);
    return woken;
  }

  private void attempt(Runnable writing) {
    try {
      writing.run();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private void save() {
    if (feed.save()) {
      tally.commits.increment();
      recover();
    }
  }

  /** Prunes now and then. After a failure it tries to write, since clients may have given up. */
  private void tend() {
    Instant now = clock.instant();
    if (failing && now.isAfter(failed.plus(RETRY_EVERY))) {
      store.checkWritable();
      recover();
    }
    if (!failing) {
      pruner.runIfDue(now);
    }
  }

  /** Notes that the store could not be used. Any thread may. */
  synchronized void fail(Throwable cause) {
    if (!failing) {
      log.accept(
          "events are refused until the store can be written again: " + Faults.forLog(cause));
    }
    failed = clock.instant();
    failing = true;
  }

  private synchronized void recover() {
    if (failing) {
      failing = false;
      log.accept("the store can be written again");
    }
  }

  private void finish() {
    try {
      feed.finish();
    } catch (StoreException e) {
      log.accept(
          "every acknowledged event is stored, but the journal was not merged: " + e.getMessage());
    }
  }
}
