package distinctly.server;

import distinctly.core.Estimate;
import distinctly.core.Share;
import distinctly.engine.live.Feed;
import distinctly.engine.live.RecentIds;
import distinctly.server.http.Reply;
import distinctly.store.Count;
import distinctly.store.Key;
import distinctly.store.Settings;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers what Prometheus scrapes. One thread may use it. */
final class Metrics implements AutoCloseable {
  /** Half of Prometheus's usual patience, so that a large store never silences an alert. */
  private static final int DAYS_SECONDS = 5;

  private final Feed feed;
  private final DayCounts days;
  private final Tally tally;
  private final Clock clock;
  private final Consumer<String> log;
  private final Consumer<Exposition> health;
  private final long startMillis;
  private final ExecutorService counter =
      Executors.newSingleThreadExecutor(new DefaultThreadFactory("day-counts", true));

  /** The last count, which its scrape may have given up waiting for. */
  private @Nullable Future<List<Count>> last;

  private boolean failing;

  Metrics(
      Feed feed,
      DayCounts days,
      Tally tally,
      Clock clock,
      Consumer<String> log,
      Consumer<Exposition> health) {
    this.feed = feed;
    this.days = days;
    this.tally = tally;
    this.clock = clock;
    this.log = log;
    this.health = health;
    startMillis = clock.millis();
  }

  Reply scrape() {
    var out = new Exposition();
    List<Count> counts = countDays();
    for (Count count : counts == null ? List.<Count>of() : counts) {
      double coverage = (double) count.daysWithData() / count.window();
      add(out, count.window() + "d", coverage, count.key(), count.ids(), count.share());
    }
    double minutesUp = Math.max(0, clock.millis() - startMillis) / 60_000.0;
    for (RecentIds.RecentCount count : feed.recent().counts(DayCounts.TOP)) {
      double coverage = Math.min(1, minutesUp / count.minutes());
      add(out, count.minutes() + "m", coverage, count.key(), count.ids(), count.share());
    }
    out.add("day_windows_up", "1 if this scrape has the windows of days.", counts == null ? 0 : 1);
    out.add("start_time_seconds", "When the server began, since 1970.", startMillis / 1000.0);
    Settings settings = feed.settings();
    Map<String, String> counted =
        Map.of(
            "id", String.join(",", settings.id()),
            "zone", settings.zone().getId(),
            "where", String.join(" and ", settings.filter().shown()));
    out.add("info", "What the store counts.", counted, 1);
    addTally(out);
    health.accept(out);
    return Reply.of(200, Exposition.TYPE, out.toString());
  }

  /** Returns null if the store cannot be read, or not in time. */
  private @Nullable List<Count> countDays() {
    if (last != null && !last.isDone()) {
      return null;
    }
    Future<List<Count>> started = counter.submit(days::counts);
    last = started;
    try {
      List<Count> counts = started.get(DAYS_SECONDS, TimeUnit.SECONDS);
      failing = false;
      return counts;
    } catch (TimeoutException e) {
      fail("counting takes over " + DAYS_SECONDS + " seconds");
    } catch (ExecutionException e) {
      fail(Faults.forLog(Objects.requireNonNullElse(e.getCause(), e)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return null;
  }

  private void fail(String cause) {
    if (!failing) {
      log.accept("/metrics lacks the windows of days: " + cause);
    }
    failing = true;
  }

  private static void add(
      Exposition out, String window, double coverage, Key key, Estimate ids, Share share) {
    Map<String, String> labels = Exposition.labels(window, key);
    out.add(
        "ids",
        "The estimated distinct ids of a key, or of everybody.",
        labels,
        Math.rint(ids.value()));
    out.add(
        "ids_lower", "The lower end of the ids' 95% interval.", labels, Math.floor(ids.lower()));
    out.add("ids_upper", "The upper end of the ids' 95% interval.", labels, Math.ceil(ids.upper()));
    if (key.equals(Key.EVERYBODY)) {
      String help =
          "The fraction of a window's days with events, or of its minutes since the start.";
      out.add("window_coverage_ratio", help, Map.of("window", window), coverage);
    } else {
      out.add("share", "A key's ids, as a fraction of everybody's.", labels, share.value());
      out.add("share_lower", "The lower end of the share's 95% interval.", labels, share.lower());
      out.add("share_upper", "The upper end of the share's 95% interval.", labels, share.upper());
    }
  }

  private void addTally(Exposition out) {
    addRecords(out, "stored", tally.stored);
    addRecords(out, "unwanted", tally.unwanted);
    addRecords(out, "missing", tally.missing);
    addRecords(out, "malformed", tally.malformed);
    out.add("commits_total", "The commits of events.", tally.commits.doubleValue());
    addReplies(out, "events", tally.repliesToEvents);
    addReplies(out, "other", tally.otherReplies);
  }

  private static void addRecords(Exposition out, String outcome, LongAdder count) {
    String help = "The records of acknowledged requests, by what became of them.";
    out.add("records_total", help, Map.of("outcome", outcome), count.doubleValue());
  }

  private static void addReplies(Exposition out, String request, Map<Integer, LongAdder> counts) {
    counts.forEach(
        (status, count) ->
            out.add(
                "replies_total",
                "The replies to events and to other requests, by HTTP status.",
                Map.of("request", request, "code", status.toString()),
                count.doubleValue()));
  }

  @Override
  public void close() {
    counter.shutdownNow();
  }
}
