package distinctly.spark;

import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.INSTANT_SECONDS;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Reads a time column as days in one zone. Spark's cast is no use for text: it takes {@code 12:30}
 * for today and {@code 45322} for a year.
 */
final class DayReader {
  private static final List<String> UNITS =
      List.of("epoch-seconds", "epoch-millis", "epoch-micros", "epoch-nanos");

  /** March 1973 in seconds. A smaller number is more likely a spreadsheet's serial day. */
  private static final long SMALLEST_EPOCH = 100_000_000;

  private static final Pattern YEAR_FIRST =
      Pattern.compile(
          "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)"
              + "(?:[T ](\\d\\d?):(\\d\\d)(?::[0-6]\\d(?:[.,]\\d+)?)?"
              + " ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Pattern COMPACT =
      Pattern.compile("\\d{8}|(?:19[7-9]|20\\d)\\d(?:0[1-9]|1[0-2])[0-3]\\d{5}(?:\\d\\d)?");
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,19}(?:\\.\\d{1,19}(?:E\\d\\d?)?)?");

  private final BoundReference column;
  private final ZoneId zone;
  private final long unitsPerSecond;
  private final @Nullable DateTimeFormatter pattern;
  private final @Nullable ValueText text;

  /** Creates a reader, or throws {@link IllegalArgumentException} for a bad type or format. */
  DayReader(BoundReference column, ZoneId zone, @Nullable String format) {
    this.column = column;
    this.zone = zone;
    int unit = format == null ? -1 : UNITS.indexOf(format);
    this.unitsPerSecond = unit < 0 ? 0 : Math.round(Math.pow(1000, unit));
    this.pattern = format == null || unit >= 0 ? null : pattern(format);
    boolean typed =
        column.dataType() instanceof DateType
            || column.dataType() instanceof TimestampType
            || column.dataType() instanceof TimestampNTZType;
    this.text = typed ? null : new ValueText(column);
  }

  private static DateTimeFormatter pattern(String format) {
    try {
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(format)
          .parseDefaulting(ERA, 1)
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--time-format '%s' is neither a pattern such as 'dd/MM/yyyy HH:mm' nor one of %s"
              .formatted(format, String.join(", ", UNITS)),
          e);
    }
  }

  /**
   * Returns a row's day, or null if it has no time.
   *
   * @throws DateTimeException if the time cannot be read
   */
  @Nullable LocalDate read(InternalRow row) {
    if (text != null) {
      String time = text.read(row) ? text.text().strip() : "";
      return time.isEmpty() ? null : parse(time);
    } else if (row.isNullAt(column.ordinal())) {
      return null;
    } else if (column.dataType() instanceof DateType) {
      return checked(LocalDate.ofEpochDay(row.getInt(column.ordinal())));
    }
    long second = Math.floorDiv(row.getLong(column.ordinal()), 1_000_000);
    return dayAt(second, column.dataType() instanceof TimestampType ? zone : ZoneOffset.UTC);
  }

  private LocalDate parse(String time) {
    try {
      return checked(pattern == null ? byForm(time) : byPattern(pattern.parse(time)));
    } catch (DateTimeException | ArithmeticException e) {
      throw new DateTimeException(
          pattern == null && unitsPerSecond == 0
              ? "'" + time + "' is not a time in a known form; describe it with --time-format"
              : "'" + time + "' does not match --time-format",
          e);
    }
  }

  private LocalDate byPattern(TemporalAccessor time) {
    return time.isSupported(INSTANT_SECONDS)
        ? dayAt(time.getLong(INSTANT_SECONDS), zone)
        : LocalDate.from(time);
  }

  private LocalDate byForm(String time) {
    Matcher parts = YEAR_FIRST.matcher(time);
    if (parts.matches()) {
      LocalDate date = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
      LocalTime clock =
          parts.group(4) == null ? LocalTime.MIN : LocalTime.of(number(parts, 4), number(parts, 5));
      // A time without an offset is in the zone already.
      return parts.group(6) == null
          ? date
          : dayAt(date.atTime(clock).atZone(ZoneId.of(parts.group(6))).toEpochSecond(), zone);
    }
    if (unitsPerSecond == 0 && COMPACT.matcher(time).matches()) {
      return LocalDate.parse(time.substring(0, 8), DateTimeFormatter.BASIC_ISO_DATE);
    }
    if (!NUMBER.matcher(time).matches()) {
      throw new DateTimeException("unknown form");
    }
    return dayAt(epochSecond(new BigDecimal(time).toBigInteger().longValueExact()), zone);
  }

  private long epochSecond(long number) {
    if (unitsPerSecond > 0) {
      return Math.floorDiv(number, unitsPerSecond);
    } else if (number != 0 && number < SMALLEST_EPOCH) {
      throw new DateTimeException("too small for a time since 1970");
    }
    return number < 1000 * SMALLEST_EPOCH ? number : epochSecond(number / 1000);
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(parts.group(group));
  }

  private static LocalDate dayAt(long epochSecond, ZoneId zone) {
    return checked(LocalDate.ofInstant(Instant.ofEpochSecond(epochSecond), zone));
  }

  private static LocalDate checked(LocalDate day) {
    if (day.getYear() < 1 || day.getYear() > 9999) {
      throw new DateTimeException(day + " is not in the years 1 to 9999");
    }
    return day;
  }
}
