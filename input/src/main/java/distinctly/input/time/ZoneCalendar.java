package distinctly.input.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;

/** Days since 1970 in one zone, for one thread, without allocating. */
public final class ZoneCalendar {
  public static final int SECONDS_PER_DAY = 86_400;

  private static final int FIRST_DAY = -719_162; // 0001-01-01
  private static final int LAST_DAY = 2_932_896; // 9999-12-31

  /** Offsets are cached for spans of 18 hours, nearly all of which have just one. */
  private static final int SPAN_BITS = 16;

  private static final int CACHED = 1 << 13;

  private final ZoneRules rules;
  private final boolean fixed;
  private final long[] spans;
  private final int[] offsets;

  /** The last time that had a clock, in seconds since any midnight of this zone. */
  long lastSecond;

  ZoneCalendar(ZoneId zone) {
    rules = zone.getRules();
    fixed = rules.isFixedOffset();
    spans = new long[fixed ? 1 : CACHED];
    offsets = new int[spans.length];
    Arrays.fill(spans, Long.MIN_VALUE);
    offsets[0] = lookUp(0);
  }

  /** Returns the day of a date, or {@link TimeParser#INVALID} if there is no such date. */
  static int day(int year, int month, int day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1) {
      return TimeParser.INVALID;
    } else if (day > 28 && day > Month.of(month).length(Year.isLeap(year))) {
      return TimeParser.INVALID;
    }
    // Counting years from March puts the leap day last, and lets one formula give each month's
    // start.
    int early = (month - 3) >>> 31;
    int y = year - early;
    int dayOfYear = (153 * (month - 3 + 12 * early) + 2) / 5 + day - 1;
    return 365 * y + y / 4 - y / 100 + y / 400 + dayOfYear - 719_468;
  }

  /** Returns a day if it has a four-digit year, or else {@link TimeParser#INVALID}. */
  public static int checked(long day) {
    return day < FIRST_DAY || day > LAST_DAY ? TimeParser.INVALID : (int) day;
  }

  /** Returns whether this zone has just this offset, in seconds. */
  boolean isAlways(int offset) {
    return fixed && offsets[0] == offset;
  }

  /** Returns the day in this zone at an instant. */
  int dayAt(long epochSecond) {
    if (Math.abs(epochSecond >> 1) > 1L << 38) {
      return TimeParser.INVALID;
    }
    return localDayAt(epochSecond + offset(epochSecond));
  }

  /** Returns the day at so many seconds since 1970 by this zone's own clocks. */
  int localDayAt(long second) {
    lastSecond = second;
    return checked(Math.floorDiv(second, SECONDS_PER_DAY));
  }

  /** Returns whether the clocks show the {@link #lastSecond} twice. */
  boolean isRepeated() {
    return !fixed
        && rules.getTransition(LocalDateTime.ofEpochSecond(lastSecond, 0, ZoneOffset.UTC)) != null;
  }

  private int offset(long epochSecond) {
    if (fixed) {
      return offsets[0];
    }
    long span = epochSecond >> SPAN_BITS;
    int slot = (int) span & (CACHED - 1);
    if (spans[slot] != span) {
      int first = lookUp(span << SPAN_BITS);
      if (first != lookUp((span + 1) << SPAN_BITS)) {
        return lookUp(epochSecond);
      }
      spans[slot] = span;
      offsets[slot] = first;
    }
    return offsets[slot];
  }

  private int lookUp(long epochSecond) {
    return rules.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
  }
}
