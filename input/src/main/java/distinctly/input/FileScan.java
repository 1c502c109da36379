package distinctly.input;

import distinctly.input.diagnostics.PartSequencer;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.format.FileFormat;
import distinctly.input.format.OpenFile;
import distinctly.input.format.Table;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.RowBatch;
import distinctly.input.record.WantedColumns;
import distinctly.input.refine.RowRefiner;
import distinctly.input.refine.TimeSearch;
import distinctly.input.result.InputException;
import distinctly.input.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reading of one file. The first thread to arrive opens it, and the last one closes it. */
final class FileScan {
  private record Open(
      Table table,
      RowRefiner refiner,
      PartSequencer sequencer,
      TimeSearch times,
      boolean takesFolders) {}

  private final Source source;
  private final ReadRequest request;
  private final ReadOptions options;
  private final ReadDiagnostics diagnostics;
  private volatile @Nullable Open open;
  private volatile boolean finished;
  private int readers;

  /** Whether this reads just the parts that are otherwise skipped. */
  private boolean ofSkipped;

  private volatile boolean hasSkipped;

  FileScan(Source source, ReadRequest request, ReadOptions options, ReadDiagnostics diagnostics) {
    this.source = source;
    this.request = request;
    this.options = options;
    this.diagnostics = diagnostics;
  }

  /** Returns a scan of the parts that this one has skipped, or null if it has read all. */
  @Nullable FileScan ofSkipped(ReadRequest other, ReadDiagnostics found) {
    FileScan rest = new FileScan(source, other, options, found);
    rest.ofSkipped = true;
    return hasSkipped ? rest : null;
  }

  /** Returns whether another thread would find nothing left to do here. */
  boolean isFinished() {
    return finished;
  }

  void stop() {
    finished = true;
    Open file = open;
    if (file != null) {
      file.table.stop();
    }
  }

  /** Stops reading a file, and says so. A live stream ends by itself, after what has arrived. */
  void stopEarly() {
    if (source.canReopen() && !finished) {
      stop();
      diagnostics.note(source.name(), "was not read to its end");
    }
  }

  /** Reads, beside any other threads, until nothing is left. */
  void run(ReadRequest.Sink sink) {
    try {
      Open file = join();
      if (file != null) {
        try {
          Consumer<RowBatch> batches = file.refiner.refine(sink, file.times);
          if (file.takesFolders) {
            batches = FolderColumn.filling(source.name(), file.refiner.stored().names(), batches);
          }
          file.table.scan(batches, file.sequencer::post);
        } finally {
          leave(file);
        }
      }

    } catch (IOException e) {
      throw InputException.unreadable(source.name(), e);
    } catch (UncheckedIOException e) {
      throw InputException.unreadable(source.name(), Objects.requireNonNull(e.getCause()));
    }
  }

  private synchronized @Nullable Open join() throws IOException {
    if (finished) {
      return null;
    }
    if (open == null) {
      Open opened = null;
      try {
        opened = open();
      } finally {
        open = opened;
        if (opened == null) {
          finished = true;
        } else if (finished) {
          // Another thread stopped the read while this one was still opening the file.
          opened.table.stop();
        }
      }
    }
    readers++;
    return open;
  }

  private synchronized void leave(Open file) throws IOException {
    finished = true;
    if (--readers == 0) {
      open = null;
      file.table.close();
    }
  }

  private Open open() throws IOException {
    OpenFile file = OpenFile.open(source, options, diagnostics, Formats.ALL);
    try {
      FileFormat format = Formats.choose(file, request.wanted());
      var own = new OwnColumns(file, format);
      var refiner = new RowRefiner(request, options, format.timeColumn(), own, diagnostics);
      boolean takesFolders = options.folderColumns() && format.isText();
      WantedColumns stored = refiner.stored();
      Table table =
          format.open(file, takesFolders ? FolderColumn.optionalIn(source.name(), stored) : stored);
      if (format.isText()) {
        file.noteOddText();
      }
      var times = new TimeSearch(table, refiner, options);
      if (!options.where().isEmpty()) {
        table.skip(() -> noted(refiner.skipping(times)));
      }
      return new Open(table, refiner, table.newSequencer(), times, takesFolders);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private Table.Skipping noted(Table.Skipping rule) {
    return ranges -> {
      boolean skips = rule.skips(ranges);
      if (skips) {
        hasSkipped = true;
      }
      return skips != ofSkipped;
    };
  }
}
