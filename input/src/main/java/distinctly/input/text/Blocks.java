package distinctly.input.text;

import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Words;
import distinctly.input.format.OpenFile;
import distinctly.input.record.FilePart;
import distinctly.input.result.SplitRecordException;
import distinctly.input.stream.FileStream;
import distinctly.input.stream.LiveStream;
import distinctly.input.stream.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into blocks of whole records, and deals them out to the threads that ask. Each thread
 * reads a piece, from a plain file beside the others. Then they take turns, in the pieces' order,
 * to put the unfinished record of the piece before in front of their own, and to leave theirs.
 */
final class Blocks {
  private static final int SIZE = Limits.BLOCK_BYTES;

  /**
   * The room kept in front of a piece for the unfinished record before it. A longer record moves
   * the piece.
   */
  private static final int ROOM = 1 << 12;

  private static final int YIELDS = 1000;
  private static final long NAP_NANOS = 100_000;

  private final byte[] head;
  private final InputStream rest;
  private final Framing framing;
  private final OpenFile file;
  private final @Nullable LiveStream live;
  private final boolean endsFile;
  private long pieces;
  private boolean drained;
  private byte[] carried = {};
  private int held;
  private String heading = "";

  /** Whether the last block ended with a CR and nothing after it, as only a live one can. */
  private boolean afterReturn;

  /**
   * Pieces are collected until there are this many bytes, so that a long record is not searched
   * again for each.
   */
  private int wanted;

  private volatile long turn;
  private volatile boolean done;

  /** Takes a file's records, or with {@code endsFile} false a range of them that others follow. */
  Blocks(OpenFile file, Text records, Framing framing, boolean endsFile) {
    this.head = records.head;
    this.rest = records.rest;
    this.drained = records.uncut;
    this.framing = framing;
    this.file = file;
    this.live = file.live();
    this.endsFile = endsFile;
  }

  /** Fills the block with the next records, if any yet, and returns false when none will come. */
  boolean next(Block block) throws IOException {
    try {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      } else if (block.bytes.length > 8 * SIZE) {
        block.bytes = new byte[0]; // Frees the room that a very long record needed.
      }
      if (!read(block)) {
        return false;
      }
      block.quoted = framing.survey(block, block.start, block.length);
      if (!awaitTurn(block.part.index)) {
        return false;
      }
      boolean more = join(block);
      if (!framing.heading().isEmpty()) {
        block.heading = heading;
        heading = block.lastHeading(framing.heading());
      }
      if (more) {
        turn = block.part.index + 1;
      } else {
        stop();
      }
      return true;
    } catch (IOException | RuntimeException | Error e) {
      stop(); // The other threads would otherwise wait for this one's turn for ever.
      throw e;
    }
  }

  /** Reads the next piece, and returns false if the last one has been dealt out. */
  private boolean read(Block block) throws IOException {
    InputStream piece;
    synchronized (this) {
      if (done || (drained && pieces > 0)) {
        return false;
      }
      long index = pieces++;
      block.part = new FilePart(index);
      block.start = block.length = ROOM;
      if (index == 0) {
        block.ensure(ROOM + head.length + 1);
        System.arraycopy(head, 0, block.bytes, ROOM, head.length);
        block.length += head.length;
        block.last = drained;
        return true;
      }
      if (!(rest instanceof FileStream plain)) {
        // This stays set if the read fails, since some streams seem to end cleanly when read
        // again.
        drained = true;
        fill(block, rest);
        drained = block.last;
        return true;
      }
      piece = plain.ahead((index - 1) * SIZE);
    }
    fill(block, piece);
    return true;
  }

  private void fill(Block block, InputStream in) throws IOException {
    block.ensure(ROOM + SIZE + 1);
    int count;
    do {
      count = in.read(block.bytes, block.length, ROOM + SIZE - block.length);
      block.length += Math.max(0, count);
    } while (count >= 0 && block.length < ROOM + SIZE && live == null);
    block.last = count < 0;
  }

  /**
   * Waits for a piece's turn. Turns are quicker than waking a thread, so it sleeps only after many
   * tries.
   */
  @SuppressWarnings("ThreadPriorityCheck") // Only the speed depends on yielding.
  private boolean awaitTurn(long index) {
    for (long tries = 0; turn != index && !done; tries++) {
      if (tries < YIELDS) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(NAP_NANOS);
      }
    }
    return !done;
  }

  /** Makes a piece whole records, and returns whether more can follow. */
  private boolean join(Block block) throws IOException {
    if (afterReturn && block.start < block.length) {
      block.start += block.bytes[block.start] == '\n' ? 1 : 0; // It would pass for a blank line.
      afterReturn = false;
    }
    if (held + block.length - block.start < wanted && !block.last) {
      carry(block, block.start);
      return true;
    }
    boolean moved = block.prepend(carried, held);
    block.quoted |= framing.survey(block, block.start, moved ? block.length : block.start + held);
    int longest = block.start + Limits.RECORD_BYTES;
    if (block.length > longest + 1 && framing.lastRecordEnd(block, longest + 1) < 0) {
      block.length = block.start;
      block.part.fail(
          1, Limits.TOO_LONG + "; is a quote unclosed, or --quoting or the format wrong?");
      return false;
    }
    if (block.last) {
      if (live != null) {
        dropCutLine(block, live);
      } else if (!endsFile) {
        endRange(block);
      }
      block.endLine();
      return false;
    }
    // One byte is held back, so that the file's last record is in the block marked last.
    int end = cut(block, live != null ? block.length : block.length - 1);
    held = 0;
    carry(block, end);
    afterReturn = held == 0 && end > block.start && block.bytes[end - 1] == '\r';
    wanted = live != null ? 0 : Math.min(2 * held, Limits.RECORD_BYTES);
    return true;
  }

  /** Leaves out a line that a stop cut in half, since its start could be read as another id. */
  private void dropCutLine(Block block, LiveStream live) throws IOException {
    int whole =
        Math.max(block.start, Words.lastLineEnd(block.bytes, block.start, block.length) + 1);
    if (Words.skipSpace(block.bytes, whole) < block.length && live.wasStopped()) {
      file.note("left out the last record, of which only a part had come");
      block.length = whole;
    }
  }

  /** A range ends with a line end. If that is inside quotes, the next range starts mid-record. */
  private void endRange(Block block) {
    block.last = false;
    Arrays.fill(block.bytes, block.length, block.length + Long.BYTES, (byte) 0);
    int whole = Math.max(block.start, framing.lastRecordEnd(block, block.length) + 1);
    if (framing.hasQuote(block.bytes, whole, block.length)) {
      throw new SplitRecordException(file.source().name());
    }
  }

  /** Leaves the end of a block for a later one. */
  private void carry(Block block, int from) {
    int count = block.length - from;
    if (held + count > carried.length) {
      carried = Arrays.copyOf(carried, Math.max(held + count, wanted));
    }
    System.arraycopy(block.bytes, from, carried, held, count);
    held += count;
    block.length = from;
  }

  /** Returns the end of the whole records below {@code limit}, never splitting a CRLF. */
  private int cut(Block block, int limit) {
    byte[] bytes = block.bytes;
    int at = framing.lastRecordEnd(block, limit);
    if (at >= 0 && at + 1 < block.length && bytes[at] == '\r' && bytes[at + 1] == '\n') {
      at = framing.lastRecordEnd(block, at);
    }
    return Math.max(block.start, at + 1);
  }

  /** Deals out no more blocks. */
  void stop() {
    done = true;
  }
}
