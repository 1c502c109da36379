package distinctly.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Builds one id from two or more parts, so that ({@code ab}, {@code c}) is not ({@code a}, {@code
 * bc}). Each part becomes its length (4 bytes, little-endian) and then its text; a missing part is
 * an empty one. Reusable, and not thread-safe.
 */
public final class CompositeId {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[128];
  private int size;

  /** Creates an id without parts. */
  public CompositeId() {}

  /** Appends a part. */
  public CompositeId append(CharSequence text) {
    byte[] utf8 = text.toString().getBytes(StandardCharsets.UTF_8);
    return append(utf8, 0, utf8.length);
  }

  /** Appends a part, given as the UTF-8 bytes of its text. */
  public CompositeId append(byte[] text, int offset, int length) {
    int end = size + Integer.BYTES + length;
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end, 2 * bytes.length));
    }
    INT.set(bytes, size, length);
    System.arraycopy(text, offset, bytes, size + Integer.BYTES, length);
    size = end;
    return this;
  }

  /** Returns the hash of the parts appended so far, for {@link Sketch#addHash}, and starts anew. */
  public long finish(Hasher hasher) {
    int length = size;
    size = 0;
    return hasher.hash(bytes, 0, length);
  }
}
