package distinctly.input.bytes;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Large buffers that one file leaves for the next, since touching fresh memory takes longer than
 * most of what is done in it. The collector may take them.
 */
public final class Spares<T> {
  private final List<SoftReference<T>> buffers = new ArrayList<>();
  private final ToIntFunction<T> capacity;

  public Spares(ToIntFunction<T> capacity) {
    this.capacity = capacity;
  }

  /** Takes the smallest buffer that is large enough. Returns null if there is none. */
  public synchronized @Nullable T take(int size) {
    buffers.removeIf(buffer -> buffer.refersTo(null));
    T best = null;
    int place = 0;
    for (int i = 0; i < buffers.size(); i++) {
      T buffer = buffers.get(i).get();
      if (buffer != null
          && capacity.applyAsInt(buffer) >= size
          && (best == null || capacity.applyAsInt(buffer) < capacity.applyAsInt(best))) {
        best = buffer;
        place = i;
      }
    }
    if (best != null) {
      buffers.remove(place);
    }
    return best;
  }

  /** Takes a buffer that nobody will use any more. */
  public synchronized void give(T buffer) {
    buffers.add(new SoftReference<>(buffer));
  }
}
