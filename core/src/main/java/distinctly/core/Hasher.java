package distinctly.core;

import java.nio.charset.StandardCharsets;

/**
 * Turns ids into the 64-bit hashes that a sketch takes. Hashers are immutable and thread-safe. Two
 * are equal when they give equal hashes, and {@code toString} names one in messages.
 */
public interface Hasher {
  /** Hashes text given as UTF-8 bytes, which are never decoded. */
  long hash(byte[] id, int offset, int length);

  /** Hashes an integer. Distinctly's own hashers give it the hash of its decimal text. */
  long hash(long id);

  /** Hashes text by its UTF-8 bytes. */
  default long hash(CharSequence id) {
    byte[] bytes = id.toString().getBytes(StandardCharsets.UTF_8);
    return hash(bytes, 0, bytes.length);
  }
}
