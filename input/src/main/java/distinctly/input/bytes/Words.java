package distinctly.input.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches bytes eight at a time. A search returns a mask with the top bit set in matching bytes;
 * borrows can set false bits above a true one, so only the lowest bit of a mask may be trusted.
 */
public final class Words {
  /** Spare bytes that every buffer keeps after its content, so that reads may overshoot. */
  public static final int SLACK = 4 * Long.BYTES;

  private static final long ONES = 0x0101010101010101L;
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  public static final long TOPS = 0x8080808080808080L;
  public static final long QUOTES = ONES * '"';
  private static final long BACKSLASHES = ONES * '\\';

  /**
   * Flipping this bit turns a quote into 0x20, so one comparison finds both quotes and controls.
   */
  private static final long QUOTE_FLIP = ONES * 2;

  private Words() {}

  public static long get(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  public static void set(byte[] bytes, int at, long word) {
    LONG.set(bytes, at, word);
  }

  /** Returns up to eight of the {@code length} bytes at {@code at}, padded with zeros. */
  public static long prefix(byte[] bytes, int at, int length) {
    return get(bytes, at) & mask(length);
  }

  /** Returns a mask of a word's first {@code length} bytes. */
  public static long mask(int length) {
    // Java ignores a shift by 64, so this shifts twice. A branch on the length would be slower.
    int half = 4 * Math.min(length, Long.BYTES);
    return ~(-1L << half << half);
  }

  public static long repeat(int value) {
    return ONES * value;
  }

  public static long equal(long word, long repeated) {
    long difference = word ^ repeated;
    return (difference - ONES) & ~difference & TOPS;
  }

  /** Is like {@link #equal}, and a little slower, but sets no false bits. */
  public static long allEqual(long word, long repeated) {
    long difference = word ^ repeated;
    return ~(((difference & ~TOPS) + ~TOPS) | difference) & TOPS;
  }

  /** Finds the bytes up to carriage return: both line ends, tabs, and a few that are rare. */
  static long controls(long word) {
    return ascii(word, below(word, '\r' + 1));
  }

  public static long quotesAndControls(long word) {
    return ascii(word, below(word ^ QUOTE_FLIP, 0x21));
  }

  /** Sets the top bit of bytes below a limit. Only {@link #ascii} makes a mask of such results. */
  private static long below(long word, int limit) {
    return word - ONES * limit;
  }

  private static long ascii(long word, long found) {
    return found & ~word & TOPS;
  }

  public static long nonDigits(long word) {
    long values = word ^ (ONES * '0');
    return ((values + ONES * (0x80 - 10)) | values) & TOPS;
  }

  public static int first(long mask) {
    return Long.numberOfTrailingZeros(mask) >>> 3;
  }

  public static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  /** Returns the last line end in {@code bytes[from, to)}, or -1. */
  public static int lastLineEnd(byte[] bytes, int from, int to) {
    for (int at = to - 1; at >= from; at--) {
      if (isLineEnd(bytes[at])) {
        return at;
      }
    }
    return -1;
  }

  /** Returns the next place that holds no space or control, or the array's length. */
  public static int skipSpace(byte[] bytes, int at) {
    while (at < bytes.length && (bytes[at] & 0xFF) <= ' ') {
      at++;
    }
    return at;
  }

  /** Returns the next line end, which must exist. */
  public static int lineEnd(byte[] bytes, int at) {
    while (true) {
      long mask = controls(get(bytes, at));
      if (mask == 0) {
        at += Long.BYTES;
        continue;
      }
      at += first(mask);
      if (isLineEnd(bytes[at])) {
        return at;
      }
      at++;
    }
  }

  /**
   * Returns the next byte that is {@code wanted}, which is ASCII, or a line end. One must exist.
   */
  public static int find(byte[] bytes, int at, byte wanted) {
    long repeated = repeat(wanted);
    while (true) {
      long word = get(bytes, at);
      long mask = ascii(word, below(word ^ repeated, 1) | below(word, '\r' + 1));
      if (mask == 0) {
        at += Long.BYTES;
        continue;
      }
      at += first(mask);
      if (bytes[at] == wanted || isLineEnd(bytes[at])) {
        return at;
      }
      at++;
    }
  }

  /** Returns the first place of a character in {@code bytes[at, end)}, or {@code end}. */
  public static int indexOf(byte[] bytes, int at, int end, char wanted) {
    for (; at < end; at += Long.BYTES) {
      long mask = equal(get(bytes, at), repeat(wanted));
      if (mask != 0) {
        return Math.min(end, at + first(mask));
      }
    }
    return end;
  }

  /** Returns the next quote or control. One must exist. */
  public static int quoteOrControl(byte[] bytes, int at) {
    long mask;
    while ((mask = quotesAndControls(get(bytes, at))) == 0) {
      at += Long.BYTES;
    }
    return at + first(mask);
  }

  /** Returns the next quote, backslash or control. One must exist. */
  public static int quoteOrEscape(byte[] bytes, int at) {
    return quoteOr(bytes, at, BACKSLASHES);
  }

  /**
   * Returns the next quote, control or {@linkplain #repeat repeated} ASCII byte. One must exist.
   */
  public static int quoteOr(byte[] bytes, int at, long repeated) {
    while (true) {
      long word = get(bytes, at);
      long mask = ascii(word, below(word ^ QUOTE_FLIP, 0x21) | below(word ^ repeated, 1));
      if (mask != 0) {
        return at + first(mask);
      }
      at += Long.BYTES;
    }
  }
}
