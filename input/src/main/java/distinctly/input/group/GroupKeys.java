package distinctly.input.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.grammar.Numbers;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group's values packed into words, which are quick to hash and compare. Each value is four bytes
 * of length and then its text, padded with zeros to an even number of words, so that most are one
 * pair and need no loop.
 */
final class GroupKeys {
  static final int PIECE_BYTES = 3;

  private GroupKeys() {}

  /** Returns where the value after the one at {@code at} starts. */
  static int next(long[] words, int at) {
    return at + 2 * (((int) words[at] + Integer.BYTES + 15) >> 4);
  }

  /**
   * Quickly tests whether a value may be a number like 120.0: it starts like one, and has a single
   * point or a plus.
   */
  static boolean hasPointOrPlus(long[] words, int at) {
    int first = (byte) (words[at] >>> Integer.SIZE);
    if (!Numbers.isDigit(first) && first != '-') {
      return false;
    }
    int points = 0;
    long plus = 0;
    for (int i = at, end = next(words, at); i < end; i++) {
      long text = i == at ? words[i] >>> Integer.SIZE : words[i];
      points += Long.bitCount(Words.allEqual(text, Words.repeat('.')));
      plus |= Words.equal(text, Words.repeat('+'));
    }
    return points == 1 || plus != 0;
  }

  /** Returns the key of some values. */
  static long[] pack(List<@Nullable String> values) {
    long[] words = {};
    for (String value : values) {
      byte[] text = value == null ? new byte[0] : value.getBytes(UTF_8);
      var bytes = ByteBuffer.allocate((text.length + Integer.BYTES + 15) & -16);
      bytes.order(ByteOrder.LITTLE_ENDIAN).putInt(text.length).put(text).clear();
      int at = words.length;
      words = Arrays.copyOf(words, at + bytes.capacity() / Long.BYTES);
      bytes.asLongBuffer().get(words, at, words.length - at);
    }
    return words;
  }

  static List<@Nullable String> values(long[] words, int start, int end) {
    List<@Nullable String> values = new ArrayList<>();
    for (int at = start; at < end; at = next(words, at)) {
      values.add(value(words, at));
    }
    return values;
  }

  static @Nullable String value(long[] words, int at) {
    byte[] bytes = bytes(words, at);
    return bytes.length == 0 ? null : Values.decode(bytes, 0, bytes.length);
  }

  static byte[] bytes(long[] words, int at) {
    int length = (int) words[at];
    byte[] padded = new byte[Long.BYTES * (next(words, at) - at)];
    for (int i = 0; i < padded.length; i += Long.BYTES) {
      Words.set(padded, i, words[at++]);
    }
    return Arrays.copyOfRange(padded, Integer.BYTES, Integer.BYTES + length);
  }

  /**
   * Returns three bytes of a value from some offset on, and then how many bytes are left, up to
   * four. As unsigned numbers, pieces put values in the order of their bytes, a missing one last.
   */
  static int piece(long[] words, int at, int offset) {
    int length = (int) words[at];
    int left = Math.min(length - offset, PIECE_BYTES + 1);
    int piece = length == 0 ? -1 : left;
    for (int i = 0; i < Math.min(left, PIECE_BYTES); i++) {
      int place = Integer.BYTES + offset + i;
      int next = (int) (words[at + place / Long.BYTES] >>> (Byte.SIZE * place)) & 0xFF;
      piece |= next << (Byte.SIZE * (PIECE_BYTES - i));
    }
    return piece;
  }

  /** Returns whether a value has more bytes after this piece. */
  static boolean goesOn(int piece) {
    return (byte) piece > PIECE_BYTES;
  }

  /** Recognises a year, a week, and text that starts like {@code 2024-01}. All sort as they are. */
  static boolean isDateOrMissing(long[] words, int at) {
    int length = (int) words[at];
    if (length < "2024-01".length()) {
      long year = words[at] >>> 32;
      boolean century = (short) year == ('9' << 8 | '1') || (short) year == ('0' << 8 | '2');
      return length == 0
          || (length == "2024".length() && century && (int) Words.nonDigits(year) == 0);
    }
    long start = words[at] >>> 32 | words[at + 1] << 32;
    if (length == "2024-W01".length() && (short) (start >>> 32) == ('W' << 8 | '-')) {
      return Words.nonDigits(start) == 0x0000808000000000L;
    }
    long dashes = length == "2024-01".length() ? 0x0000002D00000000L : 0x2D00002D00000000L;
    return Words.nonDigits(start) == 0x8000008000000000L && (start & 0xFF0000FF00000000L) == dashes;
  }
}
