package distinctly.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.store.Key;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/** Samples in Prometheus's text format, which wants those of one name together. */
final class Exposition {
  static final String TYPE = "text/plain; version=0.0.4; charset=utf-8";

  /** A longer value, such as a stack trace, is cut. */
  private static final int MOST_CHARACTERS = 200;

  /** The labels that are ours, and those that Prometheus or a rule would overwrite or misread. */
  private static final List<String> TAKEN =
      List.of(
          "key",
          "window",
          "job",
          "instance",
          "le",
          "quantile",
          "alertname",
          "alertstate",
          "severity");

  private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");

  private final Map<String, StringBuilder> families = new LinkedHashMap<>();

  void add(String name, String help, double value) {
    add(name, help, Map.of(), value);
  }

  /** Adds a sample. A name that ends with {@code _total} is a counter's. */
  void add(String name, String help, Map<String, String> labels, double value) {
    String type = name.endsWith("_total") ? "counter" : "gauge";
    StringBuilder family =
        families.computeIfAbsent(
            name,
            first ->
                new StringBuilder(
                    "# HELP distinctly_%s %s\n# TYPE distinctly_%1$s %s\n"
                        .formatted(name, help, type)));
    var pairs = new StringJoiner(",", "{", "}").setEmptyValue("");
    new TreeMap<>(labels).forEach((label, text) -> pairs.add(label + "=\"" + escape(text) + '"'));
    family.append("distinctly_").append(name).append(pairs).append(' ');
    if (Double.isInfinite(value)) {
      family.append("+Inf\n");
    } else {
      family.append(value == Math.rint(value) ? String.valueOf((long) value) : value).append('\n');
    }
  }

  /**
   * Returns the labels of a key in a window: its columns together, and then each with its value.
   */
  static Map<String, String> labels(String window, Key key) {
    Map<String, String> labels = new HashMap<>();
    labels.put("window", window);
    labels.put("key", String.join(",", key.columns()));
    for (int i = 0; i < key.columns().size(); i++) {
      String name = snakeCase(key.columns().get(i));
      while (!name.matches("[a-z].*") || TAKEN.contains(name) || labels.containsKey(name)) {
        name = "key_" + name;
      }
      labels.put(name, shorten(Objects.toString(key.values().get(i), "")));
    }
    return labels;
  }

  private static String snakeCase(String column) {
    return WORD_BREAK
        .matcher(column)
        .replaceAll("_")
        .replaceAll("^_|_$", "")
        .toLowerCase(Locale.ROOT);
  }

  /** Ends a cut value with a digest, so that two which begin alike stay two series. */
  private static String shorten(String value) {
    if (value.codePointCount(0, value.length()) <= MOST_CHARACTERS) {
      return value;
    }
    return value.substring(0, value.offsetByCodePoints(0, MOST_CHARACTERS))
        + "…"
        + UUID.nameUUIDFromBytes(value.getBytes(UTF_8));
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
  }

  @Override
  public String toString() {
    return String.join("", families.values());
  }
}
