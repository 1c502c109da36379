package distinctly.store;

import distinctly.core.Sketch;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.Condition;
import distinctly.grammar.Numbers;
import distinctly.grammar.Spellings;
import distinctly.store.cells.Cell;
import distinctly.store.cells.Period;
import distinctly.store.cells.SketchScan;
import distinctly.store.cells.Span;
import distinctly.store.days.Grouping;
import distinctly.store.file.Database;
import distinctly.store.file.StoreFile;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The numbers by which sketches refer to their keys. A key is found by a checksum of its values: an
 * index of the values themselves would store every stack trace twice.
 */
final class KeyNumbers {
  static final int NONE = -1;

  private static final int CACHED_CHARACTERS = 4 << 20;

  /** A grouping with no more keys than this is read whole. That is quicker than choosing some. */
  private static final int FEW_KEYS = 5_000;

  private static final int KEYS_PER_PART = 20_000;
  private static final int SPELLING_BYTES = 150;

  /** Holds for the keys whose numbers are in a JSON array, which {@link Arrays#toString} writes. */
  private static final String LISTED = "id IN (SELECT value FROM json_each(?))";

  private final Catalog catalog;
  private final Database db;
  private final Map<Key, Integer> numbers = new HashMap<>();
  private final Map<Integer, Key> keys = new HashMap<>();
  private long cachedCharacters;

  /** By folded column name. Read only once a value may be a number. */
  private @Nullable Map<String, Spellings> spellings;

  KeyNumbers(Catalog catalog) {
    this.catalog = catalog;
    this.db = catalog.db;
  }

  /** Returns a key's number, or {@link #NONE}. */
  int find(Grouping grouping, Key key) {
    Integer cached = numbers.get(key);
    if (cached != null) {
      return cached;
    }
    long found =
        withKey("SELECT id FROM keys WHERE (grouping, hash, value) = (?, ?, ", ")", grouping, key);
    return found == 0 ? NONE : remember(key, found);
  }

  private int remember(Key key, long number) {
    makeRoomFor(key);
    numbers.put(key, Math.toIntExact(number));
    return (int) number;
  }

  /** Refuses a question whose keys take so many bytes, unless it has room for them. */
  void requireRoom(long bytes) {
    if (bytes > catalog.memory) {
      throw new Query.TooCostlyException("the keys of the answer do not fit", catalog.memory);
    }
  }

  /** Returns whether keys that take so many bytes are enough to work on at one time. */
  boolean fillPart(long bytes) {
    return bytes > catalog.memory / 4;
  }

  /** Says that another connection may have added keys. */
  void expectNew() {
    spellings = null;
  }

  /** Runs a statement that takes a key's grouping, its hash and, between two texts, its values. */
  private long withKey(String before, String after, Grouping grouping, Key key) {
    List<@Nullable Object> arguments = new ArrayList<>(List.of(grouping.id(), hash(key.values())));
    arguments.addAll(key.values());
    return db.number(before + Database.jsonArray(key.values().size()) + after, arguments.toArray());
  }

  int findOrAdd(Grouping grouping, Key key) {
    int number = find(grouping, key);
    if (number == NONE) {
      String insert = "INSERT INTO keys (grouping, hash, value) VALUES (?, ?, ";
      number = remember(key, withKey(insert, ") RETURNING id", grouping, key));
    }
    return number;
  }

  Key get(int number) {
    Key cached = keys.get(number);
    if (cached != null) {
      return cached;
    }
    long owner = db.number("SELECT grouping FROM keys WHERE id = ?", number);
    List<Key> found = new ArrayList<>();
    for (Grouping grouping : catalog.groupings) {
      if (grouping.id() == owner) {
        db.query(select(grouping, "id = ?"), row -> found.add(read(grouping, row)), number);
      }
    }
    if (found.isEmpty()) {
      throw db.error("is damaged: key number " + number + " is missing. Restore a backup");
    }
    makeRoomFor(found.get(0));
    keys.put(number, found.get(0));
    return found.get(0);
  }

  /** Names a damaged sketch by its key and period, and says what is wrong with it. */
  String describe(Cell.Damaged fault) {
    String thing =
        fault.key == Cell.Damaged.UNKNOWN_KEY ? "the journal" : "the sketch of " + get(fault.key);
    return "%s for %s is unusable (%s)".formatted(thing, fault.period, fault.getMessage());
  }

  /** Returns the exception that tells the user of a damaged sketch, and how to repair it. */
  RuntimeException explain(Cell.Damaged fault) {
    String remedy =
        fault.period.span() == Span.DAY
            ? "Ingest that day again with --replace-days, or restore a backup"
            : "Merge the store into a new one, which rebuilds it from the days";
    return db.error("is damaged: %s.\n%s".formatted(describe(fault), remedy), fault);
  }

  /** Returns a scan of sketches like an empty one, which names the key of any that is damaged. */
  SketchScan scan(Sketch empty) {
    return new SketchScan(catalog.cells, empty, catalog.memory, this::explain);
  }

  /**
   * Returns, in ascending parts, the numbers of a grouping's keys that have ids in some periods. If
   * the grouping has few keys, the others come too.
   */
  List<int[]> activeIn(List<Period> periods, Grouping grouping) {
    BitSet all = numbers("grouping = ? LIMIT ?", grouping.id(), FEW_KEYS + 1);
    if (all.cardinality() <= FEW_KEYS) {
      return inParts(all);
    }
    var active = new BitSet();
    try {
      for (int[] part : inParts(catalog.cells.keysIn(periods))) {
        active.or(numbers(LISTED + " AND +grouping = ?", Arrays.toString(part), grouping.id()));
      }
    } catch (Cell.Damaged e) {
      throw explain(e);
    }
    return inParts(active);
  }

  private BitSet numbers(String condition, Object... arguments) {
    var found = new BitSet();
    db.query("SELECT id FROM keys WHERE " + condition, row -> found.set(row.getInt(1)), arguments);
    return found;
  }

  /** Returns some numbers in ascending parts, each few enough to hold their keys in memory. */
  static List<int[]> inParts(BitSet numbers) {
    List<int[]> parts = new ArrayList<>();
    for (int left = numbers.cardinality(), last = -1; left > 0; left -= KEYS_PER_PART) {
      int[] part = new int[Math.min(left, KEYS_PER_PART)];
      for (int i = 0; i < part.length; i++) {
        part[i] = last = numbers.nextSetBit(last + 1);
      }
      parts.add(part);
    }
    return parts;
  }

  /** Visits all of a grouping's keys in the order of their numbers. */
  void forEach(Grouping grouping, ObjIntConsumer<Key> visitor) {
    visit(grouping, "+grouping = ? ORDER BY id", grouping.id(), () -> false, visitor);
  }

  /** Does the same for those that have some numbers, until there are enough. */
  void forEach(Grouping grouping, int[] part, BooleanSupplier enough, ObjIntConsumer<Key> visitor) {
    if (part.length == 1) {
      visitor.accept(get(part[0]), part[0]);
    } else {
      visit(grouping, LISTED + " ORDER BY id", Arrays.toString(part), enough, visitor);
    }
  }

  private void visit(
      Grouping grouping,
      String condition,
      Object argument,
      BooleanSupplier enough,
      ObjIntConsumer<Key> visitor) {
    db.queryUntil(
        enough,
        select(grouping, condition),
        row -> {
          db.stopIfInterrupted();
          visitor.accept(read(grouping, row), row.getInt(1));
        },
        argument);
  }

  /**
   * Returns whether a key of a grouping has just the text that a condition names. It may overlook
   * one that has no ids in some periods.
   */
  boolean hasValue(Grouping grouping, Condition condition, Supplier<List<Period>> periods) {
    if (grouping.columns().size() == 1) {
      return find(grouping, Key.of(condition.column(), condition.value())) != NONE;
    }
    String wanted = LISTED + " AND json_valid(value) AND value ->> ? = ? LIMIT 1";
    int column = ColumnNames.indexOf(grouping.columns(), condition.column());
    for (int[] part : activeIn(periods.get(), grouping)) {
      if (!numbers(wanted, Arrays.toString(part), column, condition.value()).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Keys are stored as they were written, so 120 and 120.0 have rows of their own. Returns the one
   * key that stands for all such twins of a key, or null if it can have none.
   */
  @Nullable Key respelled(Key key) {
    List<@Nullable String> values = null;
    for (int i = 0; i < key.columns().size(); i++) {
      String value = key.values().get(i);
      if (value != null && (Numbers.isDigit(value.charAt(0)) || value.charAt(0) == '-')) {
        Spellings column = spellings().get(ColumnNames.fold(key.columns().get(i)));
        String shown = column == null ? null : column.shown(value);
        if (shown != null) {
          values = values == null ? new ArrayList<>(key.values()) : values;
          values.set(i, shown);
        }
      }
    }
    return values == null ? null : new Key(key.columns(), values);
  }

  private Map<String, Spellings> spellings() {
    if (spellings == null) {
      Map<String, Spellings> found = new HashMap<>();
      long[] bytes = {0};
      for (Grouping grouping : catalog.groupings) {
        visit(
            grouping,
            "+grouping = ? AND " + StoreFile.MAY_HAVE_TWIN,
            grouping.id(),
            () -> false,
            (key, number) -> {
              for (String column : key.columns()) {
                Spellings own =
                    found.computeIfAbsent(ColumnNames.fold(column), name -> new Spellings());
                bytes[0] += own.add(key.value(column)) ? SPELLING_BYTES : 0;
              }
              requireRoom(bytes[0]);
            });
      }
      spellings = found;
    }
    return spellings;
  }

  /** Forgets those of some keys that have no sketch of any year. */
  void removeUnused(BitSet candidates) {
    for (int[] part : inParts(candidates)) {
      List<Long> years =
          catalog.cells.periodsInTable(Span.YEAR).stream().map(year -> year.row(0)).toList();
      db.execute(
          "DELETE FROM keys WHERE "
              + LISTED
              + " AND NOT EXISTS (SELECT 1 FROM json_each(?) AS year"
              + " CROSS JOIN yearly ON yearly.id = year.value + keys.id)",
          Arrays.toString(part),
          years.toString());
    }
  }

  private void makeRoomFor(Key key) {
    for (String value : key.values()) {
      cachedCharacters += 100 + (value == null ? 0 : value.length());
    }
    if (cachedCharacters > CACHED_CHARACTERS) {
      numbers.clear();
      keys.clear();
      cachedCharacters = 0;
    }
  }

  private static String select(Grouping grouping, String condition) {
    var sql = new StringBuilder("SELECT id, hash");
    for (int i = 0; i < grouping.columns().size(); i++) {
      sql.append(", iif(json_valid(value), value ->> ").append(i).append(", '')");
    }
    return sql.append(" FROM keys WHERE ").append(condition).toString();
  }

  private Key read(Grouping grouping, ResultSet row) throws SQLException {
    List<@Nullable String> values = new ArrayList<>();
    for (int i = 0; i < grouping.columns().size(); i++) {
      values.add(row.getString(3 + i));
    }
    var key = new Key(grouping.columns(), values);
    if (hash(values) != row.getInt(2)) {
      throw db.error(
          "is damaged: key number %s, which now reads %s, was altered. Restore a backup"
              .formatted(row.getInt(1), key));
    }
    return key;
  }

  private static int hash(List<@Nullable String> values) {
    var crc = new CRC32();
    for (String value : values) {
      if (value != null) {
        crc.update(value.getBytes(StandardCharsets.UTF_8));
      }
      crc.update(0);
    }
    return (int) crc.getValue();
  }
}
