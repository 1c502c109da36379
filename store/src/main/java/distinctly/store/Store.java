package distinctly.store;

import distinctly.core.Hasher;
import distinctly.grammar.StoreFilter;
import distinctly.grammar.Wording;
import distinctly.store.days.OtherFilter;
import distinctly.store.file.Database;
import distinctly.store.file.FolderSecret;
import distinctly.store.file.StoreFile;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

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
  /** The name of the file that holds the secret of a folder's stores. */
  public static final String SECRET_NAME = FolderSecret.NAME;

  private static final long MAX_BATCH_MEMORY = 512 << 20;

  private final Path file;
  private final StoreFile storage;
  private final boolean forced;
  private final Clock clock;
  private final long memory;
  private final @Nullable StoreCache cache;

  private Store(Path file, boolean forced, Clock clock, long memory, @Nullable StoreCache cache) {
    this.cache = cache;
    this.file = file;
    this.storage = new StoreFile(file, StoreException::new);
    this.forced = forced;
    this.clock = clock;
    this.memory = memory;
  }

  /** Returns the store in this file, which the first commit creates. Nothing is opened yet. */
  public static Store at(Path file) {
    return at(file, Clock.systemUTC(), Runtime.getRuntime().maxMemory());
  }

  /** Returns the same for a host that has its own clock, and lets each call use so many bytes. */
  public static Store at(Path file, Clock clock, long memory) {
    return new Store(file, false, clock, memory, null);
  }

  /**
   * Returns this store without its guards, as {@code --force} does. It may then lose most of a day
   * or of its days, and take in sketches of another filter.
   */
  public Store forced() {
    return forced(true);
  }

  /** Returns this store with or without being {@link #forced()}. */
  public Store forced(boolean force) {
    return new Store(file, force, clock, memory, cache);
  }

  /** Returns this store with snapshots that use a cache, or none. */
  public Store cachedIn(@Nullable StoreCache cache) {
    return new Store(file, forced, clock, memory, cache);
  }

  /** Returns the store's file. */
  public Path file() {
    return file;
  }

  /**
   * Returns the file {@code distinctly.secret} in the store's folder. A new store hashes ids with
   * the secret in it, which is made at random if it is not there. Keep it: no id can be added
   * without it.
   */
  public Path secretFile() {
    return FolderSecret.of(storage);
  }

  /** Returns whether the store's ids were hashed with the secret in its {@link #secretFile}. */
  public boolean hasSecret() {
    return settings().map(stored -> findSecret(stored) != null).orElse(false);
  }

  private @Nullable Hasher findSecret(Settings settings) {
    try {
      return settings.isKeyed() ? FolderSecret.matching(storage, settings.sketch().hasher()) : null;
    } catch (StoreException e) {
      return null; // Only adding ids needs the secret, and that caller may have its own.
    }
  }

  /**
   * Returns settings whose sketch hashes ids as this store does, or as it will if it is new. That
   * takes the {@link #secretFile}, unless the settings have a secret or do without one.
   */
  public Settings withSecret(Settings settings) {
    if (settings.keepsHash() || !settings.sketch().hasher().equals(Hasher.standard())) {
      Hasher found = findSecret(settings);
      return found == null ? settings : settings.withHasher(found);
    }
    Settings stored = settings().orElse(null);
    if (stored == null) {
      return settings.withHasher(FolderSecret.forNewStore(storage));
    }
    return stored.isKeyed()
        ? settings.withHasher(FolderSecret.matching(storage, stored.sketch().hasher()))
        : settings.withoutSecret();
  }

  /** Returns the store's settings, or nothing before its first commit. */
  public Optional<Settings> settings() {
    try (Database db = storage.readIfPresent()) {
      return Optional.ofNullable(db == null ? null : new Catalog(db).settings());
    }
  }

  /** Refuses settings that contradict the store's, as a commit would, before any work is done. */
  public void check(Settings settings) {
    settings().ifPresent(stored -> stored.requireAgreement(withSecret(settings), file));
  }

  /**
   * Refuses sketches whose events were chosen by another filter than the store's, unless forced.
   */
  public void checkFilter(StoreFilter filter, String source) {
    settings().ifPresent(stored -> requireFilter(stored, file, filter, source));
  }

  private void requireFilter(Settings own, Path owner, StoreFilter filter, Object source) {
    if (!forced && !filter.sameAs(own.filter())) {
      throw new StoreException(
          "%s counted events %s, and %s %s\nTogether they would count neither; pass --force if that is meant."
              .formatted(owner, own.filter(), source, filter),
          null);
    }
  }

  /** Changes some of the {@link Settings#defaults}. Answers go on naming an earlier filter. */
  public void remember(Map<String, List<String>> defaults) {
    try (Batch batch = write(storedSettings())) {
      batch.remember(defaults);
      batch.commit();
    }
  }

  /** Returns the settings of a store that must exist. */
  public Settings storedSettings() {
    try (Snapshot snapshot = read()) {
      return snapshot.settings();
    }
  }

  /** Opens the store as it is now. Later commits do not show in the snapshot. */
  public Snapshot read() {
    if (cache != null) {
      return cache.read(storage, clock, memory);
    }
    Catalog catalog = Catalog.forReading(storage.read());
    return new Snapshot(catalog, new KeyNumbers(catalog), clock, memory, catalog.db::close);
  }

  /**
   * Throws unless a commit works now. It waits for its turn as a writer. A store that does not
   * exist gets its file, but no settings yet.
   */
  public void checkWritable() {
    storage.tryWriting();
  }

  /** Starts a batch that adds to what the store holds. Adding an id twice changes nothing. */
  public Batch write(Settings settings) {
    return new Batch(storage, withSecret(settings), null, batchMemory());
  }

  /**
   * Starts a batch that replaces all that the store holds for each day that it adds to. Its commit
   * is refused if everybody or a key would lose over half its ids of a day, unless {@link #forced}.
   */
  public Batch replaceDays(Settings settings) {
    return new Batch(storage, withSecret(settings), new ReplacementGuard(forced), batchMemory());
  }

  private long batchMemory() {
    return Math.min(MAX_BATCH_MEMORY, memory / 12);
  }

  /**
   * Adds all that other stores hold, in one commit. A new store takes the settings of the first, at
   * the lowest of their precisions. Stores of unlike filters are refused, unless {@link #forced}.
   */
  public void merge(List<Store> others) {
    Settings settings = settings().orElse(null);
    boolean creating = settings == null;
    for (Store other : others) {
      try (Snapshot snapshot = other.read()) {
        Settings theirs = snapshot.settings();
        settings = settings == null ? theirs : settings;
        settings = creating ? settings.atMost(theirs.sketch().precision()) : settings;
        Path owner = creating ? others.get(0).file : file;
        settings = settings.join(theirs, owner, other.file);
        requireFilter(settings, owner, theirs.filter(), other.file);
      }
    }
    if (settings == null) {
      throw new IllegalArgumentException("there is no store to merge");
    }
    try (Batch batch = write(settings)) {
      batch.remember(settings.definitions().toDefaults());
      for (Store other : others) {
        try (Snapshot snapshot = other.read()) {
          copy(snapshot, batch, settings);
        }
      }
      batch.commit();
    }
  }

  private static void copy(Snapshot snapshot, Batch batch, Settings target) {
    snapshot.forEach(batch::add);
    for (List<String> key : target.keys()) {
      snapshot.daysLacking(key).forEach(day -> batch.doubt(day, key));
    }
    for (Snapshot.Holding holding : snapshot.holdings()) {
      holding.populationDays().forEach(day -> batch.markPopulation(day, holding.columns()));
    }
    Settings source = snapshot.settings();
    batch.otherFilters.addAll(OtherFilter.in(source.defaults()));
    if (!snapshot.days().isEmpty() && !source.filter().sameAs(target.filter())) {
      batch.otherFilters.add(OtherFilter.of(source.filter(), snapshot.days()));
    }
  }

  /**
   * Removes the days before the first and after the last, and gives their space back. {@link
   * LocalDate#MIN} or {@link LocalDate#MAX} leaves an end open. Removing over half the days is
   * refused, unless {@link #forced}; days whose dates look wrong count only if there are no others.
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
      if (!forced) {
        requireMostKept(
            snapshot.believableDays().isEmpty() ? snapshot.days() : snapshot.believableDays(),
            first,
            last);
      }
    }
    try (var writer = new WriteTransaction(storage.write(), settings, batchMemory())) {
      NavigableSet<LocalDate> removed = new TreeSet<>(writer.catalog.days());
      removed.subSet(first, true, last, true).clear();
      removed.forEach(writer::remove);
      writer.commit();
      return removed;
    }
  }

  private void requireMostKept(NavigableSet<LocalDate> days, LocalDate first, LocalDate last) {
    int kept = days.subSet(first, true, last, true).size();
    if (2 * kept < days.size()) {
      throw new StoreException(
          "%s is unchanged: that would leave %s of its %s\nPass --force if that is meant."
              .formatted(file, kept == 0 ? "nothing" : "only " + kept, Wording.days(days)),
          null);
    }
  }

  /**
   * Copies the store, as of its last commit, to a new file. Writers may carry on meanwhile. The
   * {@link #secretFile} is not copied, and an interrupted backup leaves nothing behind.
   */
  public void backup(Path target) {
    storage.backup(target);
  }
}
