package distinctly.store.file;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Creates, recognises, opens and copies a store's file. docs/store.md explains the schema. */
public final class StoreFile {
  /** "DSTC" in ASCII. */
  private static final int APPLICATION_ID = 0x44535443;

  private static final int FORMAT = 2;

  /**
   * True of every key with a whole number that is not written plainly, as 120.0 or 1.2e3, and of
   * few others. A query must have this very text to use the index of those keys.
   */
  public static final String MAY_HAVE_TWIN =
      "value GLOB '*\"[0-9-]*[.+]*[0-9]\"*' AND (value GLOB '*[.0]0\"*' OR value GLOB '*[eE]*')";

  private static final String PARTIAL = ".partial";
  private static final Set<PosixFilePermission> OWNER_ONLY =
      Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);

  /** Makes an empty store of format 1. */
  private static final List<String> SCHEMA =
      List.of(
          "CREATE TABLE settings (id_columns TEXT NOT NULL, zone TEXT NOT NULL,"
              + " sketch BLOB NOT NULL, id_type TEXT, utf16 INTEGER NOT NULL, seed INTEGER NOT NULL)",
          "CREATE TABLE defaults (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
          "CREATE TABLE groupings (id INTEGER PRIMARY KEY, columns TEXT NOT NULL)",
          "CREATE TABLE days (grouping INTEGER, day INTEGER, PRIMARY KEY (grouping, day))"
              + " WITHOUT ROWID",
          "CREATE TABLE keys (id INTEGER PRIMARY KEY, grouping INTEGER NOT NULL,"
              + " hash INTEGER NOT NULL, value TEXT NOT NULL)",
          "CREATE INDEX keys_by_hash ON keys (grouping, hash)",
          "CREATE TABLE daily (id INTEGER PRIMARY KEY, sketch BLOB NOT NULL)",
          "CREATE TABLE monthly (id INTEGER PRIMARY KEY, sketch BLOB NOT NULL)",
          "CREATE TABLE yearly (id INTEGER PRIMARY KEY, sketch BLOB NOT NULL)",
          "PRAGMA application_id = " + APPLICATION_ID,
          "PRAGMA user_version = 1");

  /** Turns format 1 into 2, as part of a write transaction. It changes no row. */
  private static final List<String> UPGRADE =
      List.of(
          "CREATE TABLE journal (id INTEGER PRIMARY KEY, day INTEGER NOT NULL, cells BLOB NOT NULL)",
          "CREATE INDEX keys_with_twins ON keys (id) WHERE " + MAY_HAVE_TWIN,
          "PRAGMA user_version = 2");

  private final Path file;
  private final BiFunction<String, @Nullable Throwable, RuntimeException> errors;

  /**
   * Names a file without opening it.
   *
   * @param errors makes the exception for every failure, from a message and a cause
   */
  public StoreFile(Path file, BiFunction<String, @Nullable Throwable, RuntimeException> errors) {
    this.file = file;
    this.errors = errors;
  }

  public Path path() {
    return file;
  }

  public RuntimeException error(String message, @Nullable Throwable cause) {
    return errors.apply(message, cause);
  }

  /** Returns whether there is nothing at this path yet, or an empty file. */
  private static boolean isAbsent(Path file) {
    return Files.notExists(file) || (Files.isRegularFile(file) && file.toFile().length() == 0);
  }

  /** Opens a store in a transaction that sees it as it is now, whatever is written later. */
  public Database read() {
    Database db = readIfPresent();
    if (db == null) {
      throw error(
          "there is no store at " + file + (Files.exists(file) ? ": the file is empty" : ""), null);
    }
    return db;
  }

  public @Nullable Database readIfPresent() {
    if (isAbsent(file)) {
      return null;
    }
    // Locking needs side files, which may not fit, or may become read-only and block the next
    // writer. Read without locks then. That is safe if there is no log, since the file has every
    // commit.
    boolean whole = log(file).toFile().length() == 0;
    try {
      return begin(open(whole && !isWritable(file)));
    } catch (RuntimeException e) {
      if (whole && Database.isOutOfRoom(e)) {
        return begin(open(true));
      }
      throw e;
    }
  }

  private static @Nullable Database begin(Database db) {
    try {
      db.execute("BEGIN");
      if (isBlank(db)) {
        db.close();
        return null;
      }
      return db;
    } catch (RuntimeException e) {
      db.close();
      throw e;
    }
  }

  /** Opens or creates a store, waits for other writers, and begins a transaction. */
  public Database write() {
    create();
    if (Files.isRegularFile(file) && !isWritable(file)) {
      throw error(file + " cannot be written: it or its folder is read-only", null);
    }
    Database db = open(false);
    try {
      // This comes first, so that another program's database is refused before it is changed.
      boolean blank = isBlank(db);
      if (blank) {
        restrict(file);
        db.execute("PRAGMA auto_vacuum = FULL");
      }
      useLog(db);
      db.execute("PRAGMA synchronous = FULL");
      db.execute("PRAGMA cache_size = -32768");
      // Without this, the values of pruned keys stay readable in the unused parts of pages.
      db.texts("PRAGMA secure_delete = FAST");
      if (blank) {
        createTables(db);
      }
      db.execute("BEGIN IMMEDIATE");
      upgrade(db);
      return db;
    } catch (RuntimeException e) {
      db.close();
      throw e;
    }
  }

  /** Commits a page that changes nothing, to show that commits work. */
  public void tryWriting() {
    try (Database db = write()) {
      db.execute("PRAGMA user_version = " + FORMAT);
      db.execute("COMMIT");
    }
  }

  /**
   * Begins another transaction after the commit of one that {@link #write} began, and that had some
   * {@link Database#version}.
   */
  public void writeAgain(Database db, long version) {
    db.requireInPlace();
    db.trimLog();
    db.execute("BEGIN IMMEDIATE");
    if (db.version() != version) {
      upgrade(db);
    }
  }

  private static void upgrade(Database db) {
    // This also refuses a newer format, which another writer may have made while this one waited.
    if (!isBlank(db) && !hasJournal(db)) {
      UPGRADE.forEach(db::execute);
    }
  }

  /** Returns false for a store of format 1, which only a write upgrades. */
  public static boolean hasJournal(Database db) {
    return db.number("PRAGMA user_version") > 1;
  }

  private Database open(boolean immutable) {
    if (Files.isDirectory(file)) {
      throw error(file + " is a folder, not a Distinctly store", null);
    }
    // SQLite takes a file of one byte for an empty database, and would overwrite it.
    if (file.toFile().length() == 1) {
      throw error(file + " is not a Distinctly store", null);
    }
    return new Database(this, immutable);
  }

  /** Returns whether the database has no tables yet, and refuses one that we cannot use. */
  private static boolean isBlank(Database db) {
    long[] found = new long[3];
    db.query(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
            + " FROM pragma_application_id, pragma_user_version",
        row -> {
          for (int i = 0; i < found.length; i++) {
            found[i] = row.getLong(i + 1);
          }
        });
    boolean blank = found[0] == 0 && found[1] == 0 && found[2] == 0;
    if (!blank && found[0] != APPLICATION_ID) {
      throw db.error("is an SQLite database, but not a Distinctly store");
    }
    if (!blank && (found[1] < 1 || found[1] > FORMAT)) {
      throw db.error(
          "has store format %s, and this version knows format %s: upgrade Distinctly"
              .formatted(found[1], FORMAT));
    }
    return blank;
  }

  /** SQLite does not wait for a lock when it changes the journal mode, so this does. */
  private static void useLog(Database db) {
    long deadline = System.nanoTime() + Duration.ofMinutes(Database.WAIT_MINUTES).toNanos();
    while (true) {
      try {
        db.texts("PRAGMA journal_mode = WAL");
        return;
      } catch (RuntimeException e) {
        if (!Database.isBusy(e) || System.nanoTime() - deadline > 0) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
      }
    }
  }

  private static void createTables(Database db) {
    db.execute("BEGIN IMMEDIATE");
    if (isBlank(db)) {
      for (String statement : SCHEMA) {
        db.execute(statement);
      }
    }
    db.execute("COMMIT");
  }

  // Closing any descriptor of a file drops the process's locks on it, so no connection may open the
  // new file before the descriptor that created it is closed.
  private void create() {
    synchronized (StoreFile.class) {
      try {
        Files.createFile(file, ownerOnly(file));
      } catch (FileAlreadyExistsException e) {
        return;
      } catch (IOException e) {
        throw cannotCreate(file, e);
      }
    }
  }

  static FileAttribute<?>[] ownerOnly(Path file) {
    return isPosix(file)
        ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(OWNER_ONLY)}
        : new FileAttribute<?>[0];
  }

  void restrict(Path file) {
    try {
      if (isPosix(file) && !Files.getPosixFilePermissions(file).equals(OWNER_ONLY)) {
        Files.setPosixFilePermissions(file, OWNER_ONLY);
      }
    } catch (IOException e) {
      throw cannotCreate(file, e);
    }
  }

  /** Copies the last committed state to a new file, which appears whole or not at all. */
  public void backup(Path target) {
    if (!isAbsent(target) || Files.exists(log(target))) {
      throw error(
          (isAbsent(target) ? log(target) : target) + " already exists; a backup replaces nothing",
          null);
    }
    try (Database db = read()) {
      String prefix = target.getFileName() + ".";
      removePartials(folder(target), prefix);
      Path partial = Files.createTempFile(folder(target), prefix, PARTIAL);
      try {
        db.execute("COMMIT");
        copy(db, partial, target);
        try (var channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw cannotCreate(target, e);
    }
  }

  /** Removes the unfinished copies that killed backups left behind. */
  private static void removePartials(Path folder, String prefix) throws IOException {
    String name = Pattern.quote(prefix) + "\\d+" + Pattern.quote(PARTIAL) + "(-journal)?";
    try (var left =
        Files.newDirectoryStream(
            folder, file -> String.valueOf(file.getFileName()).matches(name))) {
      for (Path file : left) {
        Files.deleteIfExists(file);
      }
    }
  }

  private void copy(Database db, Path partial, Path target) {
    try {
      db.executeInterruptibly("VACUUM INTO ?", partial.toUri().toASCIIString());
    } catch (RuntimeException e) {
      String cause = Database.isOutOfRoom(e) ? "the disk is full or failing" : e.getMessage();
      cause = Thread.currentThread().isInterrupted() ? "it was interrupted" : cause;
      throw error("no backup was made at " + target + ": " + cause, e);
    }
  }

  private static boolean isWritable(Path file) {
    return Files.isWritable(file) && Files.isWritable(folder(real(file)));
  }

  private static boolean isPosix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Returns where SQLite keeps commits until it has copied them into the file. */
  static Path log(Path file) {
    return Path.of(real(file) + "-wal");
  }

  static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      return file;
    }
  }

  private static Path folder(Path file) {
    return file.toAbsolutePath().resolveSibling("");
  }

  RuntimeException cannotCreate(Path file, IOException e) {
    String reason = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
    if (e instanceof NoSuchFileException) {
      reason = "its folder does not exist";
    } else if (e instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (e instanceof ClosedByInterruptException) {
      reason = "it was interrupted";
    }
    return error(file + " cannot be created: " + reason, e);
  }
}
