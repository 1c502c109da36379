package distinctly.server;

import distinctly.core.Estimate;
import distinctly.core.Share;
import distinctly.engine.live.RecentIds;
import distinctly.server.http.Reply;
import distinctly.store.Count;
import distinctly.store.Key;
import distinctly.store.Settings;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers what Prometheus scrapes. One thread may use it. */
final class Metrics implements AutoCloseable {
  /** Half of Prometheus's usual patience, so that a large store never silences an alert. */
  private static final int DAYS_SECONDS = 5;

  private final Settings settings;
  private final RecentIds recent;
  private final DayCounts days;
  private final Tally tally;
  private final Consumer<Exposition> health;
  private final ExecutorService counter =
      Executors.newSingleThreadExecutor(new DefaultThreadFactory("day-counts", true));

  /** A count that an earlier scrape gave up waiting for. */
  private @Nullable Future<List<Count>> overdue;

  Metrics(
      Settings settings,
      RecentIds recent,
      DayCounts days,
      Tally tally,
      Consumer<Exposition> health) {
    this.settings = settings;
    this.recent = recent;
    this.days = days;
    this.tally = tally;
    this.health = health;
  }

  Reply scrape() {
    var out = new Exposition();
    List<Count> counts = countDays();
    for (Count count : counts == null ? List.<Count>of() : counts) {
      String window = count.window() + "d";
      add(out, window, count.key(), count.ids(), count.share());
      if (count.key().equals(Key.EVERYBODY)) {
        out.add(
            "window_coverage",
            "The fraction of a window's days that have events.",
            Map.of("window", window),
            (double) count.daysWithData() / count.window());
      }
    }
    for (RecentIds.RecentCount count : recent.counts(DayCounts.TOP)) {
      add(out, count.minutes() + "m", count.key(), count.ids(), count.share());
    }
    out.add(
        "day_windows_up",
        "1 if the windows of days were counted in time.",
        Map.of(),
        counts == null ? 0 : 1);
    Map<String, String> counted = new LinkedHashMap<>();
    counted.put("id", String.join(",", settings.id()));
    counted.put("zone", settings.zone().getId());
    counted.put("where", String.join(" and ", settings.filter().shown()));
    out.add("info", "What the store counts.", counted, 1);
    addTally(out);
    health.accept(out);
    return Reply.of(200, Exposition.TYPE, out.toString());
  }

  /** Returns null if the store cannot be read, or not in time. */
  private @Nullable List<Count> countDays() {
    if (overdue != null && !overdue.isDone()) {
      return null;
    }
    Future<List<Count>> counts = counter.submit(days::counts);
    try {
      return counts.get(DAYS_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException | ExecutionException e) {
      overdue = counts;
    } catch (InterruptedException e) {
      overdue = counts;
      Thread.currentThread().interrupt();
    }
    return null;
  }

  private static void add(Exposition out, String window, Key key, Estimate ids, Share share) {
    Map<String, String> labels = Exposition.labels(window, key);
    out.add("ids", "The estimated number of distinct ids.", labels, Math.rint(ids.value()));
    out.add("ids_lower", "The lower end of its 95% interval.", labels, Math.floor(ids.lower()));
    out.add("ids_upper", "The upper end of its 95% interval.", labels, Math.ceil(ids.upper()));
    if (!key.equals(Key.EVERYBODY)) {
      out.add("share", "A key's ids, as a fraction of everybody's.", labels, share.value());
      out.add("share_lower", "The lower end of its 95% interval.", labels, share.lower());
      out.add("share_upper", "The upper end of its 95% interval.", labels, share.upper());
    }
  }

  private void addTally(Exposition out) {
    String records = "The records of acknowledged requests, by what became of them.";
    out.add("records_total", records, Map.of("outcome", "stored"), tally.stored.doubleValue());
    out.add("records_total", records, Map.of("outcome", "unwanted"), tally.unwanted.doubleValue());
    out.add("records_total", records, Map.of("outcome", "missing"), tally.missing.doubleValue());
    out.add(
        "records_total", records, Map.of("outcome", "malformed"), tally.malformed.doubleValue());
    out.add("commits_total", "The commits of events.", Map.of(), tally.commits.doubleValue());
    tally.replies.forEach(
        (status, count) ->
            out.add(
                "replies_total",
                "The replies, by status.",
                Map.of("code", status.toString()),
                count.doubleValue()));
  }

  @Override
  public void close() {
    counter.shutdownNow();
  }
}
