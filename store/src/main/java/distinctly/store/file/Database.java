package distinctly.store.file;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.sqlite.NativeLibraryNotFoundException;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.jdbc4.JDBC4Connection;

/** One connection to a store's file, which explains every failure in words for the user. */
public final class Database implements AutoCloseable {
  static final int WAIT_MINUTES = 60;
  private static final int STEPS_BETWEEN_CHECKS = 1000;

  public final Path file;
  private final StoreFile store;
  private final Connection connection;

  /** When the file was last changed, if it is read without locks; otherwise 0. */
  private final long modified;

  private final Map<String, PreparedStatement> statements = new HashMap<>();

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

  /** Runs a statement that returns no rows. */
  public void execute(String sql, @Nullable Object... arguments) {
    try {
      bind(sql, arguments).executeUpdate();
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
    try (ResultSet rows = bind(sql, arguments).executeQuery()) {
      while (rows.next()) {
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

  public String toJson(List<? extends @Nullable String> texts) {
    String places = String.join(",", Collections.nCopies(texts.size(), "?"));
    return texts("SELECT json_array(" + places + ")", texts.toArray()).get(0);
  }

  public List<String> fromJson(String array) {
    return texts("SELECT value FROM json_each(?)", array);
  }

  private PreparedStatement bind(String sql, @Nullable Object[] arguments) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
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
