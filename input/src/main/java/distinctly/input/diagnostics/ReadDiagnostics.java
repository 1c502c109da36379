package distinctly.input.diagnostics;

import distinctly.grammar.Condition;
import distinctly.input.function.Functions;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.Header;
import distinctly.input.record.WantedColumns;
import distinctly.input.result.ColumnException;
import distinctly.input.result.TooLargeException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one read learns across all its files. */
public final class ReadDiagnostics {
  public final ReadTotals totals;

  /** The selected JSON keys that at least one record has. */
  public final Set<String> keysSeen = ConcurrentHashMap.newKeySet();

  public final NullMarkers nullMarkers = new NullMarkers();
  public final UnmetConditions unmet;
  public final Functions functions = new Functions();

  /** The conditions on a column that some file derives from its time. */
  public final Set<Condition> onTime = ConcurrentHashMap.newKeySet();

  /** The first lines that are headers, where whole lines are counted. */
  public Set<String> headers = Set.of();

  /** Whether the read is to end with what has come so far. */
  public volatile boolean stopped;

  /** How many of the files' stored bytes have been read. */
  public final AtomicLong progress = new AtomicLong();

  private final Set<String> keysExpected = new LinkedHashSet<>();

  private @Nullable Function<String, ColumnException> unknownKey;

  /** The bytes of the rows that {@code each} has made, and their limit or 0. */
  private long repeated;

  private long mostRepeated;

  public ReadDiagnostics(ReadOptions options) {
    this(options, new UnmetConditions(options.where()));
  }

  /** Starts a read that goes on with another's search for values, and shares nothing else. */
  public ReadDiagnostics(ReadOptions options, UnmetConditions unmet) {
    this.unmet = unmet;
    totals = new ReadTotals(options.maxErrors(), options.humans());
  }

  /** Starts another read, which keeps this one's caches and goes on with its searches. */
  public synchronized void restart() {
    totals.clear();
    keysSeen.clear();
    keysExpected.clear();
    unknownKey = null;
    repeated = 0;
  }

  /**
   * Bounds the rows that {@code each} makes, in a read by one thread. They repeat a record's other
   * values for every element, so a small text could otherwise take any time and memory.
   */
  public void limitLists(long bytes) {
    mostRepeated = bytes;
  }

  public boolean limitsLists() {
    return mostRepeated > 0;
  }

  public void addRepeated(long bytes) {
    repeated += bytes;
    if (repeated > mostRepeated) {
      throw new TooLargeException(
          (mostRepeated >> 20) + " MiB when each element of a list has a record of its own");
    }
  }

  public long repeated() {
    return repeated;
  }

  /**
   * Adds a note on a file. Notes that are alike up to their first quoted value count as one kind.
   */
  public void note(String file, String note) {
    int quote = note.indexOf('\'');
    totals.note(file + ": " + note, quote < 0 ? note : note.substring(0, quote));
  }

  /**
   * Remembers which JSON keys were asked for. A key is mistyped only if no record at all has it.
   */
  public synchronized void expectKeys(
      WantedColumns wanted, Supplier<Header> firstKeys, String file) {
    keysExpected.addAll(wanted.names());
    keysExpected.remove(WantedColumns.RECORD);
    keysExpected.removeAll(wanted.optional());
    if (unknownKey == null) {
      unknownKey = key -> firstKeys.get().unknown(key, file);
    }
  }

  /** Returns each expected JSON key that no record has had, and the message that says so. */
  public synchronized Map<String, String> unknownKeys() {
    Map<String, String> unknown = new LinkedHashMap<>();
    for (String key : keysExpected) {
      if (unknownKey != null && !keysSeen.contains(key)) {
        unknown.put(key, String.valueOf(unknownKey.apply(key).getMessage()));
      }
    }
    return unknown;
  }
}
