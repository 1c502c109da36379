package distinctly.store;

import distinctly.store.file.Database;
import distinctly.store.file.StoreFile;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Makes repeated questions quick, for a program that keeps running. It keeps stores open between
 * snapshots, with the sketches that were lately needed. A snapshot still sees every earlier commit
 * of every process. Any thread may use the cache, through {@link Store#cachedIn}.
 */
public final class StoreCache implements AutoCloseable {
  private final long bytesOfEach;
  private final Deque<View> idle = new ArrayDeque<>();
  private int mostIdle;

  /** What one connection has read of a store. */
  private final class View {
    final Catalog catalog;
    final KeyNumbers keys;
    long version;
    long lastRow;

    View(Database db) {
      catalog = Catalog.forReading(db);
      catalog.cells.keepDecoded(bytesOfEach);
      keys = new KeyNumbers(catalog);
    }

    void notePlace() {
      version = catalog.db.version();
      lastRow = StoreFile.hasJournal(catalog.db) ? catalog.cells.journal.lastId() : 0;
    }

    /** Begins a transaction, and returns whether all that was read before holds in it. */
    boolean catchUp() {
      if (!catalog.db.canBeginAgain()) {
        return false;
      }
      catalog.db.execute("BEGIN");
      long before = version;
      version = catalog.db.version();
      if (version == before) {
        return true;
      } else if (lastRow == 0) {
        return false;
      }
      keys.expectNew();
      long rowBefore = lastRow;
      lastRow = catalog.cells.journal.lastId();
      return catalog.cells.journal.continues(rowBefore, lastRow);
    }
  }

  /**
   * Creates an empty cache.
   *
   * @param snapshots how many may be open at a time and still profit
   * @param bytes the memory for decoded sketches. Each snapshot also holds the store's journal
   */
  public StoreCache(int snapshots, long bytes) {
    if (snapshots < 1 || bytes < 0) {
      throw new IllegalArgumentException("a cache needs a snapshot or more, and 0 bytes or more");
    }
    mostIdle = snapshots;
    bytesOfEach = bytes / snapshots;
  }

  Snapshot read(StoreFile file, Clock clock, long memory) {
    View known = take(file);
    View view = null;
    try {
      view = known != null && known.catchUp() ? known : open(file);
    } finally {
      // Only now, since closing a store's last connection makes SQLite tidy up.
      if (known != null && !known.equals(view)) {
        known.catalog.db.close();
      }
    }
    View lent = view;
    return new Snapshot(view.catalog, view.keys, clock, memory, () -> give(lent));
  }

  private View open(StoreFile file) {
    var view = new View(file.read());
    try {
      view.notePlace();
      return view;
    } catch (RuntimeException e) {
      view.catalog.db.close();
      throw e;
    }
  }

  /** Takes the view that was used last, which is the likeliest to have what is needed. */
  private synchronized @Nullable View take(StoreFile file) {
    for (Iterator<View> views = idle.iterator(); views.hasNext(); ) {
      View view = views.next();
      if (view.catalog.db.file.equals(file.path())) {
        views.remove();
        return view;
      }
    }
    return null;
  }

  private void give(View view) {
    try {
      view.catalog.db.execute("COMMIT");
    } catch (RuntimeException alreadyReported) {
      // A failed read has ended the transaction.
      view.catalog.db.close();
      return;
    }
    synchronized (this) {
      idle.addFirst(view);
      trim();
    }
  }

  private void trim() {
    while (idle.size() > mostIdle) {
      idle.removeLast().catalog.db.close();
    }
  }

  /** Closes the stores. Snapshots that are still open close theirs when they end. */
  @Override
  public synchronized void close() {
    mostIdle = 0;
    trim();
  }
}
