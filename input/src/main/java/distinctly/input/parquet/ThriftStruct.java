package distinctly.input.parquet;

import java.io.IOException;
import java.util.Arrays;
import shaded.parquet.org.apache.thrift.TBase;

/**
 * A struct in Thrift's compact protocol, with one long list whose elements are decoded one by one.
 * Passing over an element is far faster than decoding it.
 */
final class ThriftStruct {
  private static final String DAMAGED = "its footer is damaged";

  private static final int TRUE = 1;
  private static final int FALSE = 2;
  private static final int BYTE = 3;
  private static final int I16 = 4;
  private static final int I32 = 5;
  private static final int I64 = 6;
  private static final int DOUBLE = 7;
  private static final int BINARY = 8;
  private static final int LIST = 9;
  private static final int SET = 10;
  private static final int MAP = 11;
  private static final int STRUCT = 12;
  private static final int UUID = 13;
  private static final int LONG_LIST = 15;
  private static final int MAX_DEPTH = 64;

  private final byte[] bytes;
  private final int start;
  private int at;
  private int listStart;
  private int[] edges = {};

  /** Passes over the struct at some place, and notes where the list in one of its fields lies. */
  ThriftStruct(byte[] bytes, int start, int listField) throws IOException {
    this.bytes = bytes;
    this.start = start;
    this.at = start;
    try {
      skipStruct(listField, 0);
    } catch (IndexOutOfBoundsException e) {
      throw new IOException(DAMAGED, e);
    }
    if (edges.length == 0) {
      throw new IOException(DAMAGED);
    }
  }

  /** Returns how many elements the list has. */
  int size() {
    return edges.length - 1;
  }

  /** Returns an element that has a long list itself. */
  ThriftStruct enter(int element, int listField) throws IOException {
    return new ThriftStruct(bytes, edges[element], listField);
  }

  <T extends TBase<?, ?>> T decode(int element, T into) throws IOException {
    return ThriftInput.decode(into, Arrays.copyOfRange(bytes, edges[element], edges[element + 1]));
  }

  /** Decodes the struct as if its list were empty. */
  <T extends TBase<?, ?>> T decodeWithoutList(T into) throws IOException {
    int before = listStart - start;
    int after = at - edges[size()];
    byte[] struct = Arrays.copyOfRange(bytes, start, start + before + 1 + after);
    struct[before] = STRUCT; // The header of a list of no structs.
    System.arraycopy(bytes, edges[size()], struct, before + 1, after);
    return ThriftInput.decode(into, struct);
  }

  private void skipStruct(int listField, int depth) throws IOException {
    for (int header, field = 0; (header = bytes[at++] & 0xFF) != 0; ) {
      int type = header & 15;
      // A field's number is a step from the last one, or else follows in zigzag form.
      field = header >> 4 != 0 ? field + (header >> 4) : varint() >>> 1;
      if (depth == 0 && field == listField && type == LIST) {
        noteList();
      } else if (type != TRUE && type != FALSE) {
        skip(type, depth + 1);
      }
    }
  }

  private void noteList() throws IOException {
    listStart = at;
    edges = new int[listSize() + 1];
    edges[0] = at;
    for (int i = 1; i < edges.length; i++) {
      skipStruct(0, 1);
      edges[i] = at;
    }
  }

  private void skip(int type, int depth) throws IOException {
    switch (depth > MAX_DEPTH ? 0 : type) {
      case TRUE, FALSE, BYTE -> at++;
      case I16, I32, I64 -> varint();
      case DOUBLE -> at += Double.BYTES;
      case UUID -> at += 2 * Long.BYTES;
      case BINARY -> at = length() + at;
      case STRUCT -> skipStruct(0, depth);
      case LIST, SET -> {
        int element = bytes[at] & 15;
        for (int left = listSize(); left > 0; left--) {
          skip(element, depth + 1);
        }
      }
      case MAP -> {
        int left = length();
        for (int types = left == 0 ? 0 : bytes[at++]; left > 0; left--) {
          skip(types >> 4 & 15, depth + 1);
          skip(types & 15, depth + 1);
        }
      }
      default -> throw new IOException(DAMAGED);
    }
  }

  private int listSize() throws IOException {
    int size = bytes[at++] >> 4 & 15;
    return size == LONG_LIST ? length() : size;
  }

  /** Reads a count of things that each take a byte or more. */
  private int length() throws IOException {
    int length = varint();
    if (length < 0 || length > bytes.length - at) {
      throw new IOException(DAMAGED);
    }
    return length;
  }

  /** Passes over a number of any size, and returns it if it is an {@code int}. */
  private int varint() {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      value |= (bytes[at] & 0x7F) << shift;
      if (bytes[at++] >= 0) {
        return value;
      }
    }
  }
}
