package distinctly.input;

import distinctly.grammar.Condition;
import distinctly.input.bytes.Limits;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.format.OpenFile;
import distinctly.input.group.ColumnCounter;
import distinctly.input.group.Grouper;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.Column;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.Threads;
import distinctly.input.record.WantedColumns;
import distinctly.input.result.InputException;
import distinctly.input.result.Summary;
import distinctly.input.source.Source;
import distinctly.input.zip.Archives;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Files to be read once, on all cores. Every method that reads throws {@link InputException} for a
 * fault in the files, and returns or throws only when all its threads have ended.
 */
public final class Input {
  private final List<Source> sources;
  private final ReadOptions options;
  private final ReadDiagnostics diagnostics;
  private volatile List<FileScan> scans = List.of();
  private volatile LongSupplier missing = () -> 0;

  private List<Source> comparedWith = List.of();

  /** Takes sources, such as those from {@link Source#list}, and a copy of the options. */
  public Input(List<Source> sources, ReadOptions options) {
    String format = options.format();
    if (format != null) {
      Formats.named(format); // So that a mistake shows before anything is read.
    }
    this.sources = Archives.unpacked(sources);
    this.options = options.copy().asOf(Clock.systemUTC());
    this.diagnostics = new ReadDiagnostics(this.options);
  }

  /** Returns the names that {@link ReadOptions#format(String)} takes. */
  public static List<String> formats() {
    return Formats.names();
  }

  /** Returns which of the {@link #formats} a source has. It is opened to tell. */
  public static String formatOf(Source source, ReadOptions options) {
    try (OpenFile file =
        OpenFile.open(source, options, new ReadDiagnostics(options), Formats.ALL)) {
      return Formats.choose(file, WantedColumns.ALL).name();
    } catch (IOException e) {
      throw InputException.unreadable(source.name(), e);
    }
  }

  /** Returns whether the start of a source, which is opened to tell, shows a column. */
  public static boolean hasColumn(Source source, ReadOptions options, String name) {
    try (OpenFile file =
        OpenFile.open(source, options, new ReadDiagnostics(options), Formats.ALL)) {
      return new OwnColumns(file, Formats.choose(file, WantedColumns.ALL)).test(name);
    } catch (IOException e) {
      throw InputException.unreadable(source.name(), e);
    }
  }

  /** Names the files that these are compared with. A first line that they share is a header. */
  public Input comparedWith(List<Source> others) {
    comparedWith = Archives.unpacked(others);
    return this;
  }

  /** Adds the id of every record to its groups. */
  public Summary group(Grouper grouper) {
    missing = grouper::missing;
    return read(grouper.request(threads()));
  }

  /** Does the same where these sources are one share of the records, and others read the rest. */
  public PartialRead groupShare(Grouper grouper) {
    missing = grouper::missing;
    return scan(grouper.request(threads()), threads());
  }

  /** Adds the values of every column to its sketch. */
  public Summary columns(ColumnCounter counter) {
    return read(counter.request());
  }

  /**
   * Passes each record's values in the named columns to {@code sink}, in the files' order. A
   * missing value is an empty array. If the sink throws {@link IllegalArgumentException}, reading
   * stops with that message and the record's place.
   */
  public Summary rows(List<String> names, Consumer<List<byte[]>> sink) {
    ReadRequest.Sink rows =
        (batch, columns) -> {
          columns.forEach(Column::loadText);
          for (int i = 0; i < batch.chosen; i++) {
            int row = batch.rows[i];
            List<byte[]> values = new ArrayList<>();
            for (Column column : columns) {
              values.add(Arrays.copyOfRange(column.bytes, column.starts[row], column.ends[row]));
            }
            try {
              sink.accept(values);
            } catch (IllegalArgumentException e) {
              throw batch.part.fail(batch.lines[row], String.valueOf(e.getMessage()));
            }
          }
        };
    return read(new ReadRequest(new WantedColumns(names, false), List.of(), () -> rows), 1);
  }

  /**
   * Makes a {@linkplain ReadOptions#live(java.time.Duration) live} read return soon, with the whole
   * records that have come so far. Any thread may call this.
   */
  public void stop() {
    diagnostics.stopped = true;
    scans.forEach(FileScan::stopEarly);
  }

  /** Returns what has been read so far. Any thread may ask. */
  public Summary summary() {
    diagnostics.nullMarkers.notes().forEach(diagnostics.totals::note);
    return diagnostics.totals.summary(missing.getAsLong());
  }

  /** Returns whether a file has taken a condition to be on a column derived from its time. */
  public boolean isOnTime(Condition condition) {
    return diagnostics.onTime.contains(condition);
  }

  /** Returns the size of all the files as stored, or -1 if one is a stream. */
  public long size() {
    long size = 0;
    for (Source source : sources) {
      if (!source.canReopen()) {
        return -1;
      }
      size += source.size();
    }
    return size;
  }

  /** Returns how much of {@link #size} has been read. Any thread may ask. */
  public long progress() {
    return diagnostics.progress.get();
  }

  private int threads() {
    if (options.live() != null) {
      // A pipe may never end, so each needs a thread of its own. One more thread reads any files.
      long pipes = sources.stream().filter(source -> !source.canReopen()).count();
      return pipes == 0 ? options.threads() : (int) Math.min(pipes + 1, sources.size());
    }
    long size = size();
    // A second thread would cost more than it saves.
    return size >= 0 && size < Limits.BLOCK_BYTES / 8 ? 1 : options.threads();
  }

  private Summary read(ReadRequest request) {
    return read(request, threads());
  }

  private Summary read(ReadRequest request, int threads) {
    PartialRead read = scan(request, threads);
    return diagnostics.stopped ? read.summary() : read.judge();
  }

  private PartialRead scan(ReadRequest request, int threads) {
    if (!request.wanted().needsFields() && options.format() == null && options.header()) {
      List<Source> files = new ArrayList<>(sources);
      files.addAll(comparedWith);
      diagnostics.headers = SharedHeaders.of(files, options);
    }
    List<FileScan> all = new ArrayList<>();
    for (Source source : sources) {
      all.add(new FileScan(source, request, options, diagnostics));
    }
    run(all, request, diagnostics, threads);
    if (!diagnostics.stopped && diagnostics.unmet.any()) {
      searchSkipped(threads);
    }
    return new PartialRead(diagnostics, options, request.id(), missing.getAsLong());
  }

  private void run(List<FileScan> all, ReadRequest request, ReadDiagnostics found, int threads) {
    scans = all;
    if (diagnostics.stopped) {
      stop();
    }
    ScanQueue queue = new ScanQueue(all, found);
    Threads.run(threads, () -> queue.work(newSink(request)), queue::stop);
  }

  /** Of two threads that link a lambda at once, one cannot take it from the class archive. */
  private synchronized ReadRequest.Sink newSink(ReadRequest request) {
    return request.sinks().get();
  }

  /**
   * Before the user is told that no record has a value, and which are nearest, looks for it in the
   * parts that were skipped. This reads only the columns that the conditions need.
   */
  private void searchSkipped(int threads) {
    var found = new ReadDiagnostics(options, diagnostics.unmet);
    List<FileScan> rest = new ArrayList<>();
    ReadRequest.Sink untilSeen =
        (batch, columns) -> {
          if (!found.unmet.any()) {
            rest.forEach(FileScan::stop);
          }
        };
    var request = new ReadRequest(new WantedColumns(List.of(), false), List.of(), () -> untilSeen);
    for (FileScan scan : scans) {
      FileScan skipped = scan.ofSkipped(request, found);
      if (skipped != null) {
        rest.add(skipped);
      }
    }
    if (!rest.isEmpty()) {
      run(rest, request, found, threads);
    }
  }
}
