package distinctly.server;

import distinctly.engine.live.Feed;
import distinctly.input.result.Summary;
import distinctly.server.http.Reply;
import distinctly.store.Store;
import distinctly.store.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that writes to the store. It reads all the bodies that have come during its last
 * commit, commits them together, and only then replies to them.
 */
final class Intake implements AutoCloseable {
  private static final Duration RETRY_EVERY = Duration.ofSeconds(1);

  /** A turn that takes longer than this is waiting for another writer, or for a failing disk. */
  private static final Duration STUCK = Duration.ofSeconds(20);

  /** How long the thread waits for a body, and the longest that it reads on before a commit. */
  private static final Duration TICK = Duration.ofMillis(100);

  @SuppressWarnings("ArrayRecordComponent")
  private record Delivery(
      byte[] body,
      boolean everybody,
      Instant arrival,
      Runnable release,
      CompletableFuture<Reply> reply) {}

  private record Read(CompletableFuture<Reply> reply, Summary summary) {}

  private final Feed feed;
  private final Store store;
  private final Pruner pruner;
  private final Clock clock;
  private final Tally tally;
  private final Consumer<String> log;
  private final BlockingQueue<Delivery> queue = new LinkedBlockingQueue<>();
  private final Thread thread = new Thread(this::work, "intake");
  private Instant failed = Instant.MIN;
  private volatile boolean stopping;
  private volatile long turnBegan = System.nanoTime();

  /** Why the last attempt to write failed, if it did. */
  private volatile @Nullable String fault;

  Intake(Feed feed, Store store, Pruner pruner, Clock clock, Tally tally, Consumer<String> log) {
    this.feed = feed;
    this.store = store;
    this.pruner = pruner;
    this.clock = clock;
    this.tally = tally;
    this.log = log;
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  CompletableFuture<Reply> submit(byte[] body, boolean everybody, Runnable release) {
    var reply = new CompletableFuture<Reply>();
    if (isStuck()) {
      release.run();
      reply.complete(Reply.unavailable("the store is busy with another writer, or its disk hangs"));
    } else {
      queue.add(new Delivery(body, everybody, clock.instant(), release, reply));
    }
    return reply;
  }

  boolean canWrite() {
    return fault == null && !isStuck();
  }

  private boolean isStuck() {
    return System.nanoTime() - turnBegan > STUCK.toNanos();
  }

  private void work() {
    while (!stopping || !queue.isEmpty()) {
      turnBegan = System.nanoTime();
      List<Read> group = new ArrayList<>();
      try {
        tend();
        Delivery next = queue.poll(TICK.toMillis(), TimeUnit.MILLISECONDS);
        long due = System.nanoTime() + TICK.toNanos();
        while (next != null) {
          read(next, group);
          next = feed.isFull() || System.nanoTime() - due > 0 ? null : queue.poll();
        }
        if (feed.save()) {
          tally.commits.increment();
          recover();
        }
        group.forEach(this::acknowledge);
      } catch (InterruptedException | RuntimeException | Error e) {
        fail(group, e);
      }
    }
    try {
      feed.finish();
    } catch (StoreException e) {
      log.accept(
          "every acknowledged event is stored, but the journal was not merged: " + e.getMessage());
    }
  }

  private void read(Delivery delivery, List<Read> group) {
    try {
      if (!delivery.reply.isCancelled()) {
        group.add(
            new Read(
                delivery.reply, feed.add(delivery.body, delivery.everybody, delivery.arrival)));
      }
    } catch (StoreException | Error e) {
      delivery.reply.completeExceptionally(e);
      throw e;
    } catch (RuntimeException e) {
      delivery.reply.completeExceptionally(e);
    } finally {
      delivery.release.run();
    }
  }

  private void acknowledge(Read read) {
    Summary summary = read.summary;
    Map<String, Object> receipt = new LinkedHashMap<>();
    receipt.put("records", summary.records());
    receipt.put("stored", tally.add(summary));
    receipt.put("unwanted", summary.unwanted());
    receipt.put("missing", summary.missing());
    receipt.put("malformed", summary.malformed());
    receipt.put("notes", summary.notes());
    read.reply.complete(Reply.json(200, receipt));
  }

  private void fail(List<Read> group, Throwable cause) {
    group.forEach(read -> read.reply.completeExceptionally(cause));
    if (fault == null) {
      log.accept(
          "events are refused until the store can be written again: " + Faults.forLog(cause));
    }
    fault = Faults.forLog(cause);
    failed = clock.instant();
    try {
      feed.close();
    } catch (StoreException e) {
      log.accept(Faults.forLog(e));
    }
  }

  private void recover() {
    if (fault != null) {
      fault = null;
      log.accept("the store can be written again");
    }
  }

  /** Prunes now and then. After a failure it tries to write, since clients may have given up. */
  private void tend() {
    Instant now = clock.instant();
    if (fault != null && now.isAfter(failed.plus(RETRY_EVERY))) {
      store.checkWritable();
      recover();
    }
    if (fault == null) {
      pruner.runIfDue(now);
    }
  }

  /** Commits what is waiting, unless the store is stuck. Nothing unacknowledged is promised. */
  @Override
  public void close() {
    stopping = true;
    try {
      while (thread.isAlive() && !isStuck()) {
        thread.join(TICK.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
