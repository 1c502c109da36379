package distinctly.interop.redis;

import distinctly.core.RegisterRule;
import distinctly.interop.common.Fields;
import distinctly.interop.common.ForeignSketch;
import distinctly.interop.common.Format;
import distinctly.interop.common.Murmur;
import distinctly.interop.common.Rules;
import distinctly.interop.common.SixBits;
import distinctly.interop.common.Traits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;

/** The {@code HYLL} string that {@code GET} returns: 6-bit registers, or runs of equal ones. */
public record RedisFormat() implements Format {
  public static final Format DEFAULT = new RedisFormat();

  private static final int PRECISION = 14;
  private static final int COUNT = 1 << PRECISION;
  private static final Traits TRAITS = new Traits("redis", PRECISION, PRECISION, Set.of());
  private static final long SEED = 0xadc83b19L;
  private static final String SIGNATURE = "HYLL";
  private static final int HEADER_BYTES = 16;
  private static final byte DENSE = 0;
  private static final byte SPARSE = 1;

  /** Marks the cached count as out of date. Without it the server would report that count. */
  private static final long STALE = Long.MIN_VALUE;

  /** The default of {@code hll-sparse-max-bytes}. */
  private static final int MAX_SPARSE_BYTES = 3000;

  // The three kinds of run: 00nnnnnn and 01nnnnnn nnnnnnnn of zeros, and 1vvvvvnn of a rank.
  private static final int LONG_ZEROS = 0x40;
  private static final int RANKS = 0x80;
  private static final int MAX_SHORT_ZEROS = 64;
  private static final int MAX_RANK_RUN = 4;
  private static final int MAX_SPARSE_RANK = 32;

  @Override
  public Traits traits() {
    return TRAITS;
  }

  @Override
  public int precision() {
    return PRECISION;
  }

  @Override
  public Format at(int precision) {
    return this;
  }

  @Override
  public long hash(byte[] id, int offset, int length, int seed) {
    return Murmur.hash64a(id, offset, length, SEED);
  }

  @Override
  public RegisterRule rule() {
    return Rules.LOW;
  }

  @Override
  public boolean recognises(byte[] bytes) {
    return Fields.startsWith(bytes, SIGNATURE);
  }

  @Override
  public ForeignSketch read(byte[] bytes) {
    var in = new Fields(bytes, ByteOrder.LITTLE_ENDIAN);
    in.expectSignature(SIGNATURE);
    int encoding = in.u8("encoding");
    in.take(3 + Long.BYTES, "header"); // the cached count can be anything
    byte[] ranks =
        switch (encoding) {
          case DENSE -> SixBits.read(in, COUNT);
          case SPARSE -> readRuns(in);
          default -> throw Fields.fault("its encoding is %s, not 0 or 1", encoding);
        };
    in.end();
    return ForeignSketch.ofRegisters(this, ranks);
  }

  private static byte[] readRuns(Fields in) {
    byte[] ranks = new byte[COUNT];
    for (int done = 0; done < COUNT; ) {
      int code = in.u8("runs of registers");
      int length =
          code >= RANKS
              ? code % MAX_RANK_RUN
              : code >= LONG_ZEROS ? (code - LONG_ZEROS) << 8 | in.u8("runs of registers") : code;
      int end = done + length + 1;
      if (end > COUNT) {
        throw Fields.fault("its runs cover more than %s registers", COUNT);
      }
      if (code >= RANKS) {
        Arrays.fill(ranks, done, end, (byte) ((code - RANKS) / MAX_RANK_RUN + 1));
      }
      done = end;
    }
    return ranks;
  }

  @Override
  public byte[] write(ForeignSketch sketch) {
    byte[] ranks = sketch.ranks();
    byte[] bytes = new byte[HEADER_BYTES + SixBits.bytesFor(COUNT)];
    ByteBuffer out = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    out.put(SIGNATURE.getBytes(StandardCharsets.US_ASCII)).putInt(SPARSE).putLong(STALE);
    if (writeRuns(ranks, out)) {
      return Arrays.copyOf(bytes, out.position());
    }
    SixBits.write(ranks, out.put(SIGNATURE.length(), DENSE).position(HEADER_BYTES));
    return bytes;
  }

  /** Returns false if the server would not keep these registers as runs. */
  private static boolean writeRuns(byte[] ranks, ByteBuffer out) {
    for (int start = 0; start < COUNT; ) {
      int rank = ranks[start];
      int most = Math.min(COUNT - start, rank == 0 ? COUNT : MAX_RANK_RUN);
      int length = 1;
      while (length < most && ranks[start + length] == rank) {
        length++;
      }
      if (rank != 0) {
        out.put((byte) (RANKS + (rank - 1) * MAX_RANK_RUN + length - 1));
      } else if (length <= MAX_SHORT_ZEROS) {
        out.put((byte) (length - 1));
      } else {
        out.put((byte) (LONG_ZEROS + ((length - 1) >> 8))).put((byte) (length - 1));
      }
      if (rank > MAX_SPARSE_RANK || out.position() > MAX_SPARSE_BYTES) {
        return false;
      }
      start += length;
    }
    return true;
  }
}
