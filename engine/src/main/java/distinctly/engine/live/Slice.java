package distinctly.engine.live;

import distinctly.core.Estimate;
import distinctly.core.Sketch;
import distinctly.grammar.Numbers;
import distinctly.store.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Each key's ids in some minutes. When it outgrows its memory it forgets its smallest keys, and
 * keeps a bound on what any key may have lost. Upper bounds allow for that, so intervals still
 * hold.
 */
final class Slice {
  private final Sketch empty;
  private final long memory;
  private final Map<Key, Entry> entries = new HashMap<>();
  private long bytes;

  /** The most ids that a key without an entry may have had. */
  private double forgotten;

  private static final class Entry {
    final Sketch ids;

    /** The most ids that the key may have had besides. */
    double forgotten;

    Entry(Sketch ids, double forgotten) {
      this.ids = ids;
      this.forgotten = forgotten;
    }

    Estimate estimate() {
      Estimate known = ids.estimate();
      return new Estimate(known.value(), known.lower(), known.upper() + forgotten);
    }
  }

  private record Ranked(Key key, Entry entry, Estimate ids) {}

  Slice(Sketch empty, long memory) {
    this.empty = empty;
    this.memory = memory;
  }

  void add(Key key, Sketch ids) {
    merge(key, ids);
    shrink();
  }

  /** Adds all of another slice, which stays as it is. */
  void add(Slice other) {
    if (other.forgotten > 0) {
      entries.forEach(
          (key, entry) -> entry.forgotten += other.entries.containsKey(key) ? 0 : other.forgotten);
    }
    other.entries.forEach((key, entry) -> merge(key, entry.ids).forgotten += entry.forgotten);
    forgotten += other.forgotten;
    shrink();
  }

  /** Returns this with one key for all spellings of a whole number: the longest, such as 404.0. */
  Slice withoutTwins() {
    Map<Key, Key> shown = new HashMap<>();
    for (Key key : entries.keySet()) {
      shown.merge(plain(key), key, (a, b) -> a.sizeInBytes() < b.sizeInBytes() ? b : a);
    }
    if (shown.size() == entries.size()) {
      return this;
    }
    var united = new Slice(empty, memory);
    entries.forEach(
        (key, entry) ->
            united.merge(shown.getOrDefault(plain(key), key), entry.ids).forgotten +=
                entry.forgotten);
    return united;
  }

  private static Key plain(Key key) {
    List<@Nullable String> values = new ArrayList<>(key.values());
    values.replaceAll(value -> value == null ? null : Numbers.plain(value));
    return values.equals(key.values()) ? key : new Key(key.columns(), values);
  }

  void forEach(BiConsumer<Key, Estimate> visitor) {
    entries.forEach((key, entry) -> visitor.accept(key, entry.estimate()));
  }

  private Entry merge(Key key, Sketch ids) {
    Entry entry = entries.get(key);
    if (entry == null) {
      entry = new Entry(empty.copy(), forgotten);
      entries.put(key, entry);
      bytes += key.sizeInBytes() + entry.ids.sizeInBytes();
    }
    bytes -= entry.ids.sizeInBytes();
    bytes += entry.ids.merge(ids).sizeInBytes();
    return entry;
  }

  private void shrink() {
    if (bytes <= memory) {
      return;
    }
    List<Ranked> ranked = new ArrayList<>();
    entries.forEach((key, entry) -> ranked.add(new Ranked(key, entry, entry.estimate())));
    ranked.sort(Comparator.comparingDouble(each -> each.ids.value()));
    for (Ranked small : ranked) {
      if (bytes > memory / 2 && !small.key.equals(Key.EVERYBODY)) {
        bytes -= small.key.sizeInBytes() + small.entry.ids.sizeInBytes();
        entries.remove(small.key);
        forgotten = Math.max(forgotten, small.ids.upper());
      }
    }
  }
}
