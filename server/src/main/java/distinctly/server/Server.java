package distinctly.server;

import distinctly.engine.Engine;
import distinctly.engine.live.Feed;
import distinctly.input.DeliveryReader;
import distinctly.server.http.HttpLimits;
import distinctly.server.http.Listener;
import distinctly.store.Store;
import distinctly.store.StoreCache;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A store behind HTTP. It listens from its creation until it is closed. */
public final class Server implements AutoCloseable {
  /**
   * Two, so that a long question holds up no other. Each has a cache, which more would thin out.
   */
  private static final int QUESTIONS_AT_ONCE = 2;

  private static final int CONNECTIONS = 1024;

  /**
   * How to serve.
   *
   * @param everybody whether bodies list people who were active, unless a request says otherwise
   * @param keepDays how many days to keep, or null for all
   * @param memory the bytes of the heap, which the server shares out
   * @param log takes sentences on what happens. They hold no token and no id
   */
  public record Setup(
      InetSocketAddress address,
      AccessTokens tokens,
      boolean everybody,
      @Nullable Integer keepDays,
      Clock clock,
      long memory,
      Consumer<String> log) {}

  private final StoreCache cache;
  private final Intake intake;
  private final Metrics metrics;
  private final Workers askers = new Workers("question", QUESTIONS_AT_ONCE);
  private final Workers scraper = new Workers("scrape", 1);
  private final Listener listener;
  private final File file;

  /** Starts to serve a store, with the feed of its events. The server closes that. */
  public Server(Store store, Feed feed, Setup setup) throws IOException {
    this(store, feed, setup, limits(setup.memory));
  }

  Server(Store store, Feed feed, Setup setup, HttpLimits limits) throws IOException {
    store.checkWritable();
    file = store.file().toFile();
    cache = new StoreCache(QUESTIONS_AT_ONCE, setup.memory / 6);
    var asking = new Engine(setup.clock, setup.memory / 12, cache);
    // From now on the cache keeps the store open. A full disk may have no room to open it again.
    asking.store(store.file()).read().close();
    var tally = new Tally();
    var pruner = new Pruner(store, setup.keepDays, setup.log);
    var saver = new Saver(feed, store, pruner, setup.clock, tally, setup.log);
    intake = new Intake(feed, saver, setup.clock, tally);
    var days = new DayCounts(asking.store(store.file()));
    metrics = new Metrics(feed, days, tally, setup.clock, setup.log, this::addHealth);
    var routes = new Routes(setup.tokens, tally, setup.log);
    routes.add(intake, setup.everybody);
    routes.add(new Questions(asking, store.file(), limits.heldBytes() / 2), askers);
    routes.add(metrics, scraper);
    try {
      listener = new Listener(setup.address, limits, routes);
    } catch (IOException e) {
      cache.close();
      throw e;
    }
    intake.start();
  }

  static HttpLimits limits(long memory) {
    int body = DeliveryReader.MOST_BYTES;
    return new HttpLimits(
        CONNECTIONS,
        body,
        (int) Math.max(2L * body, Math.min(8L * body, memory / 16)),
        Duration.ofSeconds(10),
        Duration.ofSeconds(30),
        Duration.ofSeconds(20),
        Duration.ofSeconds(75),
        System::nanoTime);
  }

  private void addHealth(Exposition out) {
    Runtime jvm = Runtime.getRuntime();
    long heap = jvm.totalMemory() - jvm.freeMemory();
    out.add("writable", "1 while the store can be written.", intake.canWrite() ? 1 : 0);
    out.add("store_bytes", "The size of the store's file.", (double) file.length());
    out.add("connections", "The open connections.", listener.connections());
    out.add("queued_bytes", "The bodies that are coming or waiting.", listener.heldBytes());
    out.add("heap_bytes", "The heap in use, garbage included.", (double) heap);
    out.add("heap_limit_bytes", "The most heap that may be used.", (double) jvm.maxMemory());
  }

  /** Returns where the server listens, with the port that was chosen if it was given as 0. */
  public InetSocketAddress address() {
    return listener.address();
  }

  /** Stops taking requests, answers those that have begun, and commits. */
  @Override
  public void close() {
    listener.close();
    askers.close();
    scraper.close();
    metrics.close();
    cache.close();
    intake.close();
  }
}
