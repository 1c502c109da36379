package distinctly.input.time;

import static distinctly.input.time.TimeParser.INVALID;

import distinctly.grammar.Numbers;
import distinctly.input.bytes.Words;

/**
 * The quick way through a time, a word at a time: a date that {@link TimeParser} has read before,
 * in whatever form, and then perhaps {@code 10:00:00}, a fraction and an offset; or a number since
 * 1970 as long as the last, and perhaps a fraction.
 */
final class UsualTimes {
  private static final int SLOT_BITS = 12;
  private static final long MIDNIGHT = 0x30303A30303A3030L; // "00:00:00"

  /** Added to a clock's digits, this sets the top bit of any that is above those of 29:59:59. */
  private static final long LIMITS = 0x767A7F767A7F767DL;

  /** The least number of ten digits, as seconds since 1970 have had since 2001. */
  private static final long TEN_DIGITS = 1_000_000_000;

  /** Stands for the offset of a time that has none. */
  private static final int LOCAL = Integer.MAX_VALUE;

  /** How many times in a row must share their hour before it is worth learning. */
  private static final int STREAK = 8;

  private final ZoneCalendar calendar;
  private final SameHour sameHour = new SameHour();
  private long lastHour;
  private int streak;

  /** Two words of text for each remembered date. */
  private final long[] dates = new long[2 << SLOT_BITS];

  private final int[] days = new int[1 << SLOT_BITS];

  /** The length of the last date learned, which is nearly always that of the next. */
  private int length = Integer.MAX_VALUE;

  private long secondMask;

  /** A length of numbers whose first ten digits are seconds since 1970. */
  private int numberLength = -1;

  UsualTimes(ZoneCalendar calendar) {
    this.calendar = calendar;
  }

  void learn(byte[] bytes, int start, int end, int day) {
    if (end - start >= Long.BYTES && end - start < 2 * Long.BYTES) {
      length = end - start;
      secondMask = Words.mask(length - Long.BYTES);
      long first = Words.get(bytes, start);
      long second = second(bytes, start);
      int slot = slot(first, second);
      dates[2 * slot] = first;
      dates[2 * slot + 1] = second;
      days[slot] = day;
    }
  }

  /** Takes note that so many digits, the first not 0, stood for these seconds since 1970. */
  void learnNumber(int digits, long seconds) {
    if (digits <= 2 * Long.BYTES && seconds >= TEN_DIGITS && seconds < 10 * TEN_DIGITS) {
      numberLength = digits;
    }
  }

  /** Returns the rest of a date, and in the top byte its length. */
  private long second(byte[] bytes, int start) {
    return (Words.get(bytes, start + Long.BYTES) & secondMask) | (long) length << 56;
  }

  private static int slot(long first, long second) {
    return (int) (((first + 0x10001 * second) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
  }

  /** Returns the day, or {@link TimeParser#INVALID} if the text needs the full parser. */
  int day(byte[] bytes, int start, int end) {
    if (sameHour.matches(bytes, start, end)) {
      int at = start + sameHour.minutesAt;
      calendar.lastSecond = sameHour.second + 600L * (bytes[at] & 15) + 60L * (bytes[at + 1] & 15);
      return sameHour.day;
    }
    return otherHour(bytes, start, end);
  }

  private int otherHour(byte[] bytes, int start, int end) {
    if (isNumber(bytes, start, end)) {
      return calendar.dayAt(tenDigits(bytes, start));
    } else if (end - start < length) {
      return INVALID;
    }
    long first = Words.get(bytes, start);
    long second = second(bytes, start);
    int slot = slot(first, second);
    if (((dates[2 * slot] ^ first) | (dates[2 * slot + 1] ^ second)) != 0) {
      return INVALID;
    }
    int at = start + length;
    return at == end ? days[slot] : withClock(days[slot], bytes, start, end);
  }

  private boolean isNumber(byte[] bytes, int start, int end) {
    int point = start + numberLength;
    if (point != end && (numberLength < 0 || !isFraction(bytes, point, end))) {
      return false;
    }
    long others =
        Words.nonDigits(Words.get(bytes, start))
            | Words.nonDigits(Words.get(bytes, point - Long.BYTES));
    return others == 0 && bytes[start] != '0';
  }

  private static boolean isFraction(byte[] bytes, int at, int end) {
    return at + 1 < end && bytes[at] == '.' && Numbers.skipDigits(bytes, at + 1, end) == end;
  }

  private static long tenDigits(byte[] bytes, int at) {
    long digits = Words.get(bytes, at) ^ Words.repeat('0');
    long pairs = (10 * digits + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = 100 * pairs + (pairs >>> 16);
    long eight = 10_000 * (fours & 0xFFFF) + ((fours >>> 32) & 0xFFFF);
    return 100 * eight + twoDigits(bytes, at + Long.BYTES);
  }

  private int withClock(int day, byte[] bytes, int start, int end) {
    byte mark = bytes[start + length];
    int at = start + length + 1;
    long digits = Words.get(bytes, at) ^ MIDNIGHT;
    if (end - at == "10:00".length()) {
      digits &= 0xFFFFFFFFFFL;
    } else if (end - at < Long.BYTES) {
      return INVALID;
    }
    if ((mark != 'T' && mark != ' ' && mark != ':' && mark != '\t')
        || (((digits + LIMITS) | digits) & Words.TOPS) != 0
        || Short.reverseBytes((short) digits) > 0x0203) {
      return INVALID;
    }
    at += Long.BYTES;
    if (at + 1 < end && bytes[at] == '.' && Numbers.isDigit(bytes[at + 1])) {
      at = Numbers.skipDigits(bytes, at + 2, end);
    }
    int offset = at >= end ? LOCAL : at + 1 == end && bytes[at] == 'Z' ? 0 : offset(bytes, at, end);
    if (offset == INVALID) {
      return INVALID;
    }
    long pairs = 10 * digits + (digits >>> 8);
    long hour = 3600 * (24L * day + (pairs & 0xFF));
    streak = hour == lastHour ? streak + 1 : 0;
    lastHour = hour;
    if (streak == STREAK && at <= end && isOneHour(hour, offset)) {
      sameHour.day = dayAt(hour, offset);
      sameHour.second = calendar.lastSecond;
      sameHour.learn(bytes, start, start + length + "T10:".length(), at, end);
    }
    long minute = hour + 60 * ((pairs >>> 24) & 0xFF);
    if (offset == LOCAL || calendar.isAlways(offset)) {
      calendar.lastSecond = minute;
      return day;
    }
    return dayAt(minute + ((pairs >>> 48) & 0xFF), offset);
  }

  private int dayAt(long second, int offset) {
    return offset == LOCAL ? calendar.localDayAt(second) : calendar.dayAt(second - offset);
  }

  /** Returns whether a written hour is also just one hour on the zone's clocks. */
  private boolean isOneHour(long hour, int offset) {
    dayAt(hour, offset);
    long first = calendar.lastSecond;
    dayAt(hour + 3599, offset);
    return first % 3600 == 0 && calendar.lastSecond == first + 3599;
  }

  /** Reads {@code +01:00} or {@code +0100}, perhaps after a space, in seconds. */
  private static int offset(byte[] bytes, int at, int end) {
    at += bytes[at] == ' ' ? 1 : 0;
    if (end - at != 5 && (end - at != 6 || bytes[at + 3] != ':')) {
      return INVALID;
    }
    int hours = twoDigits(bytes, at + 1);
    int minutes = twoDigits(bytes, end - 2);
    if (hours > 18 || minutes > 59) {
      return INVALID;
    }
    int seconds = 3600 * hours + 60 * minutes;
    return bytes[at] == '+' ? seconds : bytes[at] == '-' ? -seconds : INVALID;
  }

  private static int twoDigits(byte[] bytes, int at) {
    boolean digits = Numbers.isDigit(bytes[at]) && Numbers.isDigit(bytes[at + 1]);
    return digits ? 10 * (bytes[at] - '0') + bytes[at + 1] - '0' : 99;
  }
}
