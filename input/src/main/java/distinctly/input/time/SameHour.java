package distinctly.input.time;

import distinctly.input.bytes.Words;

/**
 * Recognises a time that is written like an earlier one, but for its minutes, seconds and their
 * fraction. In a file that is in the order of time, nearly every time is.
 */
final class SameHour {
  private static final int LONGEST = 4 * Long.BYTES;

  /** The earlier time's day, and the second at which its hour begins. */
  int day;

  long second;

  /** Where in a time its minutes are. */
  int minutesAt;

  private int length = -1;

  // The words at 0, 8 and 16 and the last one, with the varying digits as zeros.
  private long text0;
  private long text1;
  private long text2;
  private long lastText;

  // Added to a byte's difference from that text, these set its top bit if it is too large.
  private long limits1;
  private long limits2;
  private long lastLimits;

  boolean matches(byte[] bytes, int start, int end) {
    if (end - start != length || Words.get(bytes, start) != text0) {
      return false;
    }
    long excess =
        excess(Words.get(bytes, start + Long.BYTES) ^ text1, limits1)
            | excess(Words.get(bytes, end - Long.BYTES) ^ lastText, lastLimits);
    if (length > 3 * Long.BYTES) {
      excess |= excess(Words.get(bytes, start + 2 * Long.BYTES) ^ text2, limits2);
    }
    return (excess & Words.TOPS) == 0;
  }

  private static long excess(long difference, long limits) {
    return (difference + limits) | difference;
  }

  /**
   * Takes a time whose minutes are after its first eight bytes, and whose seconds or their fraction
   * end at {@code clockEnd}.
   */
  void learn(byte[] bytes, int start, int minutes, int clockEnd, int end) {
    minutesAt = minutes - start;
    length = end - start <= LONGEST ? end - start : -1;
    if (length < 0) {
      return;
    }
    byte[] text = new byte[LONGEST];
    byte[] limits = new byte[LONGEST];
    for (int at = start; at < end; at++) {
      boolean varies = at >= minutes && at < clockEnd && bytes[at] != ':' && bytes[at] != '.';
      int most = at == minutes || at == minutes + 3 ? 5 : 9;
      text[at - start] = varies ? (byte) '0' : bytes[at];
      limits[at - start] = (byte) (0x7F - (varies ? most : 0));
    }
    text0 = Words.get(text, 0);
    text1 = Words.get(text, Long.BYTES);
    text2 = Words.get(text, 2 * Long.BYTES);
    lastText = Words.get(text, length - Long.BYTES);
    limits1 = Words.get(limits, Long.BYTES);
    limits2 = Words.get(limits, 2 * Long.BYTES);
    lastLimits = Words.get(limits, length - Long.BYTES);
  }
}
