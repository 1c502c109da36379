package distinctly.interop.datasketches;

import static distinctly.interop.datasketches.DataSketchesFormat.COMPACT;
import static distinctly.interop.datasketches.DataSketchesFormat.EMPTY;
import static distinctly.interop.datasketches.DataSketchesFormat.FAMILY;
import static distinctly.interop.datasketches.DataSketchesFormat.HLL;
import static distinctly.interop.datasketches.DataSketchesFormat.HLL_4;
import static distinctly.interop.datasketches.DataSketchesFormat.HLL_6;
import static distinctly.interop.datasketches.DataSketchesFormat.LIST;
import static distinctly.interop.datasketches.DataSketchesFormat.MAX_LIST;
import static distinctly.interop.datasketches.DataSketchesFormat.OUT_OF_ORDER;
import static distinctly.interop.datasketches.DataSketchesFormat.SET;
import static distinctly.interop.datasketches.DataSketchesFormat.VERSION;

import distinctly.core.OffsetRegisters;
import distinctly.interop.common.SixBits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes the compact form. */
record DataSketchesWriter(int precision, int type) {
  private static final int LIST_TABLE_BITS = 3;
  private static final int FIRST_SET_TABLE_BITS = 5;

  /** The library keeps the sum of 2^-rank in two parts, split here, to lose no digits. */
  private static final int HIGH_RANK = 32;

  byte[] writeCoupons(long[] tokens) {
    int count = tokens.length;
    ByteBuffer out;
    if (count <= MAX_LIST) {
      int flags = count == 0 ? COMPACT | EMPTY : COMPACT;
      out = header(LIST, LIST_TABLE_BITS, flags, count, Integer.BYTES * count);
    } else {
      out = header(SET, tableBits(count, FIRST_SET_TABLE_BITS), COMPACT, 0, Integer.BYTES * count);
      out.putInt(count);
    }
    for (long token : tokens) {
      out.putInt(Coupons.fromHash(token));
    }
    return bytesOf(out);
  }

  byte[] writeRegisters(byte[] ranks) {
    if (type == HLL_4) {
      return writeOffsets(ranks);
    }
    // As in the library, these two types are not marked compact: their two forms are the same.
    int bodyBytes = type == HLL_6 ? SixBits.bytesFor(ranks.length) + 1 : ranks.length;
    ByteBuffer out = header(HLL, 0, OUT_OF_ORDER, 0, bodyBytes);
    writeSummary(ranks, 0, 0, out);
    if (type == HLL_6) {
      SixBits.write(ranks, out);
    } else {
      out.put(ranks);
    }
    return bytesOf(out);
  }

  private byte[] writeOffsets(byte[] ranks) {
    OffsetRegisters offsets = OffsetRegisters.of(ranks);
    int[] exceptions = offsets.exceptions();
    int bits = exceptions.length == 0 ? 0 : tableBits(exceptions.length, firstExceptionBits());
    int bodyBytes = ranks.length / 2 + Integer.BYTES * exceptions.length;
    ByteBuffer out = header(HLL, bits, COMPACT | OUT_OF_ORDER, offsets.base(), bodyBytes);
    writeSummary(ranks, offsets.base(), exceptions.length, out);
    offsets.writeNibbles(out, ByteOrder.LITTLE_ENDIAN);
    for (int index : exceptions) {
      out.putInt(Coupons.coupon(index, ranks[index]));
    }
    return bytesOf(out);
  }

  /**
   * The library estimates from these fields and not from the registers. Its running estimate is
   * left at 0: {@code OUT_OF_ORDER} tells it, as after its own unions, that there is none.
   */
  private static void writeSummary(byte[] ranks, int base, int exceptions, ByteBuffer out) {
    int[] counts = new int[Coupons.MAX_RANK + 1];
    for (byte rank : ranks) {
      counts[rank]++;
    }
    double[] sums = new double[2];
    for (int rank = 0; rank < counts.length; rank++) {
      sums[rank / HIGH_RANK] += Math.scalb((double) counts[rank], -rank);
    }
    out.putDouble(0).putDouble(sums[0]).putDouble(sums[1]).putInt(counts[base]).putInt(exceptions);
  }

  private int firstExceptionBits() {
    return precision < 7 ? 2 : precision < 10 ? 3 : Math.max(precision - 8, precision < 12 ? 4 : 5);
  }

  /** Returns the log2 of the table that the library would have grown for so many entries. */
  private static int tableBits(int count, int first) {
    int bits = first;
    while (4 * count > 3 << bits) {
      bits++;
    }
    return bits;
  }

  private ByteBuffer header(int mode, int tableBits, int flags, int countOrBase, int bodyBytes) {
    int words = DataSketchesFormat.headerWords(mode);
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES * words + bodyBytes);
    out.put((byte) words).put((byte) VERSION).put((byte) FAMILY).put((byte) precision);
    out.put((byte) tableBits).put((byte) flags).put((byte) countOrBase);
    return out.put((byte) (type << 2 | mode)).order(ByteOrder.LITTLE_ENDIAN);
  }

  @SuppressWarnings("ByteBufferBackingArray") // header allocated it
  private static byte[] bytesOf(ByteBuffer out) {
    return out.array();
  }
}
