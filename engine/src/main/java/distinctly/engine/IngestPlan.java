package distinctly.engine;

import distinctly.core.Sketch;
import distinctly.engine.live.Feed;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.Condition;
import distinctly.grammar.Definitions;
import distinctly.grammar.IdGuard;
import distinctly.grammar.StoreFilter;
import distinctly.input.options.ReadOptions;
import distinctly.store.Batch;
import distinctly.store.Settings;
import distinctly.store.Store;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What an ingest counts and how it reads: as it was asked to, and else as the store remembers. */
final class IngestPlan implements Feed.Plan {
  final IngestFilter filter;
  private final Store store;
  private final Consumer<String> listener;
  private final @Nullable Settings stored;
  private final ReadOptions options;
  private final Settings settings;

  /** Refuses what contradicts the store, and makes the secret of a new one. */
  IngestPlan(
      Store store,
      Data data,
      List<String[]> keys,
      boolean noSecret,
      Clock clock,
      Consumer<String> listener) {
    this.store = store;
    this.listener = listener;
    stored = store.settings().orElse(null);
    options = (stored == null ? data.options() : data.options(stored.zone())).asOf(clock);
    settings = withSecret(asked(data, keys, noSecret), data, noSecret);
    store.check(settings);
    filter = new IngestFilter(settings, options, listener);
    int known = stored == null ? settings.keys().size() : stored.keys().size();
    for (List<String> key : settings.keys().subList(known, settings.keys().size())) {
      listener.accept(
          "adding the key %s; it has no data for earlier days unless they are ingested again"
              .formatted(ColumnNames.text(key)));
    }
  }

  boolean createsStore() {
    return stored == null;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  /** Returns how to read files of events, or of all who were active. */
  ReadOptions fileOptions(boolean everybody) {
    ReadOptions copy = options.copy();
    filter.applyTo(copy, stored, everybody);
    return copy;
  }

  @Override
  public ReadOptions deliveryOptions(boolean everybody) {
    ReadOptions copy = fileOptions(everybody);
    filter.adaptToDeliveries(copy, everybody);
    return copy;
  }

  @Override
  public Batch newBatch(Predicate<Condition> isOnTime) {
    return newBatch(false, isOnTime);
  }

  /** Only the data tells whether a column such as year is its own, or a part of the time. */
  Batch newBatch(boolean replaceDays, Predicate<Condition> isOnTime) {
    StoreFilter chosenBy = filter.chosenBy(isOnTime);
    boolean setsFilter = stored == null || !stored.defaults().containsKey(StoreFilter.WHERE);
    Settings first = setsFilter ? settings.withDefaults(chosenBy.toDefaults()) : settings;
    Batch batch = replaceDays ? store.replaceDays(first) : store.write(first);
    batch.chosenBy(chosenBy);
    batch.remember(settings.definitions().toDefaults());
    batch.remember(RememberedOptions.ofEveryIngest(options));
    return batch;
  }

  /** Returns the settings that were asked for, with the store's for those that were left out. */
  private Settings asked(Data data, List<String[]> keys, boolean noSecret) {
    if (stored == null && data.id.isEmpty()) {
      throw new IllegalArgumentException(
          "there is no store at " + store.file() + " yet; a new one needs --id");
    } else if (noSecret && data.kind.hasSecret()) {
      throw new IllegalArgumentException("--no-secret and --secret-file contradict each other");
    }
    List<String> id = stored != null && data.id.isEmpty() ? stored.id() : data.id;
    Definitions given = options.definitions();
    Definitions before = stored == null ? Definitions.NONE : stored.definitions();
    var guard = new IdGuard(id, before.with(given));
    Map<String, List<String>> defaults = RememberedOptions.of(options, guard);
    defaults.putAll(stored == null ? given.toDefaults() : stored.withDefinitions(given).defaults());
    RememberedOptions.fillIn(options, defaults);
    Sketch sketch = stored == null ? data.kind.create() : data.kind.createLike(stored.sketch());
    List<List<String>> known = stored == null ? List.of() : stored.keys();
    var settings = new Settings(id, options.zone(), sketch, known, defaults, noSecret);
    for (String[] key : keys) {
      settings = settings.withKey(key);
    }
    if (guard.definitions().texts().isEmpty()) {
      return settings;
    }
    settings.keys().forEach(guard::checkedKey);
    for (String name : given.names()) {
      if (ColumnNames.indexOf(settings.definitions().names(), name) < 0) {
        listener.accept(
            "--let %s applies to this run only, since the store knows %1$s as a column"
                .formatted(name));
      }
    }
    Definitions kept =
        new IdGuard(id, settings.definitions())
            .keptDefinitions(settings.keys(), defaults.getOrDefault("time", List.of()));
    return settings.withDefaults(Map.of(Definitions.LET, kept.texts()));
  }

  private Settings withSecret(Settings given, Data data, boolean noSecret) {
    boolean creating = stored == null;
    boolean existed = Files.exists(store.secretFile());
    Settings settings = store.withSecret(given);
    if (!existed && Files.exists(store.secretFile())) {
      listener.accept(
          ("made the secret %s. Keep it, and keep it private: no id can be added without it.\n"
                  + "Stores and Spark rollups to be merged with this one need it too, as --secret-file.")
              .formatted(store.secretFile()));
    } else if (creating && !noSecret && !settings.isKeyed()) {
      listener.accept(StoreStatus.PUBLIC_HASH);
    }
    Optional.ofNullable(creating ? data.kind.idTypeNote() : null).ifPresent(listener);
    return settings;
  }
}
