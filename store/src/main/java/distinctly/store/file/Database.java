package distinctly.store.file;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.NativeLibraryNotFoundException;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.jdbc4.JDBC4Connection;

/** One connection to a store's file, which explains every failure in words for the user. */
public final class Database implements AutoCloseable {
  public static final String INTERRUPTED = "is as it was: the work was interrupted";

  static final int WAIT_MINUTES = 60;
  private static final int STEPS_BETWEEN_CHECKS = 1000;
  private static final long LOG_LIMIT = 16 << 20;
  private static final int LOG_WAIT_MILLIS = 1000;

  public final Path file;
  private final StoreFile store;
  private final Connection connection;

  /** When the file was last changed, if it is read without locks; otherwise 0. */
  private final long modified;

  private final Map<String, PreparedStatement> statements = new HashMap<>();

  /** What tells this file from another at the same path, if the file system has such a thing. */
  private final @Nullable Object identity;

  /** The size above which {@link #trimLog} next tries. */
  private long logLimit = LOG_LIMIT;

  private @Nullable File log;

  /** Takes the current row of a result. */
  public interface Reader {
    void read(ResultSet row) throws SQLException;
  }

  /**
   * Opens a file that exists.
   *
   * @param immutable whether to read without the side files that locking needs
   */
  public Database(StoreFile store, boolean immutable) {
    this.store = store;
    file = store.path();
    modified = immutable ? file.toFile().lastModified() : 0;
    identity = identify(file);
    var mode = immutable ? SQLiteOpenMode.READONLY : SQLiteOpenMode.READWRITE;
    var properties = new Properties();
    properties.setProperty("open_mode", String.valueOf(mode.flag | SQLiteOpenMode.OPEN_URI.flag));
    properties.setProperty("busy_timeout", String.valueOf(WAIT_MINUTES * 60_000));
    properties.setProperty("jdbc.get_generated_keys", "false");
    // The file is named by a URI, so that a ? or % in its name has no special meaning.
    String uri = file.toUri().toASCIIString() + (immutable ? "?immutable=1" : "");
    try {
      connection = new JDBC4Connection("jdbc:sqlite:" + uri, uri, properties);
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  private static @Nullable Object identify(Path file) {
    try {
      return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    } catch (IOException e) {
      return null;
    }
  }

  /** Throws if the path no longer leads to the open file, where commits would then be lost. */
  void requireInPlace() {
    if (!canBeginAgain()) {
      throw error("was moved, replaced or removed while it was open for writing");
    }
  }

  /** Returns whether another transaction would see what the file at this path then holds. */
  public boolean canBeginAgain() {
    return modified == 0 && Objects.equals(identity, identify(file));
  }

  /** Returns a number that changes when another connection commits. */
  public long version() {
    return number("PRAGMA data_version");
  }

  /** Lets an interrupt end long work. */
  public void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw error(INTERRUPTED);
    }
  }

  /**
   * Empties SQLite's log if it is large. SQLite starts it afresh only at a moment without readers,
   * which may never come unless a writer waits for it. Each time that one outlasts the wait, the
   * log may grow to twice its size.
   */
  void trimLog() {
    log = log == null ? StoreFile.log(file).toFile() : log;
    if (log.length() > logLimit) {
      texts("PRAGMA busy_timeout = " + LOG_WAIT_MILLIS);
      texts("PRAGMA wal_checkpoint(TRUNCATE)");
      texts("PRAGMA busy_timeout = " + WAIT_MINUTES * 60_000);
      logLimit = Math.max(LOG_LIMIT, 2 * log.length());
    }
  }

  /** Runs a statement that returns no rows, and returns how many it changed. */
  public int execute(String sql, @Nullable Object... arguments) {
    try {
      return bind(prepare(sql), arguments).executeUpdate();
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  /** Runs such a statement with each of several lists of arguments, at less cost for each. */
  public void executeAll(String sql, List<Object[]> lists) {
    try {
      PreparedStatement statement = prepare(sql);
      for (Object[] arguments : lists) {
        bind(statement, arguments).addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  /** Runs a long statement, which fails if this thread is interrupted. */
  void executeInterruptibly(String sql, Object... arguments) {
    try {
      ProgressHandler.setHandler(
          connection,
          STEPS_BETWEEN_CHECKS,
          new ProgressHandler() {
            @Override
            protected int progress() {
              return Thread.currentThread().isInterrupted() ? 1 : 0;
            }
          });
    } catch (SQLException e) {
      throw explain(e);
    }
    execute(sql, arguments);
  }

  /** Runs a query. The reader may run others, but not this one again. */
  public void query(String sql, Reader reader, @Nullable Object... arguments) {
    queryUntil(() -> false, sql, reader, arguments);
  }

  /** Does the same, but leaves the further rows unread once there are enough. */
  public void queryUntil(
      BooleanSupplier enough, String sql, Reader reader, @Nullable Object... arguments) {
    try (ResultSet rows = bind(prepare(sql), arguments).executeQuery()) {
      while (!enough.getAsBoolean() && rows.next()) {
        reader.read(rows);
      }
    } catch (SQLException e) {
      requireUnchanged();
      throw explain(e);
    }
    requireUnchanged();
  }

  /**
   * Throws if the file changed during a read without locks, since SQLite would then mix old and new
   * pages.
   */
  private void requireUnchanged() {
    if (modified != 0 && file.toFile().lastModified() != modified) {
      throw error("was written to while it was read without the right to lock it; try again");
    }
  }

  /** Returns the first column of a query's last row, or 0 if there is none. */
  public long number(String sql, @Nullable Object... arguments) {
    long[] number = {0};
    query(sql, row -> number[0] = row.getLong(1), arguments);
    return number[0];
  }

  /** Returns the first column of a query. */
  public List<String> texts(String sql, @Nullable Object... arguments) {
    List<String> texts = new ArrayList<>();
    query(sql, row -> texts.add(row.getString(1)), arguments);
    return texts;
  }

  /** Returns a column's bytes. The driver gives null for none. */
  public static byte[] blob(ResultSet row, int column) throws SQLException {
    byte[] blob = row.getBytes(column);
    return blob == null ? new byte[0] : blob;
  }

  /** Returns the SQL for a JSON array of so many arguments. */
  public static String jsonArray(int size) {
    return "json_array(" + String.join(",", Collections.nCopies(size, "?")) + ")";
  }

  public String toJson(List<? extends @Nullable String> texts) {
    return texts("SELECT " + jsonArray(texts.size()), texts.toArray()).get(0);
  }

  public List<String> fromJson(String array) {
    return texts("SELECT value FROM json_each(?)", array);
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    return statement;
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] arguments)
      throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  /** Returns an exception whose message is the file's name and then this. */
  public RuntimeException error(String predicate) {
    return error(predicate, null);
  }

  public RuntimeException error(String predicate, @Nullable Throwable cause) {
    return store.error(file + " " + predicate, cause);
  }

  static boolean isBusy(RuntimeException e) {
    return has(e, SQLiteErrorCode.SQLITE_BUSY);
  }

  /** Returns whether a failure may be a full disk, which SQLite often calls an I/O error. */
  static boolean isOutOfRoom(RuntimeException e) {
    return has(e, SQLiteErrorCode.SQLITE_FULL) || has(e, SQLiteErrorCode.SQLITE_IOERR);
  }

  private static boolean has(RuntimeException e, SQLiteErrorCode code) {
    return e.getCause() instanceof SQLException cause && code(cause) == code;
  }

  private static SQLiteErrorCode code(SQLException e) {
    return SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xFF);
  }

  private RuntimeException explain(SQLException e) {
    // The driver closes a statement that has failed.
    statements.clear();
    if (e.getCause() instanceof NativeLibraryNotFoundException) {
      return error(
          "cannot be opened: SQLite's library could not be unpacked and loaded. The temporary"
              + " folder must have room and allow programs; -Dorg.sqlite.tmpdir names another",
          e);
    }
    return error(
        switch (code(e)) {
          case SQLITE_NOTADB -> "is not a Distinctly store";
          case SQLITE_FULL -> "cannot be written: the disk is full. The store is as it was";
          case SQLITE_IOERR ->
              "cannot be read or written: the disk is full or failing, or a limit on file size was"
                  + " reached. The store is as it was";
          case SQLITE_READONLY -> "cannot be written: it or its folder is read-only";
          case SQLITE_CANTOPEN, SQLITE_PERM ->
              "cannot be opened: check the permissions of the file and its folder";
          case SQLITE_BUSY, SQLITE_PROTOCOL ->
              "has been locked by another writer for " + WAIT_MINUTES + " minutes; try again later";
          case SQLITE_CORRUPT -> "is damaged: it was cut short or altered. Restore a backup";
          default -> "cannot be used, and may be damaged: " + e.getMessage();
        },
        e);
  }

  /** Closes the connection, which undoes a transaction that was not committed. */
  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw explain(e);
    }
  }
}
