package distinctly.grammar;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one way to show each whole number of a column that may write it in several. It is shown with
 * the most decimals that it was seen with, so that a release 2.0 does not become 2.
 */
public final class Spellings {
  private final Map<String, String> byPlain = new HashMap<>();

  /** Creates the spellings of a column without values. */
  public Spellings() {}

  /** Takes note of one of the column's values, and returns whether that took more memory. */
  public boolean add(@Nullable String value) {
    int known = byPlain.size();
    String plain = value == null ? "" : Numbers.plain(value);
    if (value != null && !plain.equals(value)) {
      boolean exponent = value.contains("e") || value.contains("E");
      byPlain.merge(plain, exponent ? plain : value, (a, b) -> a.length() < b.length() ? b : a);
    }
    return byPlain.size() > known;
  }

  /** Returns whether every value so far is written in just the way that it is shown. */
  public boolean isEmpty() {
    return byPlain.isEmpty();
  }

  /** Returns how to show a value that the column may write in several ways, or else null. */
  public @Nullable String shown(@Nullable String value) {
    return value == null ? null : byPlain.get(Numbers.plain(value));
  }
}
