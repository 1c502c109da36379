package distinctly.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Cuts a stream into blocks of whole records, and deals them out to the threads that ask. */
final class Blocks {
  /** Finds where records end. */
  interface Framing {
    /** Returns the last line end below {@code limit} that ends a record, or -1. */
    int lastRecordEnd(byte[] bytes, int limit);
  }

  /** Small enough to stay in a core's cache between being read and being parsed. */
  static final int SIZE = 1 << 18;

  private final InputStream in;
  private final Framing framing;
  private final boolean live;
  private byte[] carried;
  private long index;
  private boolean done;
  private volatile boolean stopped;

  Blocks(byte[] head, InputStream in, Framing framing, boolean live) {
    this.carried = head;
    this.in = in;
    this.framing = framing;
    this.live = live;
  }

  static int lastLineEnd(byte[] bytes, int limit) {
    int at = limit - 1;
    while (at >= 0 && !Words.isLineEnd(bytes[at])) {
      at--;
    }
    return at;
  }

  /** Fills the block with the next records, and returns false when there are none. */
  synchronized boolean next(Block block) throws IOException {
    if (done || stopped) {
      return false;
    }
    // Stays so if the stream fails, since some streams seem to end cleanly when read again.
    done = true;
    block.part = new Part(index++);
    block.length = carried.length;
    block.ensure(carried.length);
    System.arraycopy(carried, 0, block.bytes, 0, carried.length);
    int size = Math.max(SIZE, carried.length + 1);
    int end = live ? cut(block, block.length) : 0;
    while (end == 0) {
      if (block.length > Limits.RECORD_BYTES) {
        block.length = 0;
        block.part.fail(
            1, Limits.TOO_LONG + "; is a quote unclosed, or --quoting or the format wrong?");
        return true;
      }
      if (block.length == size) {
        size = Math.min(2 * size, Limits.RECORD_BYTES + 2);
      }
      block.last = !fill(block, size);
      if (block.last) {
        block.endLine();
        return true;
      }
      // One byte is held back, so that the file's last record is in the block marked last.
      end = cut(block, live ? block.length : block.length - 1);
    }
    carried = Arrays.copyOfRange(block.bytes, end, block.length);
    block.length = end;
    done = false;
    return true;
  }

  /** Returns the length of the whole records below {@code limit}, never splitting a CRLF. */
  private int cut(Block block, int limit) {
    byte[] bytes = block.bytes;
    int at = framing.lastRecordEnd(bytes, limit);
    if (at >= 0 && at + 1 < block.length && bytes[at] == '\r' && bytes[at + 1] == '\n') {
      at = framing.lastRecordEnd(bytes, at);
    }
    return at + 1;
  }

  /** Reads until the block has {@code size} bytes; returns false at the end of the stream. */
  private boolean fill(Block block, int size) throws IOException {
    block.ensure(size + 1);
    do {
      int count = in.read(block.bytes, block.length, size - block.length);
      if (count < 0) {
        return false;
      }
      block.length += count;
    } while (block.length < size && !live);
    return true;
  }

  /** Deals out no more blocks. */
  void stop() {
    stopped = true;
  }
}
