package distinctly.input;

import distinctly.input.bytes.Values;
import distinctly.input.diagnostics.PartSequencer;
import distinctly.input.record.CopiedColumn;
import distinctly.input.record.FilePart;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.RowBatch;
import distinctly.input.refine.RowRefiner;
import distinctly.input.result.InputException;
import distinctly.input.source.Records;
import distinctly.input.time.TimeParser;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** The reading of {@link Records}, which are copied into batches and refined like any file's. */
final class RecordScan implements Records.ValueSink {
  /** Numbers that were stored as floats or doubles. */
  private static final class FloatingColumn extends CopiedColumn {
    private final int width;

    FloatingColumn(String name, int capacity, int width) {
      super(name, capacity);
      this.width = width;
    }

    @Override
    public boolean isText() {
      return false;
    }

    @Override
    public boolean isFloating() {
      return true;
    }

    @Override
    public boolean isRounded(int row) {
      return starts[row] < ends[row] && Values.skipsIntegers(Double.parseDouble(text(row)), width);
    }
  }

  private final Records records;
  private final RowRefiner refiner;
  private final RowBatch batch;
  private final CopiedColumn[] columns;
  private int row;
  private int column;

  RecordScan(Records records, RowRefiner refiner) {
    this.records = records;
    this.refiner = refiner;
    List<String> names = refiner.stored().names();
    batch = new RowBatch(names.size());
    columns = new CopiedColumn[names.size()];
    for (int i = 0; i < columns.length; i++) {
      int width = records.floatingWidth(i);
      columns[i] =
          width == 0
              ? new CopiedColumn(names.get(i), batch.capacity)
              : new FloatingColumn(names.get(i), batch.capacity, width);
    }
    Collections.addAll(batch.columns, columns);
    Arrays.setAll(batch.lines, i -> i + 1);
  }

  void run(ReadRequest.Sink sink, PartSequencer parts) {
    Consumer<RowBatch> batches = refiner.refine(sink, TimeParser.Context.UNKNOWN);
    for (long index = 0; index == 0 || row == batch.capacity; index++) {
      if (Thread.currentThread().isInterrupted()) {
        throw InputException.unreadable("the records", new InterruptedIOException());
      }
      fill();
      batch.part = new FilePart(index);
      batch.part.lines = row;
      batch.begin(row);
      try {
        batches.accept(batch);
      } catch (FilePart.Abandoned e) {
        // The batch's part holds the fault, and posting it below throws that with its place.
      }
      parts.post(batch.part);
    }
  }

  private void fill() {
    for (CopiedColumn each : columns) {
      each.reset();
    }
    for (row = 0; row < batch.capacity && records.next(this); row++) {
      column = 0;
    }
  }

  @Override
  public void append(byte[] text, int offset, int length) {
    columns[column++].append(row, text, offset, length);
  }
}
