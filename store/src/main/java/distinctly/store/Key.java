package distinctly.store;

import distinctly.grammar.ColumnNames;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a sketch counts the ids of: some columns and a value for each, such as {@code release=120,
 * signature=OOM}.
 *
 * @param columns the names, in any order; the key sorts them
 * @param values a value for each column; null or empty text is the missing value, kept as null
 */
public record Key(List<String> columns, List<@Nullable String> values) implements Comparable<Key> {
  /** The key without columns, whose sketch holds every id of its day. */
  public static final Key EVERYBODY = new Key(List.of(), List.of());

  private static final int ENTRY_BYTES = 200;

  /** Knows its hash, since a writer looks keys up millions of times and mostly waits for memory. */
  private static final class HashedValues extends AbstractList<@Nullable String> {
    private final @Nullable String[] values;
    private final int hash;

    HashedValues(@Nullable String[] values) {
      this.values = values;
      hash = Arrays.hashCode(values);
    }

    @Override
    public @Nullable String get(int place) {
      return values[place];
    }

    @Override
    public int size() {
      return values.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof HashedValues that
          ? Arrays.equals(values, that.values)
          : super.equals(other);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  /** Creates a key. */
  public Key {
    List<String> sorted = ColumnNames.sorted(columns);
    if (sorted.size() != columns.size() || values.size() != columns.size()) {
      throw new IllegalArgumentException(
          "a key needs one value for each of its different columns, not %s for %s"
              .formatted(values, columns));
    }
    @Nullable String[] ordered = new String[sorted.size()];
    for (int i = 0; i < ordered.length; i++) {
      String value = values.get(columns.indexOf(sorted.get(i)));
      ordered[i] = value == null || value.isEmpty() ? null : wellFormed(value);
    }
    columns = sorted;
    values = new HashedValues(ordered);
  }

  /**
   * SQLite would turn every half of a surrogate pair into "?", and so unlike keys into one. This
   * spells its three bytes, as the file readers do.
   */
  private static String wellFormed(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (Character.isSurrogate(value.charAt(i))) {
        return value.codePoints().mapToObj(Key::spell).collect(Collectors.joining());
      }
    }
    return value;
  }

  private static String spell(int c) {
    return Character.getType(c) == Character.SURROGATE
        ? "\\xed\\x%x\\x%x".formatted(0x80 | (c >> 6 & 0x3F), 0x80 | (c & 0x3F))
        : Character.toString(c);
  }

  /** Returns a key of one column. */
  public static Key of(String column, @Nullable String value) {
    return new Key(List.of(column), Collections.singletonList(value));
  }

  /** Returns the key with these values, by column name. */
  public static Key of(Map<String, ? extends @Nullable String> values) {
    return new Key(new ArrayList<>(values.keySet()), new ArrayList<>(values.values()));
  }

  /** Returns a column's value, or null if that is missing. Letter case does not matter. */
  public @Nullable String value(String column) {
    int index = ColumnNames.indexOf(columns, column);
    if (index < 0) {
      throw new IllegalArgumentException("the key " + this + " has no column " + column);
    }
    return values.get(index);
  }

  /** Returns about how much memory this key takes as an entry of a map. */
  public long sizeInBytes() {
    long bytes = ENTRY_BYTES;
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      bytes += value == null ? 0 : 2L * value.length();
    }
    return bytes;
  }

  /** Returns the coarser key that has only these of its columns. */
  Key project(List<String> wanted) {
    if (wanted.equals(columns)) {
      return this;
    }
    List<@Nullable String> kept = new ArrayList<>();
    for (String column : wanted) {
      kept.add(value(column));
    }
    return new Key(wanted, kept);
  }

  @Override
  public int compareTo(Key other) {
    int order = Integer.compare(columns.size(), other.columns.size());
    for (int i = 0; order == 0 && i < columns.size(); i++) {
      order = columns.get(i).compareTo(other.columns.get(i));
    }
    for (int i = 0; order == 0 && i < columns.size(); i++) {
      String a = values.get(i);
      String b = other.values.get(i);
      order = a == null || b == null ? Boolean.compare(a == null, b == null) : a.compareTo(b);
    }
    return order;
  }

  // Written out because the generated methods cost a short-lived program 30 ms at their first call.
  @Override
  public boolean equals(Object other) {
    return other instanceof Key that && columns.equals(that.columns) && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ").setEmptyValue("everybody");
    for (int i = 0; i < columns.size(); i++) {
      text.add(columns.get(i) + "=" + (values.get(i) == null ? "" : values.get(i)));
    }
    return text.toString();
  }
}
