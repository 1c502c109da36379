package distinctly.store;

import distinctly.core.Sketch;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.Definitions;
import distinctly.grammar.IdGuard;
import distinctly.interop.Dialect;
import distinctly.interop.IdType;
import distinctly.store.cells.Blobs;
import distinctly.store.cells.CellReader;
import distinctly.store.days.Grouping;
import distinctly.store.days.PlausibleDays;
import distinctly.store.file.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A store's small tables, as one transaction sees them: settings, groupings and their days. */
final class Catalog {
  final Database db;
  final CellReader cells;
  final List<Grouping> groupings = new ArrayList<>();

  /** The bytes that a question may use. */
  long memory = Long.MAX_VALUE;

  /** Whether this transaction has changed any of these tables. */
  private boolean changed;

  private @Nullable Settings settings;
  private @Nullable Map<String, List<String>> defaults;

  /** The days that were believable on some date, where no day's count had a say in that. */
  private Map.@Nullable Entry<LocalDate, NavigableSet<LocalDate>> believable;

  /** Takes over a database in a read transaction. */
  static Catalog forReading(Database db) {
    try {
      var catalog = new Catalog(db);
      catalog.includeQuietDays();
      return catalog;
    } catch (RuntimeException e) {
      db.close();
      throw e;
    }
  }

  Catalog(Database db) {
    this.db = db;
    cells = new CellReader(db);
    db.query(
        "SELECT id, columns FROM groupings ORDER BY id",
        row -> groupings.add(new Grouping(row.getInt(1), db.fromJson(row.getString(2)))));
    for (Grouping grouping : groupings) {
      readDays(grouping.id(), grouping.days());
      readDays(partialList(grouping), grouping.partialDays());
      readDays(populationList(grouping), grouping.populationDays());
    }
  }

  /** Returns the number under which the table of days lists a grouping's partial ones. */
  private static int partialList(Grouping grouping) {
    return -grouping.id();
  }

  private static int populationList(Grouping grouping) {
    return Integer.MIN_VALUE + grouping.id();
  }

  /**
   * Counts the days on which people were active, but nobody had an event, among those of every key
   * that had begun by then. They belong in its shares.
   */
  private void includeQuietDays() {
    var quiet = new TreeSet<>(populationDays());
    for (Grouping grouping : groupings) {
      quiet.removeIf(grouping::hasOnlyEventsOn);
    }
    for (Grouping grouping : groupings) {
      if (!grouping.days().isEmpty()) {
        grouping.days().addAll(quiet.tailSet(grouping.days().first()));
      }
    }
  }

  private void readDays(int list, Set<LocalDate> days) {
    db.query(
        "SELECT day FROM days WHERE grouping = ?",
        row -> days.add(LocalDate.ofEpochDay(row.getInt(1))),
        list);
  }

  /** Returns the settings, or null if nothing has been committed yet. */
  @Nullable Settings settings() {
    if (settings == null) {
      settings = readSettings();
    }
    return settings;
  }

  private @Nullable Settings readSettings() {
    Map<String, List<String>> remembered = defaults();
    List<List<String>> keys = new ArrayList<>();
    for (Grouping grouping : groupings) {
      keys.add(grouping.columns());
    }
    List<Settings> found = new ArrayList<>();
    try {
      db.query(
          "SELECT id_columns, zone, sketch, id_type, utf16, seed FROM settings",
          row ->
              found.add(
                  new Settings(
                      db.fromJson(row.getString(1)),
                      ZoneId.of(row.getString(2)),
                      readSketch(row),
                      keys,
                      remembered,
                      true)));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw db.error("has damaged settings: " + e.getMessage(), e);
    }
    if (found.isEmpty() && !groupings.isEmpty()) {
      throw db.error("is damaged: its settings are missing. Restore a backup");
    }
    return found.isEmpty() ? null : found.get(0);
  }

  Map<String, List<String>> defaults() {
    if (defaults == null) {
      Map<String, List<String>> read = new HashMap<>();
      db.query(
          "SELECT name, value FROM defaults",
          row -> read.put(row.getString(1), db.fromJson(row.getString(2))));
      defaults = Collections.unmodifiableMap(read);
    }
    return defaults;
  }

  void setDefault(String name, List<String> values) {
    change(
        "INSERT INTO defaults VALUES (?, ?)"
            + " ON CONFLICT DO UPDATE SET value = excluded.value WHERE value != excluded.value",
        name,
        db.toJson(values));
  }

  private void change(String sql, @Nullable Object... arguments) {
    if (db.execute(sql, arguments) > 0) {
      noteChange();
    }
  }

  private void noteChange() {
    changed = true;
    settings = null;
    defaults = null;
  }

  /** Tells the readers that keep a catalog, if this transaction has changed it. */
  void announceChanges() {
    if (changed) {
      cells.journal.newEdition();
      changed = false;
    }
  }

  private static Sketch readSketch(ResultSet row) throws SQLException {
    Sketch sketch = Blobs.decode(Database.blob(row, row.findColumn("sketch")));
    String idType = row.getString("id_type");
    Dialect dialect = Dialect.of(sketch);
    dialect = idType == null ? dialect : dialect.withIdType(IdType.valueOf(idType));
    dialect = row.getBoolean("utf16") ? dialect.withUtf16() : dialect;
    dialect = row.getInt("seed") == 0 ? dialect : dialect.withSeed(row.getInt("seed"));
    return dialect.create(sketch.precision());
  }

  /** Saves a new store's settings, or checks them against the stored ones and adds what is new. */
  void adopt(Settings settings) {
    Settings stored = settings();
    if (stored != null) {
      stored.requireAgreement(settings, db.file);
    }
    Dialect dialect = Dialect.of(settings.sketch());
    IdType idType = dialect.idType();
    // Imported sketches do not say how their ids were hashed; the first ingest settles it.
    if (stored == null || (idType != null && Dialect.of(stored.sketch()).idType() == null)) {
      change(
          "INSERT OR REPLACE INTO settings (rowid, id_columns, zone, sketch, id_type, utf16, seed)"
              + " VALUES (1, ?, ?, ?, ?, ?, ?)",
          db.toJson(settings.id()),
          settings.zone().getId(),
          Blobs.encode(settings.sketch()),
          idType == null ? null : idType.name(),
          dialect.utf16(),
          dialect.seed());
    }
    settings
        .defaults()
        .forEach(
            (name, values) ->
                change("INSERT OR IGNORE INTO defaults VALUES (?, ?)", name, db.toJson(values)));
    findOrAdd(List.of(), settings.id());
    settings.keys().forEach(key -> findOrAdd(key, settings.id()));
  }

  /** Returns the grouping of these sorted columns, if there is one. */
  @Nullable Grouping find(List<String> columns) {
    for (Grouping grouping : groupings) {
      if (ColumnNames.same(grouping.columns(), columns)) {
        return grouping;
      }
    }
    return null;
  }

  /**
   * Finds or adds a grouping. All keys enter a store here, so this refuses one that holds the id.
   */
  Grouping findOrAdd(List<String> columns, List<String> idColumns) {
    Grouping grouping = find(columns);
    if (grouping == null) {
      String json =
          db.toJson(new IdGuard(idColumns, Definitions.in(defaults())).checkedKey(columns));
      long id = db.number("INSERT INTO groupings (columns) VALUES (?) RETURNING id", json);
      grouping = new Grouping((int) id, columns);
      groupings.add(grouping);
      noteChange();
    }
    return grouping;
  }

  /** Returns the days on which anybody was seen. */
  NavigableSet<LocalDate> days() {
    Grouping everybody = find(List.of());
    return everybody == null ? new TreeSet<>() : everybody.days();
  }

  /** Returns the {@linkplain PlausibleDays believable} days. Only a reader may ask. */
  NavigableSet<LocalDate> believableDays(LocalDate today, ToLongFunction<LocalDate> ids) {
    if (believable != null && believable.getKey().equals(today)) {
      return believable.getValue();
    }
    boolean[] counted = {false};
    ToLongFunction<LocalDate> noting =
        day -> {
          counted[0] = true;
          return ids.applyAsLong(day);
        };
    NavigableSet<LocalDate> found = new TreeSet<>(PlausibleDays.believable(days(), today, noting));
    believable = counted[0] ? null : Map.entry(today, found);
    return found;
  }

  /** Returns the days on which everybody also got the ids that had no event. */
  NavigableSet<LocalDate> populationDays() {
    Grouping everybody = find(List.of());
    return everybody == null ? new TreeSet<>() : everybody.populationDays();
  }

  void setPopulation(Grouping grouping, LocalDate day, boolean population) {
    setListed(populationList(grouping), grouping.populationDays(), day, population);
  }

  void addDay(Grouping grouping, LocalDate day) {
    setListed(grouping.id(), grouping.days(), day, true);
  }

  void setPartial(Grouping grouping, LocalDate day, boolean partial) {
    setListed(partialList(grouping), grouping.partialDays(), day, partial);
  }

  void removeDay(LocalDate day) {
    for (Grouping grouping : groupings) {
      setListed(grouping.id(), grouping.days(), day, false);
      setPartial(grouping, day, false);
      setPopulation(grouping, day, false);
    }
  }

  private void setListed(int list, Set<LocalDate> days, LocalDate day, boolean listed) {
    if (listed && days.add(day)) {
      change("INSERT INTO days VALUES (?, ?)", list, day.toEpochDay());
    } else if (!listed && days.remove(day)) {
      change("DELETE FROM days WHERE grouping = ? AND day = ?", list, day.toEpochDay());
    }
  }

  /** Returns any day that this transaction leaves with some key's sketch and none of everybody. */
  @Nullable LocalDate dayWithoutEverybody() {
    NavigableSet<LocalDate> days = days();
    for (Grouping grouping : changed ? groupings : List.<Grouping>of()) {
      for (LocalDate day : grouping.days()) {
        if (!days.contains(day)) {
          return day;
        }
      }
    }
    return null;
  }
}
