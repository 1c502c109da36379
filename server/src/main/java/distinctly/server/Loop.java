package distinctly.server;

import java.time.Duration;

/** A thread that takes turns at some work until it is closed, and shows when a turn is stuck. */
final class Loop {
  /** The longest that a turn may wait for something to do. */
  static final int TICK_MILLIS = 100;

  /** A turn that takes longer than this is waiting for another writer, or for a failing disk. */
  private static final Duration STUCK = Duration.ofSeconds(20);

  /** One turn, which deals with its own failures. */
  interface Turn {
    /** Returns whether there was anything to do. */
    boolean take() throws InterruptedException;
  }

  private final Thread thread;
  private volatile boolean closing;
  private volatile long turnBegan = System.nanoTime();

  /** Takes a turn, and what to do after the last. */
  Loop(String name, Turn turn, Runnable last) {
    thread = new Thread(() -> run(turn, last), name);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  private void run(Turn turn, Runnable last) {
    try {
      for (boolean done = false; !done; ) {
        turnBegan = System.nanoTime();
        boolean wasClosing = closing;
        done = !turn.take() && wasClosing;
      }
      last.run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  boolean isStuck() {
    return System.nanoTime() - turnBegan > STUCK.toNanos();
  }

  /** Waits until there is nothing left to do, unless a turn is stuck. */
  void close() {
    closing = true;
    try {
      while (thread.isAlive() && !isStuck()) {
        thread.join(TICK_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
