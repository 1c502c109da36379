package distinctly.input.text;

import distinctly.input.bytes.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Where a block has separators, line ends and quotes, as a bit for each byte. Finding them all at
 * once is quicker than one by one, because the search has no branch and the JIT compiles it to SIMD
 * instructions. The controls 12, 14 and 15 pass for line ends, which spares a comparison.
 */
public final class Marks {
  /** The bytes that one word of bits covers. */
  public static final int WORD = Long.SIZE;

  /** Small enough for the text and its copy to stay in a core's fastest cache. */
  private static final int STRETCH = 1 << 13;

  /** With these bits flipped, both line ends are at most {@link #LAST_END} and a tab is above. */
  private static final int FLIP = 14;

  private static final int LAST_END = '\n' ^ FLIP;
  private static final long LOWS = ~Words.TOPS;
  private static final long FLIPS = Words.repeat(FLIP);
  private static final long PAST_LINE_ENDS = Words.repeat(0x7F - LAST_END);

  // A line end is in both. Word i is for the bytes from WORD * i on, the first in its lowest bit.
  public long[] separatorsAndEnds = {};
  public long[] quotesAndEnds = {};

  private long[] words = {};

  /** Returns whether an ASCII character is marked as a line end. */
  public static boolean isEnd(byte character) {
    return (character ^ FLIP) <= LAST_END;
  }

  private long lineEnds(int word) {
    return separatorsAndEnds[word] & quotesAndEnds[word];
  }

  /** Returns the number of line ends from one place up to and including another. */
  public int countLineEnds(int from, int last) {
    int count = 0;
    for (int word = from / WORD; word <= last / WORD; word++) {
      count += Long.bitCount(lineEnds(word));
    }
    return count
        - Long.bitCount(lineEnds(from / WORD) & ~(-1L << from))
        - Long.bitCount(lineEnds(last / WORD) & (-2L << last));
  }

  /**
   * Marks some bytes, and the others that share a word with them. Returns whether any is a quote.
   *
   * @param separator an ASCII character
   */
  public boolean find(byte[] bytes, int from, int to, byte separator) {
    if (separatorsAndEnds.length <= bytes.length / WORD) {
      separatorsAndEnds = Arrays.copyOf(separatorsAndEnds, bytes.length / WORD + 1);
      quotesAndEnds = Arrays.copyOf(quotesAndEnds, separatorsAndEnds.length);
      words = new long[Math.min(STRETCH, bytes.length + WORD) / Long.BYTES];
    }
    long quotes = 0;
    for (int at = from & -WORD; at < to; at += STRETCH) {
      int size = Math.min(STRETCH, (to - at + WORD - 1) & -WORD) / Long.BYTES;
      int inside = Math.min(size, (bytes.length - at) / Long.BYTES);
      // The JIT uses SIMD on an array of words, but not on words read from bytes.
      ByteBuffer.wrap(bytes, at, inside * Long.BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(words, 0, inside);
      Arrays.fill(words, inside, size, 0);
      flagOthers(words, size, Words.repeat(separator));
      quotes |= gather(words, size, at / WORD);
    }
    return quotes != 0;
  }

  /**
   * Turns each word into a byte for each of the two kinds of mark, at bits 0 and 32. A bit is set
   * for a byte that is no such mark.
   */
  private static void flagOthers(long[] words, int size, long separators) {
    for (int i = 0; i < size; i++) {
      long word = words[i];
      long low = word & LOWS;
      long noEnd = (low ^ FLIPS) + PAST_LINE_ENDS;
      long noSeparator = ((((low ^ separators) + LOWS) & noEnd) | word) & Words.TOPS;
      long noQuote = ((((low ^ Words.QUOTES) + LOWS) & noEnd) | word) & Words.TOPS;
      long bits = noSeparator >>> 7 | noQuote >>> 3;
      bits |= bits >>> 7;
      bits |= bits >>> 14;
      // The lowest byte of each half now has four bits of each kind.
      words[i] = (bits & 0xF00000000FL) | (bits >>> 28 & 0xF0) | (bits & 0xF0) << 28;
    }
  }

  private long gather(long[] flags, int size, int word) {
    long quotes = 0;
    for (int i = 0; i < size; i += Long.BYTES, word++) {
      long low = flags[i] | flags[i + 1] << 8 | flags[i + 2] << 16 | flags[i + 3] << 24;
      long high = flags[i + 4] | flags[i + 5] << 8 | flags[i + 6] << 16 | flags[i + 7] << 24;
      separatorsAndEnds[word] = ~((low & 0xFFFFFFFFL) | high << 32);
      quotesAndEnds[word] = ~(low >>> 32 | (high & ~0xFFFFFFFFL));
      quotes |= quotesAndEnds[word] & ~separatorsAndEnds[word];
    }
    return quotes;
  }
}
