package distinctly.core.hash;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes eight bytes at a time. */
public final class ByteWords {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ByteWords() {}

  public static long littleEndian(byte[] bytes, int offset) {
    return (long) LONG.get(bytes, offset);
  }

  /** Like {@link #littleEndian}, with zeros for any bytes beyond the end of the array. */
  public static long padded(byte[] bytes, int offset) {
    return offset <= bytes.length - Long.BYTES ? littleEndian(bytes, offset) : rest(bytes, offset);
  }

  private static long rest(byte[] bytes, int offset) {
    long word = 0;
    for (int i = bytes.length - 1; i >= offset; i--) {
      word = word << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return word;
  }

  /** Returns eight characters as bytes, or -1 if one is not ASCII. */
  public static long asciiWord(CharSequence text, int at) {
    long even = everyOther(text, at);
    long odd = everyOther(text, at + 1);
    return ((even | odd) & 0xFF80FF80FF80FF80L) == 0 ? even | odd << 8 : -1;
  }

  private static long everyOther(CharSequence text, int at) {
    return text.charAt(at)
        | (long) text.charAt(at + 2) << 16
        | (long) text.charAt(at + 4) << 32
        | (long) text.charAt(at + 6) << 48;
  }

  /** Returns fewer than eight characters as bytes, or -1 if one is not ASCII. */
  public static long asciiPrefix(CharSequence text, int length) {
    long word = 0;
    int all = 0;
    for (int i = 0; i < length; i++) {
      word |= (long) text.charAt(i) << (Byte.SIZE * i);
      all |= text.charAt(i);
    }
    return all < 0x80 ? word : -1;
  }

  public static long bigEndian(byte[] bytes, int offset) {
    return Long.reverseBytes(littleEndian(bytes, offset));
  }

  static void putLittleEndian(byte[] bytes, int offset, long word) {
    LONG.set(bytes, offset, word);
  }

  public static void putBigEndian(byte[] bytes, int offset, long word) {
    LONG.set(bytes, offset, Long.reverseBytes(word));
  }
}
