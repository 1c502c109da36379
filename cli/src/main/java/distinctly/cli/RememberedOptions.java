package distinctly.cli;

import static distinctly.cli.ColumnNames.same;

import distinctly.input.Condition;
import distinctly.input.Quoting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The reading options that a store remembers: those whose absence would go unnoticed. */
final class RememberedOptions {
  /** The id columns that the first ingest had conditions on. Their values are ids, and not kept. */
  private static final String WHERE_ID = "where-id";

  private RememberedOptions() {}

  /** Returns each option's values by its name. One that was not given has none. */
  static Map<String, List<String>> of(ReadingOptions reading, List<String> id) {
    List<String> where = new ArrayList<>();
    Set<String> whereId = new LinkedHashSet<>();
    for (String text : reading.where) {
      Condition condition = parse(text);
      if (choosesDays(condition)) {
        continue;
      }
      if (!condition.value().isEmpty()
          && id.stream().anyMatch(part -> ColumnNames.mayHold(condition.column(), part))) {
        whereId.add(condition.column());
      } else {
        where.add(text);
      }
    }
    return Map.of(
        "time",
        list(reading.time),
        "time-format",
        list(reading.timeFormat),
        "encoding",
        list(reading.encoding),
        "quoting",
        list(reading.quoting == null ? null : reading.quoting.name().toLowerCase(Locale.ROOT)),
        "no-header",
        list(reading.noHeader ? "" : null),
        "where",
        where,
        WHERE_ID,
        List.copyOf(whereId));
  }

  /** Such a condition picks the days of one run. Remembered, it would drop all later events. */
  private static boolean choosesDays(Condition condition) {
    return same(condition.column(), "day") || same(condition.column(), "month");
  }

  /**
   * Gives the options that were left out their remembered values. A remembered condition holds
   * beside the given ones, unless one of those settles its column.
   */
  static void fillIn(ReadingOptions reading, Map<String, List<String>> remembered) {
    for (String column : remembered.getOrDefault(WHERE_ID, List.of())) {
      if (reading.where.stream().noneMatch(text -> same(parse(text).column(), column))) {
        throw new UsageException(
            ("the first ingest had a --where on %1$s, and a store keeps no ids, so give it again\n"
                    + "To take every %1$s instead, give --where '%1$s!='.")
                .formatted(column));
      }
    }
    reading.time = orElse(reading.time, remembered.get("time"));
    reading.timeFormat = orElse(reading.timeFormat, remembered.get("time-format"));
    fillInLayout(reading, remembered);
    List<String> where = new ArrayList<>(remembered.getOrDefault("where", List.of()));
    for (String text : reading.where) {
      Condition given = parse(text);
      where.removeIf(
          known ->
              same(parse(known).column(), given.column())
                  && (given.equal() || parse(known).value().equals(given.value())));
    }
    where.addAll(reading.where);
    reading.where = where;
  }

  /** Does the same for just the options that decide which ids a file holds. */
  static void fillInLayout(ReadingOptions reading, Map<String, List<String>> remembered) {
    reading.encoding = orElse(reading.encoding, remembered.get("encoding"));
    String quoting = orElse(null, remembered.get("quoting"));
    if (reading.quoting == null && quoting != null) {
      reading.quoting = Quoting.valueOf(quoting.toUpperCase(Locale.ROOT));
    }
    reading.noHeader |= orElse(null, remembered.get("no-header")) != null;
  }

  /** Returns the columns, as this run spells them, of the conditions that the store remembers. */
  static List<String> conditionColumns(
      ReadingOptions reading, Map<String, List<String>> remembered) {
    List<String> known = remembered.getOrDefault("where", List.of());
    return reading.where.stream()
        .map(text -> parse(text).column())
        .filter(column -> known.stream().anyMatch(text -> same(parse(text).column(), column)))
        .toList();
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
        (name, values) -> {
          for (String value : values) {
            text.add(
                name.equals(WHERE_ID)
                    ? "(and a --where on " + value + ", to be given each time)"
                    : ("--" + name + " " + value).strip());
          }
        });
    return text.toString();
  }

  private static List<String> list(@Nullable String value) {
    return value == null ? List.of() : List.of(value);
  }

  private static @Nullable String orElse(@Nullable String given, @Nullable List<String> values) {
    return given != null || values == null || values.isEmpty() ? given : values.get(0);
  }
}
