package distinctly.engine.live;

import distinctly.grammar.Condition;
import distinctly.input.DeliveryReader;
import distinctly.input.group.EventList;
import distinctly.input.options.ReadOptions;
import distinctly.input.result.Summary;
import distinctly.store.Batch;
import distinctly.store.Key;
import distinctly.store.Settings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * An ingest that goes on, and takes its events in deliveries. Each is added whole or not at all,
 * and one {@link #save} makes many durable. One thread may add while another saves, and any may ask
 * for the {@link #recent} ids.
 */
public final class Feed implements AutoCloseable {
  /** How many keys may be new to the store in an hour, unless the caller says. */
  public static final int NEW_KEYS = 100_000;

  /** The same for days, so that wrong clocks cannot fill the store's list of them. */
  static final int NEW_DAYS = 1000;

  private static final int MOST_KNOWN_DAYS = 10 * NEW_DAYS;

  /** A long key counts as a further one for each so many bytes. */
  private static final int KEY_BYTES = 1000;

  /** What a feed needs to know of its ingest. Users get a feed from {@code Ingest.feed}. */
  public interface Plan {
    /** Returns the store's settings, with the hash that ids are to get. */
    Settings settings();

    /** Returns how to read deliveries of events, or of all who were active. */
    ReadOptions deliveryOptions(boolean everybody);

    /** Starts a batch, given which conditions turned out to be on the time. */
    Batch newBatch(Predicate<Condition> isOnTime);
  }

  /** A delivery is beyond an hourly limit, and can be sent again later. */
  public static final class TooSoonException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final Duration wait;

    TooSoonException(String message, Duration wait) {
      super(message);
      this.wait = wait;
    }
  }

  private record Awaiting(Summary read, CompletableFuture<Summary> saved) {}

  private final Plan plan;
  private final Clock clock;
  private final long memory;
  private final EventList<Key> events;
  private final DeliveryReader eventReader;
  private final DeliveryReader peopleReader;
  private final HourlyLimit newKeys;
  private final HourlyLimit newDays = new HourlyLimit("new day", NEW_DAYS);
  private final RecentIds recent;

  private final KeptBatch batch;

  /** The days that the store has, or that have been counted as new. */
  private final Set<LocalDate> knownDays = new HashSet<>();

  // The ids that await the next save, and their deliveries. The feed's lock guards both.
  private PendingIds pending;
  private List<Awaiting> awaiting = new ArrayList<>();

  private Instant arrival = Instant.EPOCH;

  /** Whether the last delivery was taken, so that its keys have been counted. */
  private boolean accepted;

  /** Prepares a feed that takes about a quarter of some memory, besides the store's part. */
  public Feed(Plan plan, int newKeysAnHour, Clock clock, long memory) {
    Settings settings = plan.settings();
    this.plan = plan;
    this.clock = clock;
    this.memory = memory;
    events =
        new EventList<>(
            settings.id(), settings.sketch().hasher(), settings.keys(), Key::new, memory / 32);
    eventReader = reader(false);
    peopleReader = reader(true);
    batch =
        new KeptBatch(
            () -> plan.newBatch(test -> eventReader.isOnTime(test) || peopleReader.isOnTime(test)));
    newKeys = new HourlyLimit("new key", newKeysAnHour);
    pending = new PendingIds(settings.sketch(), settings.zone(), settings.keys().size());
    recent = new RecentIds(settings.sketch(), clock, memory / 10);
  }

  private DeliveryReader reader(boolean everybody) {
    ReadOptions options = plan.deliveryOptions(everybody).arrival(() -> arrival);
    return new DeliveryReader(options, events, memory / 32);
  }

  /**
   * Reads a text, which may be gzipped, and keeps its events for the next {@link #save}. If it
   * throws, none is kept.
   *
   * @param everybody whether it lists people who were active, not events
   * @param arrived the time of the records that have none
   * @return what was read, once that is durable; or the failure that dropped it
   */
  public CompletableFuture<Summary> add(byte[] body, boolean everybody, Instant arrived) {
    arrival = arrived;
    events.clear(accepted);
    accepted = false;
    Summary read = (everybody ? peopleReader : eventReader).read(body);
    if (events.size() == 0) {
      return CompletableFuture.completedFuture(read);
    }
    Instant now = clock.instant();
    pending().checkSize(events, now);
    admit();
    accepted = true;
    return keep(read, everybody, now);
  }

  private synchronized PendingIds pending() {
    return pending;
  }

  /** Holds the keys and days that the store lacks to their limits. */
  private void admit() {
    Set<LocalDate> days = new HashSet<>();
    for (int event = 0; event < events.size(); event++) {
      if (event == 0 || events.minute(event) != events.minute(event - 1)) {
        days.add(PendingIds.day(events.minute(event)));
      }
    }
    days.removeIf(knownDays::contains);
    if (days.isEmpty() && events.unseen().isEmpty()) {
      return; // Asking the store would mean waiting for a save.
    }
    long keyCount =
        batch.ask(
            store ->
                events.unseen().stream()
                    .filter(store::isNew)
                    .mapToLong(key -> 1 + key.sizeInBytes() / KEY_BYTES)
                    .sum());
    long dayCount =
        days.isEmpty() ? 0 : batch.ask(store -> days.stream().filter(store::isNew).count());
    newKeys.check(keyCount, clock.millis());
    newDays.check(dayCount, clock.millis());
    newKeys.take(keyCount);
    newDays.take(dayCount);
    if (knownDays.size() > MOST_KNOWN_DAYS) {
      knownDays.clear();
    }
    knownDays.addAll(days);
  }

  private synchronized CompletableFuture<Summary> keep(
      Summary read, boolean everybody, Instant now) {
    var saved = new CompletableFuture<Summary>();
    try {
      awaiting.add(new Awaiting(read, saved));
      pending.add(events, everybody, now);
    } catch (RuntimeException | Error e) {
      drop(e); // A part of this delivery may lie among the others.
      throw e;
    }
    return saved;
  }

  private synchronized void drop(Throwable cause) {
    pending = pending.next();
    awaiting.forEach(delivery -> delivery.saved.completeExceptionally(cause));
    awaiting = new ArrayList<>();
  }

  /** Returns whether so much awaits a save that no more should be added first. */
  public synchronized boolean isFull() {
    return pending.bytes() > Math.min(memory / 64, 8 << 20);
  }

  /**
   * Makes the deliveries since the last save durable, and visible to every reader. If it throws,
   * they are dropped, and the feed goes on with the next.
   *
   * @return whether there was anything to write
   */
  public boolean save() {
    PendingIds ids;
    List<Awaiting> deliveries;
    synchronized (this) {
      if (awaiting.isEmpty()) {
        return false;
      }
      ids = pending;
      deliveries = awaiting;
      pending = ids.next();
      awaiting = new ArrayList<>();
    }
    try {
      batch.save(ids::addTo);
      recent.addSoon(() -> ids.addTo(recent));
    } catch (RuntimeException | Error e) {
      deliveries.forEach(delivery -> delivery.saved.completeExceptionally(e));
      throw e;
    }
    deliveries.forEach(delivery -> delivery.saved.complete(delivery.read));
    return true;
  }

  /** Saves, and then merges the store's journal, which leaves later readers the least to do. */
  public void finish() {
    save();
    batch.close(true);
  }

  public Settings settings() {
    return plan.settings();
  }

  /** Returns the ids of the last minutes, which get the events of each save. */
  public RecentIds recent() {
    return recent;
  }

  /** Drops what is not saved, and lets go of the store until the next delivery. */
  @Override
  public void close() {
    drop(new CancellationException("the feed was closed"));
    batch.close(false);
  }
}
