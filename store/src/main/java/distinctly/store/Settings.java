package distinctly.store;

import distinctly.core.Hasher;
import distinctly.core.Sketch;
import distinctly.interop.Dialect;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a store counts and how. Its first commit fixes the id, the zone and the kind of sketch; keys
 * may be added later.
 *
 * @param id the columns that make up an id
 * @param zone whose calendar days are counted
 * @param sketch an empty sketch of the dialect, hash and precision to use
 * @param keys the lists of columns for whose values ids are counted, besides everybody
 * @param defaults what a writer wants remembered, such as the name of the time column; the first
 *     values committed under a name stay
 */
public record Settings(
    List<String> id,
    ZoneId zone,
    Sketch sketch,
    List<List<String>> keys,
    Map<String, List<String>> defaults) {

  /**
   * Creates settings.
   *
   * @throws IllegalArgumentException if a key holds the whole id, which would put ids in the store
   */
  public Settings {
    if (id.isEmpty()) {
      throw new IllegalArgumentException("a store needs at least one id column");
    }
    id = List.copyOf(id);
    sketch = sketch.copy();
    sketch.clear();
    keys = distinct(keys, id);
    defaults = Collections.unmodifiableMap(new TreeMap<>(defaults));
  }

  /** Returns settings for these id columns: days in UTC, the default sketch and no keys. */
  public static Settings of(String... id) {
    return new Settings(List.of(id), ZoneId.of("UTC"), Sketch.create(), List.of(), Map.of());
  }

  /** Returns these settings with one more key, made of these columns. */
  public Settings withKey(String... columns) {
    List<List<String>> more = new ArrayList<>(keys);
    more.add(List.of(columns));
    return new Settings(id, zone, sketch, more, defaults);
  }

  /** Returns these settings with another zone. */
  public Settings withZone(ZoneId zone) {
    return new Settings(id, zone, sketch, keys, defaults);
  }

  /** Returns these settings with the dialect, hash and precision of this sketch. */
  public Settings withSketch(Sketch sketch) {
    return new Settings(id, zone, sketch, keys, defaults);
  }

  /** Returns a new empty sketch of the dialect, hash and precision to use. */
  @Override
  public Sketch sketch() {
    return sketch.copy();
  }

  private static List<List<String>> distinct(List<List<String>> keys, List<String> id) {
    List<List<String>> distinct = new ArrayList<>();
    for (List<String> key : keys) {
      List<String> columns = checkedKey(key, id);
      boolean known = columns.isEmpty();
      for (List<String> other : distinct) {
        known |= Columns.same(columns, other);
      }
      if (!known) {
        distinct.add(columns);
      }
    }
    return List.copyOf(distinct);
  }

  /** Returns a key's columns in their stored order, unless their values would give ids away. */
  static List<String> checkedKey(List<String> key, List<String> id) {
    if (Columns.containsAll(key, id)) {
      throw new IllegalArgumentException(
          "the key %s holds the id, and a store keeps no ids".formatted(Columns.text(key)));
    }
    return Columns.sorted(key);
  }

  /** Refuses other settings that contradict these, which a file has stored, naming both. */
  void requireAgreement(Settings other, Path file) {
    String difference = differenceFrom(other);
    if (difference != null) {
      throw new StoreException(file + " " + difference, null);
    }
  }

  private @Nullable String differenceFrom(Settings other) {
    if (!Columns.same(id, other.id)) {
      return "takes ids from %s, not from %s".formatted(Columns.text(id), Columns.text(other.id));
    }
    if (!zone.getRules().equals(other.zone.getRules())) {
      return "counts days in the zone %s, not in %s".formatted(zone, other.zone);
    }
    Dialect dialect = Dialect.of(sketch);
    Dialect otherDialect = Dialect.of(other.sketch);
    if (!dialect.name().equals(otherDialect.name())) {
      return "keeps sketches of the dialect %s, not %s".formatted(dialect, otherDialect);
    }
    boolean bothKnown = dialect.idType() != null && otherDialect.idType() != null;
    Hasher hasher = sketch.hasher();
    if (bothKnown
        ? !hasher.equals(other.sketch.hasher())
        : !hasher.agreesWith(other.sketch.hasher())) {
      return "hashes ids with %s, not with %s".formatted(hasher, other.sketch.hasher());
    }
    if (sketch.precision() != other.sketch.precision()) {
      return "keeps sketches of precision %s, not %s"
          .formatted(sketch.precision(), other.sketch.precision());
    }
    return null;
  }

  /** Returns these settings at a precision that is at most the given one. */
  Settings atMost(int precision) {
    return withSketch(sketch.reduce(Math.min(precision, sketch.precision())));
  }

  /** Returns these settings with the keys and defaults of a store that is to be merged in. */
  Settings join(Settings other, Path file, Path otherFile) {
    String difference = differenceFrom(other.atMost(sketch.precision()));
    if (difference != null) {
      throw new StoreException("cannot merge " + otherFile + ": " + file + " " + difference, null);
    }
    List<List<String>> allKeys = new ArrayList<>(keys);
    allKeys.addAll(other.keys);
    Map<String, List<String>> allDefaults = new TreeMap<>(other.defaults);
    allDefaults.putAll(defaults);
    return new Settings(id, zone, sketch, allKeys, allDefaults);
  }
}
