package distinctly.core;

import distinctly.core.hash.ByteWords;
import distinctly.core.hash.Decimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Objects;

/** SipHash-2-4 (Aumasson and Bernstein, 2012) of an id's text. */
final class KeyedHasher implements Hasher {
  private static final int MIN_SECRET_BYTES = 16;

  private final long key0;
  private final long key1;
  private final Fingerprint fingerprint;

  KeyedHasher(long key0, long key1, int fingerprint) {
    this.key0 = key0;
    this.key1 = key1;
    this.fingerprint = new Fingerprint(Fingerprint.KEYED, fingerprint);
  }

  /** The key and the fingerprint are separate parts of one digest, so neither reveals the other. */
  static KeyedHasher of(byte[] secret) {
    // Anyone who holds a sketch can try guesses against it, so a short secret protects nothing.
    if (secret.length < MIN_SECRET_BYTES) {
      throw new IllegalArgumentException(
          "a secret needs at least %s random bytes, and this one has %s"
              .formatted(MIN_SECRET_BYTES, secret.length));
    }
    MessageDigest sha256;
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
    sha256.update("distinctly secret 1:".getBytes(StandardCharsets.US_ASCII));
    ByteBuffer digest = ByteBuffer.wrap(sha256.digest(secret));
    int fingerprint = digest.getInt(16);
    digest.order(ByteOrder.LITTLE_ENDIAN);
    return new KeyedHasher(digest.getLong(0), digest.getLong(8), fingerprint);
  }

  Fingerprint fingerprint() {
    return fingerprint;
  }

  @Override
  public long hash(byte[] id, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, id.length);
    long v0 = key0 ^ 0x736F6D6570736575L;
    long v1 = key1 ^ 0x646F72616E646F6DL;
    long v2 = key0 ^ 0x6C7967656E657261L;
    long v3 = key1 ^ 0x7465646279746573L;
    int tail = offset + (length & -Long.BYTES);
    long last = (ByteWords.padded(id, tail) & ~(-1L << (Byte.SIZE * length))) | (long) length << 56;
    for (int at = offset; ; at += Long.BYTES) {
      long word = at < tail ? ByteWords.littleEndian(id, at) : last;
      v3 ^= word;
      for (int round = 0; round < 2; round++) {
        v0 += v1;
        v2 += v3;
        v1 = Long.rotateLeft(v1, 13) ^ v0;
        v3 = Long.rotateLeft(v3, 16) ^ v2;
        v0 = Long.rotateLeft(v0, 32) + v3;
        v2 += v1;
        v1 = Long.rotateLeft(v1, 17) ^ v2;
        v3 = Long.rotateLeft(v3, 21) ^ v0;
        v2 = Long.rotateLeft(v2, 32);
      }
      v0 ^= word;
      if (at == tail) {
        break;
      }
    }
    // Making these rounds further steps of the loop above costs a quarter more time.
    v2 ^= 0xFF;
    for (int round = 0; round < 4; round++) {
      v0 += v1;
      v2 += v3;
      v1 = Long.rotateLeft(v1, 13) ^ v0;
      v3 = Long.rotateLeft(v3, 16) ^ v2;
      v0 = Long.rotateLeft(v0, 32) + v3;
      v2 += v1;
      v1 = Long.rotateLeft(v1, 17) ^ v2;
      v3 = Long.rotateLeft(v3, 21) ^ v0;
      v2 = Long.rotateLeft(v2, 32);
    }
    return v0 ^ v1 ^ v2 ^ v3;
  }

  @Override
  public long hash(long id) {
    byte[] text = new byte[Decimal.FORMAT_BYTES];
    int start = Decimal.format(id, text, text.length);
    return hash(text, start, text.length - start);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Hasher && fingerprint.equals(other);
  }

  @Override
  public int hashCode() {
    return fingerprint.hashCode();
  }

  @Override
  public String toString() {
    return fingerprint.toString();
  }
}
