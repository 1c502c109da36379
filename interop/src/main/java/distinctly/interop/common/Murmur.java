package distinctly.interop.common;

import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The two generations of MurmurHash that five of the systems use. */
public final class Murmur {
  /** The multiplier of MurmurHash64A. */
  public static final long M = 0xc6a4a7935bd1e995L;

  private static final Hasher128 UNSEEDED = Hashing.murmur3_128();
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Murmur() {}

  /** Returns the first half of MurmurHash3 x64 128. */
  public static long hash3(byte[] bytes, int offset, int length, int seed) {
    Hasher128 hasher = seed == 0 ? UNSEEDED : Hashing.murmur3_128(seed);
    return hasher.hashBytesToLong(bytes, offset, length);
  }

  /** Returns MurmurHash64A. */
  public static long hash64a(byte[] bytes, int offset, int length, long seed) {
    long hash = seed ^ (length * M);
    int tail = offset + (length & -Long.BYTES);
    for (int i = offset; i < tail; i += Long.BYTES) {
      hash = (hash ^ (mix(word(bytes, i) * M) * M)) * M;
    }
    if (tail < offset + length) {
      hash = (hash ^ word(bytes, tail, offset + length)) * M;
    }
    return mix(mix(hash) * M);
  }

  public static long mix(long x) {
    return x ^ (x >>> 47);
  }

  /** Reads eight bytes, little-endian. */
  public static long word(byte[] bytes, int offset) {
    return (long) LONG.get(bytes, offset);
  }

  /** Reads eight bytes, little-endian, with zeros for those from {@code end} on. */
  public static long word(byte[] bytes, int offset, int end) {
    if (end - offset >= Long.BYTES) {
      return word(bytes, offset);
    }
    long word = 0;
    for (int i = end - 1; i >= offset; i--) {
      word = word << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return word;
  }
}
