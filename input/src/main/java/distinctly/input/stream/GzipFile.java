package distinctly.input.stream;

import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Spares;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A gzip file's text. It starts as a stream, since many readers only want a look at it. If it is
 * read on and fits in memory, as most rotated logs do, {@link Libdeflate} inflates it in one go.
 */
final class GzipFile extends BulkStream {
  private static final int LEAST_BYTES = 4 * Limits.BLOCK_BYTES;
  private static final int MOST_BYTES = 64 << 20;

  private static final Spares<ByteBuffer> SPARES = new Spares<>(ByteBuffer::capacity);

  /** The bytes that all open files together may still borrow. */
  private static final Semaphore BUDGET =
      new Semaphore((int) Math.min(Runtime.getRuntime().maxMemory() / 4, 4L * MOST_BYTES));

  private final FileStream file;
  private final GzipStream stream;
  private long streamed;
  private boolean tried;
  private @Nullable ByteBuffer whole;

  GzipFile(FileStream file) {
    this.file = file;
    this.stream = new GzipStream(file);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (!tried && streamed >= Limits.BLOCK_BYTES) {
      tried = true;
      inflateWhole();
    }
    if (whole == null) {
      int count = stream.read(bytes, offset, length);
      streamed += Math.max(0, count);
      return count;
    }
    int count = Math.min(length, whole.remaining());
    whole.get(bytes, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  private void inflateWhole() throws IOException {
    long stored = file.size();
    ByteBuffer trailer = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    // This is the size of the text only if there is one member, as inflating will show.
    int size = file.fill(trailer, Math.max(0, stored - Integer.BYTES)) ? trailer.getInt(0) : 0;
    if (size < Math.max(LEAST_BYTES, streamed)
        || stored + size > MOST_BYTES
        || !Libdeflate.AVAILABLE
        || (whole = borrow((int) stored + size)) == null) {
      return;
    }
    ByteBuffer member = whole.clear().slice(size, (int) stored);
    if (file.fill(member, 0) && Libdeflate.inflate(member.flip(), whole.limit(size))) {
      whole.position((int) streamed);
      file.skipTo(stored);
    } else {
      giveBack();
    }
  }

  private static @Nullable ByteBuffer borrow(int size) {
    ByteBuffer spare = SPARES.take(size);
    int capacity = spare == null ? size + size / 4 : spare.capacity();
    if (!BUDGET.tryAcquire(capacity)) {
      return null;
    }
    try {
      // Native code that works on the heap would hold up every thread that needs a collection.
      return spare == null ? ByteBuffer.allocateDirect(capacity) : spare;
    } catch (OutOfMemoryError e) {
      BUDGET.release(capacity);
      return null;
    }
  }

  private void giveBack() {
    if (whole != null) {
      SPARES.give(whole);
      BUDGET.release(whole.capacity());
      whole = null;
    }
  }

  @Override
  public void close() throws IOException {
    giveBack();
    stream.close();
  }
}
