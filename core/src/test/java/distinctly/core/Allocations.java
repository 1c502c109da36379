package distinctly.core;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Measures heap allocation. */
final class Allocations {
  private Allocations() {}

  /** Returns the bytes that an action allocates on its second run, when its classes are loaded. */
  static long of(Runnable action) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    action.run();
    long before = threads.getCurrentThreadAllocatedBytes();
    action.run();
    return threads.getCurrentThreadAllocatedBytes() - before;
  }
}
