package distinctly.input.time;

import static distinctly.input.time.TimeCursor.NONE;

import distinctly.grammar.Numbers;
import distinctly.input.bytes.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/**
 * Reads times as days since 1970 in the chosen zone, for one thread. A time without an offset is in
 * that zone already, so its day is its date. Only a user's pattern allocates.
 */
public final class TimeParser {
  public static final int INVALID = Integer.MIN_VALUE;
  public static final int MISSING = INVALID + 1;

  /** Why a time was invalid. A fatal problem is one that skipping records would only hide. */
  public enum Problem {
    UNKNOWN(false, " is not a time in a known form; describe it with --time-format"),
    PATTERN(false, " does not match --time-format"),
    SMALL(
        false,
        " is too small for a time since 1970; pass --time-format spreadsheet if it is a"
            + " spreadsheet's serial number, or else epoch-seconds"),
    AMBIGUOUS(
        true,
        " can be read day first or month first, and no date settles which; pass --time-format"
            + " day-first or month-first"),
    MIXED(
        true,
        " has its day and month the other way round than its dots or earlier dates imply; pass"
            + " --time-format day-first or month-first"),
    HOURS(
        true,
        " can be a date with its hour or seconds since 1970, and no time settles which; pass"
            + " --time-format yyyyMMddHH or epoch-seconds");

    public final boolean fatal;
    public final String message;

    Problem(boolean fatal, String message) {
      this.fatal = fatal;
      this.message = message;
    }
  }

  /** What the rest of the file says about a time that can be read two ways. */
  public interface Context {
    /** For records that come only once, and so cannot be searched for a time that settles it. */
    Context UNKNOWN =
        new Context() {
          @Override
          public @Nullable Boolean isDayFirst() {
            return null;
          }

          @Override
          public boolean hasSeconds() {
            return false;
          }
        };

    /** Returns whether {@code 01/02/2024} is day first, or null if no date settles it. */
    @Nullable Boolean isDayFirst();

    /** Returns whether {@code 2024013110} is in seconds, as other numbers can only be. */
    default boolean hasSeconds() {
      return true;
    }
  }

  /** March 1973 in seconds. Smaller numbers are more likely anything else. */
  private static final long SMALLEST_EPOCH = 100_000_000;

  /** November 2286. Larger numbers are more likely dates without separators. */
  private static final long LARGEST_EPOCH = 9_999_999_999L;

  private static final int SERIAL_OF_1970 = 25_569;

  private final TimeFormat format;
  private final ZoneCalendar calendar;
  private final UsualTimes usual;
  private final Context file;
  private final TimeCursor text = new TimeCursor();
  private @Nullable Boolean dayFirst;
  private @Nullable Boolean evidentOrder;
  private boolean evidentSeconds;

  /** Where the current time has its year, if that is after the clock. */
  private int lateYear = NONE;

  private Problem problem = Problem.UNKNOWN;

  /** Creates a parser that asks {@code file} only what it needs to know. */
  public TimeParser(@Nullable String timeFormat, ZoneId zone, Context file) {
    this.format = TimeFormat.parse(timeFormat);
    this.calendar = new ZoneCalendar(zone);
    this.usual = new UsualTimes(calendar);
    this.file = file;
    this.dayFirst = format.dayFirst();
  }

  public Problem problem() {
    return problem;
  }

  /** Returns whether the last date that had only one reading was day first; null before one. */
  public @Nullable Boolean evidentOrder() {
    return evidentOrder;
  }

  /** Returns whether a number so far could only be seconds since 1970. */
  public boolean evidentSeconds() {
    return evidentSeconds;
  }

  /** Returns the day at an instant, or {@link #INVALID}. */
  public int dayAt(long epochSecond) {
    problem = Problem.UNKNOWN;
    return calendar.dayAt(epochSecond);
  }

  /** Returns the day at so many seconds since 1970 by the zone's own clocks. */
  public int localDayAt(long second) {
    return calendar.localDayAt(second);
  }

  /** Returns whether the zone's clocks show the time just read twice, as they are put back. */
  public boolean isRepeated() {
    return calendar.isRepeated();
  }

  /**
   * Returns whether all numbers from one to another are times since 1970 in one unit. From
   * 1900000000 on, ten digits could be a date with its hour.
   */
  public boolean readsInOrder(String low, String high) {
    return format.pattern() == null
        && !format.serial()
        && low.length() == high.length()
        && isRecent(low)
        && isRecent(high);
  }

  private static boolean isRecent(String number) {
    return number.matches("1[0-8]\\d{8}(\\d{3}){0,3}");
  }

  /**
   * Returns the minute of the day of the time just read, or 0 for a bare date. Ask after every time
   * or none.
   */
  public int takeMinute() {
    int minute = Math.floorMod(calendar.lastSecond, ZoneCalendar.SECONDS_PER_DAY) / 60;
    calendar.lastSecond = 0;
    return minute;
  }

  /** Returns the day of a time's text, {@link #MISSING} or {@link #INVALID}. */
  public int day(byte[] bytes, int start, int end) {
    int day = usual.day(bytes, start, end);
    return day != INVALID ? day : parse(bytes, start, end);
  }

  private int parse(byte[] bytes, int start, int end) {
    while (start < end && bytes[end - 1] == ' ') {
      end--;
    }
    text.reset(bytes, start, end);
    text.skipSpaces();
    if (text.atEnd()) {
      return MISSING;
    }
    if (format.pattern() != null) {
      return byPattern(format.pattern());
    }
    problem = Problem.UNKNOWN;
    lateYear = NONE;
    int digits = text.countDigits();
    int day;
    if (digits == 4
        && text.at + 4 < end
        && isSeparator(bytes[text.at + 4])
        && !format.declaresNumbers()) {
      day = yearFirst();
    } else if (digits > 2 || isNumber(digits)) {
      return number(digits);
    } else {
      day = yearLast();
    }
    if (day == INVALID) {
      return INVALID;
    } else if (lateYear != NONE) {
      return withClock(day);
    }
    usual.learn(bytes, start, text.at, day);
    return text.atEnd() ? day : Numbers.isDigit(text.peek()) ? INVALID : withClock(day);
  }

  private static boolean isSeparator(int b) {
    return b == '-' || b == '/' || b == '.';
  }

  private boolean isNumber(int digits) {
    return text.peek() == '-'
        || text.at + digits == text.end
        || format.declaresNumbers()
        || (digits == 1 && Values.hasExponent(text.bytes, text.at, text.end));
  }

  private int byPattern(DateTimeFormatter pattern) {
    problem = Problem.PATTERN;
    try {
      TemporalAccessor time = pattern.parse(Values.decode(text.bytes, text.at, text.end));
      if (time.isSupported(ChronoField.MINUTE_OF_DAY)) {
        calendar.lastSecond = 60L * time.get(ChronoField.MINUTE_OF_DAY);
      }
      return time.isSupported(ChronoField.INSTANT_SECONDS)
          ? calendar.dayAt(time.getLong(ChronoField.INSTANT_SECONDS))
          : ZoneCalendar.checked(LocalDate.from(time).toEpochDay());
    } catch (DateTimeException e) {
      return INVALID;
    }
  }

  /** Reads {@code 2024-01-31}, with any of three separators. */
  private int yearFirst() {
    int year = text.takeNumber(4, 4);
    char separator = (char) text.peek();
    int month = text.take(separator) ? text.takeNumber(1, 2) : NONE;
    month = month == NONE ? text.takeName(TimeCursor.MONTHS) : month;
    return ZoneCalendar.day(year, month, text.take(separator) ? text.takeNumber(1, 2) : NONE);
  }

  /** Reads {@code 31/Jan/2024}, {@code Wed, 31 Jan 2024}, {@code Jan 31, 2024} and the numeric. */
  private int yearLast() {
    if (!Numbers.isDigit(text.peek()) && text.takeName(TimeCursor.WEEKDAYS) != NONE) {
      skipPunctuation();
    }
    int first = text.takeNumber(1, 2);
    int separator = text.peek();
    skipPunctuation();
    if (!Numbers.isDigit(text.peek())) {
      int month = text.takeName(TimeCursor.MONTHS);
      skipPunctuation();
      int day = first == NONE ? text.takeNumber(1, 2) : first;
      text.skipOrdinal();
      skipPunctuation();
      int year = text.takeNumber(4, 4);
      return ZoneCalendar.day(year == NONE ? yearAfterClock() : year, month, day);
    }
    int second = text.takeNumber(1, 2);
    if (!isSeparator(separator) || !text.take((char) separator)) {
      return INVALID;
    }
    int year = text.takeNumber(4, 4);
    int ifDayFirst = ZoneCalendar.day(year, second, first);
    int ifMonthFirst = ZoneCalendar.day(year, first, second);
    if (separator != '.' || format.dayFirst() != null) {
      return inFileOrder(ifDayFirst, ifMonthFirst);
    }
    // Dots mean day first. A date that contradicts that stops the read, as the others may be
    // misread too.
    problem = ifDayFirst == INVALID && ifMonthFirst != INVALID ? Problem.MIXED : Problem.UNKNOWN;
    return ifDayFirst;
  }

  /**
   * Finds the year of C's {@code Wed Jan 31 10:15:30 2024}, before or after which a zone may stand.
   * It leaves the cursor at the clock.
   */
  private int yearAfterClock() {
    int clock = text.at;
    int year = NONE;
    while (year == NONE && !text.atEnd()) {
      if (text.bytes[text.at++] == ' ' && text.countDigits() == 4) {
        lateYear = text.at;
        year = text.takeNumber(4, 4);
      }
    }
    text.end = text.atEnd() && year != NONE ? lateYear - 1 : text.end;
    text.at = clock;
    return year;
  }

  private void skipPunctuation() {
    text.at += isSeparator(text.peek()) || text.peek() == ',' ? 1 : 0;
    text.skipSpaces();
  }

  private int inFileOrder(int ifDayFirst, int ifMonthFirst) {
    if (ifDayFirst == ifMonthFirst) {
      return ifDayFirst;
    }
    dayFirst = dayFirst == null ? file.isDayFirst() : dayFirst;
    boolean evident = ifDayFirst == INVALID || ifMonthFirst == INVALID;
    if (evident) {
      evidentOrder = ifMonthFirst == INVALID;
    }
    if (dayFirst == null) {
      problem = evident ? Problem.UNKNOWN : Problem.AMBIGUOUS;
      return evident ? Math.max(ifDayFirst, ifMonthFirst) : INVALID;
    }
    int day = dayFirst ? ifDayFirst : ifMonthFirst;
    if (day == INVALID) {
      problem = format.dayFirst() == null ? Problem.MIXED : Problem.PATTERN;
    }
    return day;
  }

  /** Reads a number since 1970 or 1900, or a date without separators. */
  private int number(int digits) {
    boolean declared = format.declaresNumbers();
    if (!declared && (digits == 8 || digits == 12 || digits == 14)) {
      int start = text.at;
      int year = text.takeNumber(4, 4);
      int day = ZoneCalendar.day(year, text.takeNumber(2, 2), text.takeNumber(2, 2));
      // As milliseconds, the longer ones would be in 1976 or the 27th century.
      if (day != INVALID && (digits == 8 || (year >= 1970 && year < 2100))) {
        return text.atEnd() ? day : withClock(day);
      }
      text.at = start;
    }
    boolean negative = declared && text.take('-');
    int start = text.at;
    long value = 0;
    while (Numbers.isDigit(text.peek())) {
      value = 10 * value + text.bytes[text.at++] - '0';
    }
    int length = text.at - start;
    int point = text.at;
    text.skipFraction();
    int fractionEnd = text.at;
    int exponent = text.takeExponent();
    for (int at = point + 1; at <= point + exponent && value >= 0; at++) {
      int digit = at < fractionEnd ? text.bytes[at] - '0' : 0;
      value = ++length > 19 ? -1 : 10 * value + digit;
    }
    if (!text.atEnd() || length == 0 || length > 19 || value < 0) {
      return INVALID;
    } else if (format.serial()) {
      calendar.lastSecond = secondOfDay(point + 1 + exponent, fractionEnd);
      return ZoneCalendar.checked(negative ? Long.MIN_VALUE : value - SERIAL_OF_1970);
    } else if (declared) {
      return dayOfNumber(
          start, length, Math.floorDiv(negative ? -value : value, format.unitsPerSecond()));
    } else if (value != 0 && value < SMALLEST_EPOCH) {
      problem = digits == 8 ? Problem.UNKNOWN : Problem.SMALL;
      return INVALID;
    }
    return epoch(start, length, value);
  }

  /** Reads the digits of a fraction of a day. It is rounded, since 1/24 has no exact digits. */
  private long secondOfDay(int start, int end) {
    double fraction = 0;
    for (int at = end - 1; at >= start; at--) {
      fraction = (fraction + text.bytes[at] - '0') / 10;
    }
    int whole = ZoneCalendar.SECONDS_PER_DAY;
    return Math.min(whole - 1, Math.round(fraction * whole));
  }

  /** Reads a number since 1970 in the unit that its size shows. */
  private int epoch(int start, int length, long value) {
    if (!evidentSeconds && value >= 1_000_000_000 && value <= LARGEST_EPOCH) {
      evidentSeconds = !isDateAndHour(value) || file.hasSeconds();
      if (!evidentSeconds) {
        problem = Problem.HOURS;
        return INVALID;
      }
    }
    while (value >= 1000 * SMALLEST_EPOCH) {
      value /= 1000;
    }
    return value > LARGEST_EPOCH ? INVALID : dayOfNumber(start, length, value);
  }

  private int dayOfNumber(int start, int length, long seconds) {
    if (text.bytes[start] != '0') {
      usual.learnNumber(length, seconds);
    }
    return calendar.dayAt(seconds);
  }

  private static boolean isDateAndHour(long value) {
    int date = (int) (value / 100);
    return date >= 1970_00_00
        && date < 2100_00_00
        && value % 100 < 24
        && ZoneCalendar.day(date / 10_000, date / 100 % 100, date % 100) != INVALID;
  }

  /** Reads the time of day and the offset that follow a date. */
  private int withClock(int day) {
    int next = text.peek();
    text.at += "Tt:,_\t".indexOf(next) >= 0 ? 1 : 0;
    text.skipSpaces();
    if (text.take('@') || text.takeWord("at")) {
      text.skipSpaces();
    }
    int hour = text.takeNumber(1, 2);
    int minute = clockPart();
    int second = clockPart();
    text.skipFraction();
    text.skipSpaces();
    if (text.at == lateYear) {
      text.takeNumber(4, 4);
      text.skipSpaces();
    }
    boolean pm = text.takeWord("pm");
    if (pm || text.takeWord("am")) {
      hour = hour < 0 || hour > 12 ? NONE : hour % 12 + (pm ? 12 : 0);
      text.skipSpaces();
    }
    int seconds = 3600 * hour + 60 * minute + Math.min(second, 59);
    if (hour == NONE || minute > 59 || second > 60 || seconds > ZoneCalendar.SECONDS_PER_DAY) {
      return INVALID;
    } else if (text.atEnd()) {
      return calendar.localDayAt((long) day * ZoneCalendar.SECONDS_PER_DAY + seconds);
    }
    int offset = offset();
    return offset == INVALID
        ? INVALID
        : calendar.dayAt((long) day * ZoneCalendar.SECONDS_PER_DAY + seconds - offset);
  }

  /** Reads minutes or seconds: 0 if they are left out, and too many if they are broken. */
  private int clockPart() {
    boolean marked = text.take(':');
    int value = text.takeNumber(2, 2);
    return value != NONE ? value : marked ? 99 : 0;
  }

  /** Reads the rest as an offset in seconds. Abbreviations such as IST are too ambiguous. */
  private int offset() {
    boolean named = text.takeWord("z") || text.takeWord("utc") || text.takeWord("gmt");
    int sign = text.take('+') ? 1 : text.take('-') ? -1 : 0;
    if (sign == 0) {
      return named && (text.atEnd() || text.peek() == '[') ? 0 : INVALID;
    }
    int hours = text.takeNumber(1, 2);
    int minutes = clockPart();
    // A zone's name may follow, as in "+01:00[Europe/Paris]" and "+0100 CET".
    boolean whole = text.atEnd() || text.peek() == '[' || text.peek() == ' ';
    return whole && hours != NONE && hours <= 18 && minutes < 60
        ? sign * (3600 * hours + 60 * minutes)
        : INVALID;
  }
}
