package distinctly.cli;

import distinctly.input.Condition;
import distinctly.input.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The reading options that a store remembers: those whose absence would go unnoticed. */
final class RememberedOptions {
  private RememberedOptions() {}

  /** Returns each option's values by its name. One that was not given has none. */
  static Map<String, List<String>> of(ReadingOptions reading) {
    return Map.of(
        "time", list(reading.time),
        "time-format", list(reading.timeFormat),
        "encoding", list(reading.encoding),
        "quoting",
            list(reading.quoting == null ? null : reading.quoting.name().toLowerCase(Locale.ROOT)),
        "no-header", list(reading.noHeader ? "" : null),
        "where", reading.where.stream().filter(text -> !choosesDays(text)).toList());
  }

  /** Such a condition picks the days of one run. Remembered, it would drop all later events. */
  private static boolean choosesDays(String text) {
    String column = parse(text).column();
    return column.equalsIgnoreCase("day") || column.equalsIgnoreCase("month");
  }

  /**
   * Gives the options that were left out their remembered values. A remembered condition holds
   * beside the given ones, unless one of those settles its column.
   */
  static void fillIn(ReadingOptions reading, Map<String, List<String>> remembered) {
    reading.time = orElse(reading.time, remembered.get("time"));
    reading.timeFormat = orElse(reading.timeFormat, remembered.get("time-format"));
    reading.encoding = orElse(reading.encoding, remembered.get("encoding"));
    String quoting = orElse(null, remembered.get("quoting"));
    if (reading.quoting == null && quoting != null) {
      reading.quoting = Quoting.valueOf(quoting.toUpperCase(Locale.ROOT));
    }
    reading.noHeader |= orElse(null, remembered.get("no-header")) != null;
    List<String> where = new ArrayList<>(remembered.getOrDefault("where", List.of()));
    for (String text : reading.where) {
      Condition given = parse(text);
      where.removeIf(
          known ->
              parse(known).column().equalsIgnoreCase(given.column())
                  && (given.equal() || parse(known).value().equals(given.value())));
    }
    where.addAll(reading.where);
    reading.where = where;
  }

  private static Condition parse(String text) {
    try {
      return Condition.parse(text);
    } catch (IllegalArgumentException e) {
      throw new UsageException(e);
    }
  }

  /** Returns remembered options as they would be typed. */
  static String describe(Map<String, List<String>> remembered) {
    var text = new StringJoiner(" ");
    remembered.forEach(
        (name, values) -> values.forEach(value -> text.add(("--" + name + " " + value).strip())));
    return text.toString();
  }

  private static List<String> list(@Nullable String value) {
    return value == null ? List.of() : List.of(value);
  }

  private static @Nullable String orElse(@Nullable String given, @Nullable List<String> values) {
    return given != null || values == null || values.isEmpty() ? given : values.get(0);
  }
}
