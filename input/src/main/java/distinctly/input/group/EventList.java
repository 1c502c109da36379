package distinctly.input.group;

import distinctly.core.Hasher;
import distinctly.grammar.Wording;
import distinctly.input.record.Column;
import distinctly.input.record.Hashes;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.RowBatch;
import distinctly.input.record.WantedColumns;
import distinctly.input.result.TooLargeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The events of one delivery, kept apart until all of it is known to be sound. Each has its id's
 * hash, its minute, and a key for each list of columns. The list is used again for the next
 * delivery, and then gives the same instances for the same keys.
 */
public final class EventList<K> {
  /** The most events in a delivery. */
  public static final int MOST_EVENTS = 100_000;

  /** The most different keys that a delivery is sure to be allowed. */
  public static final int MOST_KEYS = 50_000;

  /** A record with a value of a key that is this long is malformed. It is a power of two. */
  private static final int LONG_VALUE = 64 << 10;

  /** The most text in those keys. A body's own may be repeated in several lists of columns. */
  private static final int MOST_CHARACTERS = 10_000_000;

  /** What a caller's key takes besides its text. */
  private static final int KEY_BYTES = 200;

  private final List<String> id;
  private final List<Keys> lists = new ArrayList<>();
  private final BiFunction<List<String>, List<@Nullable String>, K> newKey;
  private final long memory;
  private final IdHasher ids;
  private final int[] numberOfRow = new int[RowBatch.MAX_ROWS];
  private final List<K> unseen = new ArrayList<>();
  private long[] hashes = new long[RowBatch.MAX_ROWS];
  private long[] minutes = new long[hashes.length];
  private KeyPacker packer = new KeyPacker();
  private long unseenCharacters;
  private int size;
  private long missing;

  /** The keys of one list of columns. */
  private final class Keys {
    final List<String> columns;
    KeyTable table = new KeyTable();
    final List<K> byNumber = new ArrayList<>();
    int[] numberOfEvent = new int[RowBatch.MAX_ROWS];

    Keys(List<String> columns) {
      this.columns = columns;
    }

    void add(Hashes rows, List<Column> values) {
      table.addAll(packer.pack(rows.rows, rows.count, values.toArray(new Column[0])), numberOfRow);
      for (int i = 0; i < rows.count; i++) {
        numberOfEvent[size + i] = numberOfRow[rows.rows[i]];
      }
      for (int key = byNumber.size(); key < table.size; key++) {
        long[] words = table.words(key);
        List<@Nullable String> texts = GroupKeys.values(words, table.start(key), table.end(key));
        byNumber.add(newKey.apply(columns, texts));
        unseen.add(byNumber.get(key));
        texts.forEach(text -> unseenCharacters += text == null ? 0 : text.length());
        if (unseen.size() > MOST_KEYS) {
          throw new TooLargeException(Wording.count(MOST_KEYS, "different key"));
        } else if (unseenCharacters > MOST_CHARACTERS) {
          throw new TooLargeException(Wording.count(MOST_CHARACTERS, "character") + " in its keys");
        }
      }
    }
  }

  /**
   * Creates an empty list.
   *
   * @param keys lists of columns, none empty
   * @param newKey makes a key of some columns and their values
   * @param memory the bytes of keys to remember from one delivery to the next
   */
  public EventList(
      List<String> id,
      Hasher hasher,
      List<List<String>> keys,
      BiFunction<List<String>, List<@Nullable String>, K> newKey,
      long memory) {
    this.id = id;
    this.ids = new IdHasher(hasher);
    this.newKey = newKey;
    this.memory = memory;
    for (List<String> columns : keys) {
      lists.add(new Keys(columns));
    }
  }

  public int size() {
    return size;
  }

  public long hash(int event) {
    return hashes[event];
  }

  /** Returns an event's minute since 1970, by the clocks of the zone in which it was read. */
  public long minute(int event) {
    return minutes[event];
  }

  /** Returns an event's key for the list of columns at some place. */
  public K key(int event, int list) {
    Keys keys = lists.get(list);
    return keys.byNumber.get(keys.numberOfEvent[event]);
  }

  /** Returns this delivery's keys, except some that earlier ones had. */
  public List<K> unseen() {
    return unseen;
  }

  /** Returns how many of its records had no id. */
  public long missing() {
    return missing;
  }

  /** Starts the next delivery. If the last was not accepted, its keys are unseen again. */
  public void clear(boolean accepted) {
    long bytes = 0;
    for (Keys keys : lists) {
      bytes += 2 * keys.table.sizeInBytes() + (long) KEY_BYTES * keys.table.size;
    }
    if (bytes > memory || (!accepted && !unseen.isEmpty())) {
      for (Keys keys : lists) {
        keys.table = new KeyTable();
        keys.byNumber.clear();
      }
    }
    packer = packer.sizeInBytes() > memory / 4 ? new KeyPacker() : packer;
    unseen.clear();
    unseenCharacters = 0;
    size = 0;
    missing = 0;
  }

  /**
   * Returns what is to be read.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know it.
  public ReadRequest request() {
    List<String> names = new ArrayList<>(id);
    lists.forEach(keys -> names.addAll(keys.columns));
    return new ReadRequest(new WantedColumns(names, false), id, () -> this::add);
  }

  private void add(RowBatch batch, List<Column> columns) {
    for (int i = id.size(); i < columns.size() && batch.chosen > 0; i++) {
      rejectLongValues(batch, columns.get(i));
    }
    Hashes rows = ids.hash(batch, columns.subList(0, id.size()));
    missing += batch.chosen - rows.count;
    if (rows.count == 0) {
      return;
    }
    makeRoom(size + rows.count);
    long[] minuteOfRow = Objects.requireNonNull(batch.minutes);
    for (int i = 0; i < rows.count; i++) {
      hashes[size + i] = rows.values[i];
      minutes[size + i] = minuteOfRow[rows.rows[i]];
    }
    int next = id.size();
    for (Keys keys : lists) {
      keys.add(rows, columns.subList(next, next + keys.columns.size()));
      next += keys.columns.size();
    }
    size += rows.count;
  }

  /** A few values of megabytes would leave no question about their key any room. */
  private static void rejectLongValues(RowBatch batch, Column column) {
    column.loadText();
    int lengths = 0;
    for (int i = 0; i < batch.chosen; i++) {
      lengths |= column.ends[batch.rows[i]] - column.starts[batch.rows[i]];
    }
    if (lengths >= LONG_VALUE) {
      batch.keep(
          row -> {
            boolean fits = column.ends[row] - column.starts[row] < LONG_VALUE;
            if (!fits) {
              batch.part.kept--;
              batch.part.reject(
                  batch.lines[row],
                  "a key's value must be shorter than " + (LONG_VALUE >> 10) + " KiB");
            }
            return fits;
          });
    }
  }

  private void makeRoom(int events) {
    if (events > MOST_EVENTS) {
      throw new TooLargeException(Wording.count(MOST_EVENTS, "event"));
    } else if (events > hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * hashes.length);
      minutes = Arrays.copyOf(minutes, hashes.length);
      lists.forEach(keys -> keys.numberOfEvent = Arrays.copyOf(keys.numberOfEvent, hashes.length));
    }
  }
}
