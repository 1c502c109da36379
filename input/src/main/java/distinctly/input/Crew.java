package distinctly.input;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one read. Each takes a file of its own while there are any, so that compressed
 * files are unpacked side by side, and then helps with the files that others are still reading.
 */
final class Crew {
  private final List<FileScan> scans;
  private final Query query;
  private int turn;
  private volatile @Nullable Throwable failure;

  Crew(List<FileScan> scans, Query query) {
    this.scans = scans;
    this.query = query;
  }

  /** Works with the calling thread and its helpers, then throws the first failure, if any. */
  void run(int threads) {
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      Thread helper = new Thread(this::work, "reader-" + i);
      helper.setDaemon(true);
      helper.start();
      helpers.add(helper);
    }
    work();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(new InputException("reading was interrupted", e));
    }
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  private void work() {
    try {
      Query.Sink sink = query.sinks().get();
      for (FileScan scan; (scan = next()) != null; ) {
        scan.run(sink);
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private synchronized @Nullable FileScan next() {
    for (int tried = 0; tried < scans.size(); tried++) {
      FileScan scan = scans.get(turn);
      turn = (turn + 1) % scans.size();
      if (!scan.isFinished()) {
        return scan;
      }
    }
    return null;
  }

  /** Allocates nothing, since the failure may be that memory has run out. */
  private void fail(Throwable cause) {
    synchronized (this) {
      failure = failure == null ? cause : failure;
    }
    for (int i = 0; i < scans.size(); i++) {
      scans.get(i).stop();
    }
  }
}
