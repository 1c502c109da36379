package distinctly.store;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * One small sketch per key and day, and one for everybody, in a single file.
 *
 * <pre>{@code
 * Store store = Store.at(Path.of("hangs.db"));
 * try (Batch batch = store.write(Settings.of("client_id").withKey("signature"))) {
 *   batch.add(LocalDate.of(2026, 1, 31), "client-17", Map.of("signature", "OOM"));
 *   batch.commit();
 * }
 * try (Snapshot snapshot = store.read()) {
 *   List<Count> counts = snapshot.report(Query.by("signature").top(20));
 * }
 * }</pre>
 *
 * <p>Any number of threads and processes may use a store at once. Writers take turns; readers wait
 * for nobody. Every failure of the file is a {@link StoreException}.
 */
public final class Store {
  private static final long BATCH_MEMORY =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 12);

  private final Path file;

  private Store(Path file) {
    this.file = file;
  }

  /** Returns the store in this file, which the first commit creates. Nothing is opened yet. */
  public static Store at(Path file) {
    return new Store(file);
  }

  /** Returns the store's settings, or nothing before its first commit. */
  public Optional<Settings> settings() {
    try (Database db = StoreFile.readIfPresent(file)) {
      return Optional.ofNullable(db == null ? null : new Catalog(db).settings());
    }
  }

  /** Refuses settings that contradict the store's, as a commit would, before any work is done. */
  public void check(Settings settings) {
    settings().ifPresent(stored -> stored.requireAgreement(settings, file));
  }

  /** Opens the store as it is now. Later commits do not show in the snapshot. */
  public Snapshot read() {
    return new Snapshot(StoreFile.read(file));
  }

  /** Starts a batch that adds to what the store holds. Adding an id twice changes nothing. */
  public Batch write(Settings settings) {
    return new Batch(file, settings, false, BATCH_MEMORY);
  }

  /**
   * Starts a batch that replaces all that the store holds for each day that it adds to. Its commit
   * is refused if a day would be left with under half the ids both of what it had and of the
   * batch's largest day, as by a few late events.
   */
  public Batch replaceDays(Settings settings) {
    return new Batch(file, settings, true, BATCH_MEMORY);
  }

  /**
   * Adds all that other stores hold, in one commit. A new store takes the settings of the first, at
   * the lowest of their precisions.
   */
  public void merge(List<Store> others) {
    Settings settings = settings().orElse(null);
    boolean creating = settings == null;
    for (Store other : others) {
      try (Snapshot snapshot = other.read()) {
        Settings theirs = snapshot.settings();
        settings = settings == null ? theirs : settings;
        settings = creating ? settings.atMost(theirs.sketch().precision()) : settings;
        settings = settings.join(theirs, creating ? others.get(0).file : file, other.file);
      }
    }
    if (settings == null) {
      throw new IllegalArgumentException("there is no store to merge");
    }
    try (Batch batch = write(settings)) {
      for (Store other : others) {
        try (Snapshot snapshot = other.read()) {
          snapshot.forEach(batch::add);
          for (List<String> key : settings.keys()) {
            snapshot.daysLacking(key).forEach(day -> batch.doubt(day, key));
          }
        }
      }
      batch.commit();
    }
  }

  /**
   * Removes the days before the first and after the last, and gives their space back. {@link
   * LocalDate#MIN} or {@link LocalDate#MAX} leaves an end open.
   *
   * @return the days that were removed
   */
  public NavigableSet<LocalDate> keepOnly(LocalDate first, LocalDate last) {
    if (first.isAfter(last)) {
      throw new IllegalArgumentException(
          "the first day to keep, %s, is after the last, %s".formatted(first, last));
    }
    Settings settings;
    try (Snapshot snapshot = read()) {
      settings = snapshot.settings();
    }
    try (var writer = new Writer(StoreFile.write(file), settings)) {
      NavigableSet<LocalDate> removed = new TreeSet<>(writer.catalog.days());
      removed.subSet(first, true, last, true).clear();
      removed.forEach(writer::remove);
      writer.commit();
      return removed;
    }
  }

  /** Copies the store, as of its last commit, to a new file. Writers may carry on meanwhile. */
  public void backup(Path target) {
    StoreFile.backup(file, target);
  }
}
