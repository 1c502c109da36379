package distinctly.input;

import java.io.InputStream;
import java.nio.file.Path;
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
  private final Findings findings;
  private volatile boolean matched;
  private volatile LongSupplier missing = () -> 0;

  /**
   * Checks that the files exist.
   *
   * @param paths files and folders of files; none, or {@code -}, is {@code standardInput}
   */
  public Input(List<Path> paths, InputStream standardInput, ReadOptions options) {
    this.sources = Source.list(paths, standardInput);
    this.options = options;
    this.findings = new Findings(options);
  }

  /** Adds the id of every record to its groups. */
  public Summary group(Grouper grouper) {
    missing = grouper::missing;
    return read(grouper.query(threads()));
  }

  /** Adds the values of every column to its sketch. */
  public Summary columns(ColumnCounter counter) {
    return read(counter.query());
  }

  /**
   * Passes each record's values in the named columns to {@code sink}, in the files' order. A
   * missing value is an empty array. If the sink throws {@link IllegalArgumentException}, reading
   * stops with that message and the record's place.
   */
  public Summary rows(List<String> names, Consumer<List<byte[]>> sink) {
    Query.Sink rows =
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
    return read(new Query(new Selection(names, false), () -> rows), 1);
  }

  /** Returns what has been read so far. Any thread may ask. */
  public Summary summary() {
    return findings.tally.summary(missing.getAsLong());
  }

  /** Returns the size of all the files as stored, or -1 if one is a stream. */
  public long size() {
    long size = 0;
    for (Source source : sources) {
      if (!source.isFile()) {
        return -1;
      }
      size += source.size;
    }
    return size;
  }

  /** Returns how much of {@link #size} has been read. Any thread may ask. */
  public long progress() {
    long progress = 0;
    for (Source source : sources) {
      progress += source.progress();
    }
    return progress;
  }

  private int threads() {
    long size = size();
    // A second thread would only wait, on a live stream, or cost more than it saves.
    return options.live || (size >= 0 && size < Blocks.SIZE / 8) ? 1 : options.threads;
  }

  private Summary read(Query query) {
    return read(query, threads());
  }

  private Summary read(Query query, int threads) {
    List<FileScan> scans = new ArrayList<>();
    for (Source source : sources) {
      scans.add(new FileScan(source, query.selection(), options, findings));
    }
    ScanQueue queue = new ScanQueue(scans);
    Threads.run(threads, () -> queue.work(watched(query.sinks().get())), queue::stop);
    findings.check();
    if (!options.where.isEmpty() && !matched) {
      findings.tally.note(
          "no record meets every --where; count --by shows the values that a column has");
    }
    return summary();
  }

  /** Notices whether any record gets past the conditions. */
  private Query.Sink watched(Query.Sink sink) {
    if (options.where.isEmpty()) {
      return sink;
    }
    return (batch, columns) -> {
      if (!matched && batch.chosen > 0) {
        matched = true;
      }
      sink.accept(batch, columns);
    };
  }
}
