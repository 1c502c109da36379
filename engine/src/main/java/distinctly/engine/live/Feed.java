package distinctly.engine.live;

import distinctly.grammar.Condition;
import distinctly.input.DeliveryReader;
import distinctly.input.group.EventList;
import distinctly.input.options.ReadOptions;
import distinctly.input.result.Summary;
import distinctly.store.Batch;
import distinctly.store.Key;
import distinctly.store.Settings;
import distinctly.store.StoreException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An ingest that goes on, and takes its events in deliveries. Each is added whole or not at all,
 * and one {@link #save} makes many durable. One thread may use a feed, and any may ask for the
 * {@link #recent} ids.
 */
public final class Feed implements AutoCloseable {
  /** How many keys may be new to the store in an hour, unless the caller says. */
  public static final int NEW_KEYS = 100_000;

  /** The same for days, so that wrong clocks cannot fill the store's list of them. */
  static final int NEW_DAYS = 1000;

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

  private final Plan plan;
  private final Clock clock;
  private final long memory;
  private final EventList<Key> events;
  private final DeliveryReader eventReader;
  private final DeliveryReader peopleReader;
  private final HourlyLimit newKeys;
  private final HourlyLimit newDays = new HourlyLimit("new day", NEW_DAYS);
  private final RecentIds recent;

  /** The new days that have been counted. They outlast a failed save, which clients try again. */
  private final Set<LocalDate> unsavedDays = new HashSet<>();

  private PendingIds pending;
  private Instant arrival = Instant.EPOCH;
  private @Nullable Batch batch;

  /** Whether the batch has been saved. Until then it holds the store's lock. */
  private boolean saved;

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
   * throws a {@code StoreException}, the deliveries since the last save are dropped too.
   *
   * @param everybody whether it lists people who were active, not events
   * @param arrived the time of the records that have none
   */
  public Summary add(byte[] body, boolean everybody, Instant arrived) {
    arrival = arrived;
    events.clear(accepted);
    accepted = false;
    Summary read = (everybody ? peopleReader : eventReader).read(body);
    if (events.size() > 0) {
      Instant now = clock.instant();
      pending.checkSize(events, now);
      admit();
      pending.add(events, everybody, now);
    }
    accepted = true;
    return read;
  }

  /** Holds the keys and days that the store lacks to their limits. */
  private void admit() {
    long keys = 0;
    Set<LocalDate> days = new HashSet<>();
    try {
      for (Key key : events.unseen()) {
        keys += batch().isNew(key) ? 1 + key.sizeInBytes() / KEY_BYTES : 0;
      }
      for (int event = 0; event < events.size(); event++) {
        if (event == 0 || events.minute(event) != events.minute(event - 1)) {
          days.add(PendingIds.day(events.minute(event)));
        }
      }
      days.removeIf(day -> !batch().isNew(day) || unsavedDays.contains(day));
    } catch (StoreException e) {
      close();
      throw e;
    }
    newKeys.check(keys, clock.millis());
    newDays.check(days.size(), clock.millis());
    newKeys.take(keys);
    newDays.take(days.size());
    unsavedDays.addAll(days);
  }

  /** Returns whether so much awaits a save that no more should be added first. */
  public boolean isFull() {
    return pending.bytes() > Math.min(memory / 32, 8 << 20);
  }

  /**
   * Makes the deliveries since the last save durable, and visible to every reader. If it throws,
   * they are dropped, and the feed goes on with the next.
   *
   * @return whether there was anything to write
   */
  public boolean save() {
    if (pending.bytes() == 0) {
      if (!saved) {
        close(); // A refused delivery has taken the lock.
      }
      return false;
    }
    try {
      pending.addTo(batch());
      batch().save();
      saved = true;
      unsavedDays.clear();
      PendingIds done = pending;
      pending = done.next();
      recent.addSoon(() -> done.addTo(recent));
      return true;
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  /** Saves, and then merges the store's journal, which leaves later readers the least to do. */
  public void finish() {
    save();
    try {
      if (batch != null) {
        batch.commit();
      }
    } finally {
      close();
    }
  }

  public Settings settings() {
    return plan.settings();
  }

  /** Returns the ids of the last minutes, which get the events of each save. */
  public RecentIds recent() {
    return recent;
  }

  private Batch batch() {
    if (batch == null) {
      batch = plan.newBatch(test -> eventReader.isOnTime(test) || peopleReader.isOnTime(test));
    }
    return batch;
  }

  /** Drops what is not saved, and lets go of the store until the next delivery. */
  @Override
  public void close() {
    pending = pending.next();
    Batch open = batch;
    batch = null;
    saved = false;
    if (open != null) {
      open.close();
    }
  }
}
