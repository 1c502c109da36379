package distinctly.interop.bigquery;

import distinctly.interop.common.Fields;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** As much of protocol buffers as a sketch needs: numbered fields of numbers and of bytes. */
final class Message {
  private static final int VARINT = 0;
  private static final int FIXED_64 = 1;
  private static final int BYTES = 2;
  private static final int FIXED_32 = 5;

  /** Higher fields are skipped, so that no input makes the maps grow. */
  private static final int MAX_FIELD = 112;

  private final Map<Long, Long> numbers = new HashMap<>();
  private final Map<Long, ByteBuffer> contents = new HashMap<>();
  private final BitSet repeated = new BitSet();

  /** Reads fields in any order. */
  Message(Fields in) {
    while (in.remaining() > 0) {
      long tag = readVarint(in, "fields");
      long field = Math.min(tag >>> 3, MAX_FIELD + 1);
      switch ((int) tag & 7) {
        case VARINT -> numbers.put(field, readVarint(in, "fields"));
        case BYTES -> {
          if (contents.put(field, in.take(readVarint(in, "fields"), "data")) != null) {
            repeated.set((int) field);
          }
        }
        case FIXED_64 -> in.take(Long.BYTES, "fields");
        case FIXED_32 -> in.take(Integer.BYTES, "fields");
        default -> throw Fields.fault("its field %s has the wire type %s", tag >>> 3, tag & 7);
      }
    }
  }

  /** Returns a field's number, or 0 if it is absent. */
  long number(long field) {
    return numbers.getOrDefault(field, 0L);
  }

  /** Returns a field's bytes, or none if it is absent. */
  Fields content(long field) {
    if (repeated.get((int) field)) {
      // Two sketches end to end are one valid message, in which the first would be lost.
      throw Fields.fault("its field %s comes twice, as if two sketches were joined", field);
    }
    return new Fields(contents.getOrDefault(field, ByteBuffer.allocate(0)).slice());
  }

  static long readVarint(Fields in, String field) {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = in.u8(field);
      value |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw Fields.fault("a number in its %s is longer than 10 bytes", field);
  }

  static void writeVarint(ByteArrayOutputStream out, long value) {
    for (; value >>> 7 != 0; value >>>= 7) {
      out.write((int) value | 0x80);
    }
    out.write((int) value);
  }

  static void write(ByteArrayOutputStream out, int field, long number) {
    writeVarint(out, field << 3 | VARINT);
    writeVarint(out, number);
  }

  static void write(ByteArrayOutputStream out, int field, byte[] content) {
    writeVarint(out, field << 3 | BYTES);
    writeVarint(out, content.length);
    out.writeBytes(content);
  }
}
