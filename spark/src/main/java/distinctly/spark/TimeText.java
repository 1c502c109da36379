package distinctly.spark;

import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.INSTANT_SECONDS;
import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.YearMonth;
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
import org.jspecify.annotations.Nullable;

/**
 * Reads the command line's forms of times as days in one zone; both are tested with one table of
 * cases. Spark's cast is no use: it takes {@code 12:30} for today and {@code 45322} for a year.
 *
 * <p>The command line settles a form with two readings by the rest of the file. A task sees only
 * its part, so here such a form needs {@code --time-format}, and is never skipped as malformed.
 */
final class TimeText {
  private static final List<String> UNITS =
      List.of("epoch-seconds", "epoch-millis", "epoch-micros", "epoch-nanos");
  private static final String SERIAL = "spreadsheet";
  private static final String DAY_FIRST = "day-first";
  private static final String MONTH_FIRST = "month-first";
  private static final LocalDate SERIAL_ZERO = LocalDate.of(1899, 12, 30);

  // March 1973 and November 2286. Outside them, a number is more likely anything else.
  private static final long SMALLEST_EPOCH = 100_000_000;
  private static final long LARGEST_EPOCH = 9_999_999_999L;

  private static final String SPACES = " *+\u202f?+";
  private static final String GAP = "[-/.,]?+" + SPACES;
  private static final String NAME = "[a-z]{3,}+\\.?+";
  private static final String YEAR = "(\\d{4})(?!\\d)";
  private static final String WEEKDAY =
      "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*+\\.?+" + GAP + ")?+";
  private static final Pattern NUMBER = form("(-?\\d{1,19})(?:[.,]\\d+)?");
  private static final Pattern COMPACT =
      form("(\\d{4})(\\d\\d)(\\d\\d)(?=(?:\\d{4}|\\d{6})?(?!\\d))");
  private static final Pattern YEAR_FIRST =
      form("(\\d{4})([-/.])(\\d\\d?+|" + NAME + ")\\2(\\d\\d?+)(?!\\d)");
  private static final Pattern NAMED_MONTH =
      form(WEEKDAY + String.join(GAP, "(\\d\\d?+)?+", "(" + NAME + ")", "(\\d\\d?+)??", YEAR));
  private static final Pattern YEAR_LAST =
      form(WEEKDAY + "(\\d\\d?+)([-/.])" + SPACES + "(\\d\\d?+)\\2" + YEAR);
  private static final String DIGITS = "(\\d\\d?+)(?::?(\\d\\d))?+(?::?(\\d\\d))?+(?:[.,]\\d++)?+";
  private static final String OFFSET =
      "(?:z|utc|gmt)(?:\\[.*)?|(?:z|utc|gmt)?([+-])(\\d\\d?+)(?::?([0-5]\\d))?+(?:[\\[ ].*)?";

  /** Groups: hour, minute, second, a or p; then the offset, and its sign, hours and minutes. */
  private static final Pattern CLOCK =
      form(String.join(SPACES, "[t:,_]?+", DIGITS, "(?:([ap])m)?+", "(" + OFFSET + ")?"));

  private final ZoneId zone;
  private final String format;
  private final long unitsPerSecond;
  private final @Nullable DateTimeFormatter pattern;

  /** Creates a reader, or throws {@link IllegalArgumentException} for a bad format. */
  TimeText(ZoneId zone, @Nullable String format) {
    this.zone = zone;
    this.format = format == null ? "" : format;
    int unit = UNITS.indexOf(this.format);
    this.unitsPerSecond = unit < 0 ? 0 : Math.round(Math.pow(1000, unit));
    boolean word = unit >= 0 || List.of("", SERIAL, DAY_FIRST, MONTH_FIRST).contains(this.format);
    this.pattern = word ? null : pattern(this.format);
  }

  private static Pattern form(String regex) {
    return Pattern.compile(regex, CASE_INSENSITIVE);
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
          "--time-format '%s' is neither a pattern such as 'dd/MM/yyyy HH:mm' nor one of %s, %s, %s, %s"
              .formatted(format, DAY_FIRST, MONTH_FIRST, SERIAL, String.join(", ", UNITS)),
          e);
    }
  }

  /**
   * Returns the day of a time that has no spaces around it.
   *
   * @throws DateTimeException if it is no time
   * @throws MalformedRecordException if it has two readings
   */
  LocalDate day(String time) {
    try {
      if (pattern != null) {
        return byPattern(pattern.parse(time));
      }
      return unitsPerSecond > 0 || format.equals(SERIAL) ? byUnit(time) : byForm(time);
    } catch (DateTimeException | NumberFormatException e) {
      throw new DateTimeException(
          format.isEmpty()
              ? "'" + time + "' is not a time in a known form; describe it with --time-format"
              : "'" + time + "' does not match --time-format",
          e);
    }
  }

  private LocalDate byPattern(TemporalAccessor time) {
    return time.isSupported(INSTANT_SECONDS)
        ? dayAt(time.getLong(INSTANT_SECONDS))
        : LocalDate.from(time);
  }

  private LocalDate byUnit(String time) {
    long number = wholePart(time);
    if (unitsPerSecond > 0) {
      return dayAt(Math.floorDiv(number, unitsPerSecond));
    }
    require(!time.startsWith("-") && number < Integer.MAX_VALUE);
    return SERIAL_ZERO.plusDays(number);
  }

  private LocalDate byForm(String time) {
    Matcher form = YEAR_FIRST.matcher(time);
    if (form.lookingAt()) {
      LocalDate date = LocalDate.of(number(form, 1), month(form.group(3)), number(form, 4));
      return withClock(date, time, form.end());
    } else if (form.usePattern(COMPACT).lookingAt() && isCompactDate(form, time)) {
      return withClock(LocalDate.of(number(form, 1), number(form, 2), number(form, 3)), time, 8);
    } else if (form.usePattern(NUMBER).matches()) {
      return bySize(time);
    } else if (form.usePattern(YEAR_LAST).lookingAt()) {
      return withClock(inOrder(form, time), time, form.end());
    }
    require(form.usePattern(NAMED_MONTH).lookingAt());
    require((form.group(1) == null) != (form.group(3) == null));
    int day = number(form, form.group(1) == null ? 3 : 1);
    return withClock(LocalDate.of(number(form, 4), month(form.group(2)), day), time, form.end());
  }

  /**
   * With the time of day joined on, the digits are milliseconds unless the year is a likely one.
   */
  private static boolean isCompactDate(Matcher form, String time) {
    int year = number(form, 1);
    boolean joined = time.length() > 8 && Character.isDigit(time.charAt(8));
    return isDate(year, number(form, 2), number(form, 3)) && (!joined || isLikely(year));
  }

  private LocalDate bySize(String time) {
    long number = wholePart(time);
    require(!time.startsWith("-") && (number >= SMALLEST_EPOCH || time.matches("0+")));
    if (number <= LARGEST_EPOCH && number % 100 < 24) {
      int date = (int) (number / 100);
      if (isLikely(date / 10_000) && isDate(date / 10_000, date / 100 % 100, date % 100)) {
        throw ambiguous(
            time, "a date with its hour or seconds since 1970", "yyyyMMddHH or epoch-seconds");
      }
    }
    while (number >= 1000 * SMALLEST_EPOCH) {
      number /= 1000;
    }
    require(number <= LARGEST_EPOCH);
    return dayAt(number);
  }

  private LocalDate inOrder(Matcher form, String time) {
    int first = number(form, 1);
    int second = number(form, 3);
    int year = number(form, 4);
    boolean dayFirst = isDate(year, second, first);
    if (format.isEmpty() && first != second) {
      // Dots mean day first. A date that has one reading still says how its neighbours are meant.
      boolean dots = form.group(2).equals(".");
      if ((dayFirst || isDate(year, first, second)) && !(dots && dayFirst)) {
        throw ambiguous(
            time, "among dates that are day first or month first", "day-first or month-first");
      }
    }
    return format.equals(MONTH_FIRST)
        ? LocalDate.of(year, first, second)
        : LocalDate.of(year, second, first);
  }

  private LocalDate withClock(LocalDate date, String time, int from) {
    require(date.getYear() > 0);
    if (from == time.length()) {
      return date;
    }
    Matcher clock = CLOCK.matcher(time).region(from, time.length());
    require(clock.matches());
    int hour = number(clock, 1);
    if (clock.group(4) != null) {
      require(hour <= 12);
      hour = hour % 12 + (clock.group(4).equalsIgnoreCase("p") ? 12 : 0);
    }
    int minute = number(clock, 2);
    int second = number(clock, 3);
    int seconds = 3600 * hour + 60 * minute + Math.min(second, 59);
    require(minute < 60 && second <= 60 && seconds <= 24 * 3600);
    LocalDateTime local = date.atStartOfDay().plusSeconds(seconds);
    if (clock.group(5) == null) {
      return local.toLocalDate(); // without an offset, it is in the zone already
    }
    require(number(clock, 7) <= 18);
    int offset = 3600 * number(clock, 7) + 60 * number(clock, 8);
    return dayAt(
        local.toEpochSecond(ZoneOffset.UTC) + ("-".equals(clock.group(6)) ? offset : -offset));
  }

  LocalDate dayAt(long epochSecond) {
    return LocalDate.ofInstant(Instant.ofEpochSecond(epochSecond), zone);
  }

  private static long wholePart(String time) {
    Matcher number = NUMBER.matcher(time);
    require(number.matches());
    return Long.parseLong(number.group(1));
  }

  /** Returns 0 for a part that is left out. */
  private static int number(Matcher form, int group) {
    String digits = form.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    String start = text.replace(".", "").toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (month.name().startsWith(start)) {
        return month.getValue();
      }
    }
    throw new DateTimeException("unknown month");
  }

  private static boolean isDate(int year, int month, int day) {
    return year > 0 && month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
  }

  private static boolean isLikely(int year) {
    return year >= 1970 && year < 2100;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new DateTimeException("unknown form");
    }
  }

  private static MalformedRecordException ambiguous(String time, String readings, String formats) {
    return new MalformedRecordException(
        "'" + time + "' may be " + readings + "; pass --time-format " + formats);
  }
}
