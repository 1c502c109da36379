package distinctly.server;

import distinctly.engine.live.Feed;
import distinctly.input.result.Summary;
import distinctly.server.http.Reply;
import distinctly.store.StoreException;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The one thread that reads bodies. It goes on while earlier ones are saved. */
final class Intake implements AutoCloseable {
  @SuppressWarnings("ArrayRecordComponent")
  private record Delivery(
      byte[] body,
      boolean everybody,
      Instant arrival,
      Runnable release,
      CompletableFuture<Reply> reply) {}

  private final Feed feed;
  private final Saver saver;
  private final Clock clock;
  private final Tally tally;
  private final BlockingQueue<Delivery> queue = new LinkedBlockingQueue<>();
  private final Loop loop = new Loop("intake", this::turn, () -> {});

  Intake(Feed feed, Saver saver, Clock clock, Tally tally) {
    this.feed = feed;
    this.saver = saver;
    this.clock = clock;
    this.tally = tally;
  }

  void start() {
    saver.loop.start();
    loop.start();
  }

  /** Takes a body. The reply is 200 only once its events are durable. */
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
    return !saver.isFailing() && !isStuck();
  }

  private boolean isStuck() {
    return loop.isStuck() || saver.loop.isStuck();
  }

  private boolean turn() throws InterruptedException {
    Delivery next = queue.poll(Loop.TICK_MILLIS, TimeUnit.MILLISECONDS);
    if (next != null) {
      CompletableFuture<?> replied = read(next);
      if (feed.isFull()) {
        replied.join();
      }
    }
    return next != null;
  }

  /** Returns a future that ends, without failing, once the body is saved or refused. */
  private CompletableFuture<?> read(Delivery delivery) {
    CompletableFuture<Reply> reply = delivery.reply;
    try {
      if (!reply.isCancelled()) {
        CompletableFuture<Summary> saved =
            feed.add(delivery.body, delivery.everybody, delivery.arrival);
        saver.wake();
        return saved.handle(
            (read, failure) ->
                failure == null
                    ? reply.complete(receipt(read))
                    : reply.completeExceptionally(failure));
      }
    } catch (RuntimeException | Error e) {
      if (e instanceof StoreException) {
        saver.fail(e);
      }
      reply.completeExceptionally(e);
    } finally {
      delivery.release.run();
    }
    return CompletableFuture.completedFuture(false);
  }

  private Reply receipt(Summary read) {
    Map<String, Object> receipt = new LinkedHashMap<>();
    receipt.put("records", read.records());
    receipt.put("stored", tally.add(read));
    receipt.put("unwanted", read.unwanted());
    receipt.put("missing", read.missing());
    receipt.put("malformed", read.malformed());
    receipt.put("notes", read.notes());
    return Reply.json(200, receipt);
  }

  /** Commits what is waiting, unless the store is stuck. Nothing unacknowledged is promised. */
  @Override
  public void close() {
    loop.close();
    saver.loop.close();
  }
}
