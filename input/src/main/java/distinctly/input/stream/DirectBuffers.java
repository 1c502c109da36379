package distinctly.input.stream;

import distinctly.input.bytes.Spares;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Lends buffers outside the heap, up to a limit. Only the collector frees one, and that memory does
 * not prompt it to run, so a buffer counts until then, whether it is in use or not.
 */
final class DirectBuffers {
  private static final Cleaner CLEANER = Cleaner.create();

  private final Spares<ByteBuffer> spares = new Spares<>(ByteBuffer::capacity);
  private final Semaphore budget;

  DirectBuffers(int mostBytes) {
    budget = new Semaphore(mostBytes);
  }

  /** Returns a cleared buffer of at least some size, or null if there is no room for one. */
  @Nullable ByteBuffer take(int size) {
    ByteBuffer spare = spares.take(size);
    // With powers of two, the buffers that were outgrown take less room than the one that fits.
    return spare == null ? allocate(2 * Integer.highestOneBit(size - 1)) : spare.clear();
  }

  void give(ByteBuffer buffer) {
    spares.give(buffer);
  }

  private @Nullable ByteBuffer allocate(int capacity) {
    if (!budget.tryAcquire(capacity)) {
      return null;
    }
    try {
      ByteBuffer buffer = ByteBuffer.allocateDirect(capacity);
      CLEANER.register(buffer, () -> budget.release(capacity));
      return buffer;
    } catch (OutOfMemoryError e) {
      budget.release(capacity);
      return null;
    }
  }
}
