package distinctly.input.parquet;

import distinctly.grammar.Bounds;
import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Values;
import distinctly.input.diagnostics.PartSequencer;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.format.Table;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.FilePart;
import distinctly.input.record.Header;
import distinctly.input.record.RowBatch;
import distinctly.input.record.ValueRange;
import distinctly.input.record.WantedColumns;
import distinctly.input.result.ColumnException;
import distinctly.input.result.InputException;
import distinctly.input.source.Partitions;
import distinctly.input.source.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A Parquet file, whose row groups, or slices of large ones, the threads share out. */
final class ParquetTable implements Table {
  private final Source source;
  private final WantedColumns wanted;
  private final ReadDiagnostics diagnostics;
  private final FileChannel file;
  private final ParquetFooter footer;
  private final List<ParquetField> stored = new ArrayList<>();
  private final Map<String, String> partitions;
  private final Header header;
  private final int[] fields;
  private final List<ParquetField> selected = new ArrayList<>();
  private final int slicesPerGroup;
  private final AtomicInteger nextPart = new AtomicInteger();
  private @Nullable Skipping skipping;
  private volatile boolean stopped;

  private ParquetTable(
      Source source, WantedColumns wanted, FileChannel file, ReadDiagnostics diagnostics)
      throws IOException {
    this.diagnostics = diagnostics;
    this.source = source;
    this.wanted = wanted;
    this.file = file;
    footer = new ParquetFooter(file);
    slicesPerGroup = ParquetSlice.perGroup(footer.metadata.num_rows, footer.groupCount());
    List<String> names = new ArrayList<>();
    for (ParquetField leaf : ParquetField.leaves(footer.metadata.schema)) {
      if (!leaf.repeated()
          || (!new Header(wanted.lists()).matches(leaf.name()).isEmpty()
              && !names.contains(leaf.name()))) {
        stored.add(leaf);
        names.add(leaf.name());
      } else if (!new Header(wanted.names()).matches(leaf.name()).isEmpty()) {
        throw new ColumnException(
            source.name()
                + ": '"
                + leaf.name()
                + "' is a list or map, not one value per record\nOf a list of plain values, each("
                + leaf.name()
                + ") takes every element.");
      } else if (wanted.all()) {
        diagnostics.note(source.name(), "left out '" + leaf.name() + "', which is a list or map");
      }
    }
    if (names.size() > Limits.COLUMNS) {
      throw new InputException(source.name() + ": " + Limits.TOO_WIDE);
    }
    if (footer.isOfTable()) {
      diagnostics.note(
          source.name(),
          "is part of a Hudi or Iceberg table, and may hold rows that were deleted or replaced");
    }
    partitions =
        Partitions.of(source.file() == null ? source.name() : source.file().normalize().toString());
    for (String name : partitions.keySet()) {
      if (new Header(names).matches(name).isEmpty()) {
        names.add(name);
      }
    }
    header = new Header(names);
    if (wanted.names().contains(WantedColumns.RECORD)) {
      throw new ColumnException(
          source.name() + ": Parquet has no lines, so --id must name columns: " + header.listing());
    }
    fields = header.fields(wanted, source.name());
    for (int field : fields) {
      if (isStored(field)) {
        selected.add(stored.get(field));
      }
    }
  }

  /** Returns false for a column that the file lacks, or that has the value of a folder. */
  private boolean isStored(int field) {
    return field != Header.ABSENT && field < stored.size();
  }

  static Table open(Source source, WantedColumns wanted, ReadDiagnostics diagnostics)
      throws IOException {
    Path path = source.file();
    FileChannel file = path == null ? copyOf(source) : FileChannel.open(path);
    try {
      return new ParquetTable(source, wanted, file, diagnostics);
    } catch (InputException e) {
      file.close();
      throw e;
    } catch (IOException | RuntimeException e) {
      file.close();
      throw damaged(e);
    }
  }

  /** Pages are read out of order, so a file in an archive is unpacked to a temporary one. */
  private static FileChannel copyOf(Source source) throws IOException {
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    if (source.size() > folder.toFile().getUsableSpace() / 2) {
      throw new IOException("it is too large to be unpacked in " + folder + "; unzip it first");
    }
    FileChannel copy =
        FileChannel.open(
            Files.createTempFile(folder, "distinctly", ".parquet"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try (InputStream in = source.opener().open(0)) {
      in.transferTo(Channels.newOutputStream(copy));
      return copy;
    } catch (IOException e) {
      copy.close();
      throw e;
    }
  }

  /** The libraries that decode pages report damage with exceptions of every kind. */
  private static IOException damaged(Exception cause) {
    boolean explained = cause instanceof IOException || cause instanceof IllegalArgumentException;
    String detail =
        explained ? Values.shorten(String.valueOf(cause.getMessage())) : "a page cannot be decoded";
    return new IOException("cannot be read as Parquet: " + detail, cause);
  }

  @Override
  public PartSequencer newSequencer() {
    return new PartSequencer(source.name(), "row", 0, diagnostics.totals);
  }

  @Override
  public void skip(Supplier<Skipping> rule) {
    skipping = rule.get();
  }

  @Override
  public void scan(Consumer<RowBatch> batches, Consumer<FilePart> parts) throws IOException {
    RowBatch batch = new RowBatch(fields.length);
    Map<Integer, ParquetValues> byField = new LinkedHashMap<>();
    try {
      for (int field : fields) {
        batch.columns.add(
            byField.computeIfAbsent(field, key -> reader(key, batch.capacity)).column());
      }
    } catch (IllegalArgumentException e) {
      throw damaged(e);
    }
    List<ParquetValues> readers = new ArrayList<>(byField.values());
    // Even a file without records gives one batch, which shows its columns.
    batches.accept(batch);
    int count = source.from() == 0 ? footer.groupCount() * slicesPerGroup : 0;
    for (int index; !stopped && (index = nextPart.getAndIncrement()) < count; ) {
      batch.part = new FilePart(index);
      ParquetSlice slice = start(batch.part);
      try {
        while (slice != null && !stopped && next(slice, readers, batch)) {
          batches.accept(batch);
        }
      } catch (FilePart.Abandoned e) {
        stop();
      }
      parts.accept(batch.part);
      diagnostics.progress.addAndGet(source.size() / count);
    }
    for (ParquetValues reader : readers) {
      reader.close();
    }
  }

  /** Returns a part's rows or, if they are skipped, counts them and returns null. */
  private @Nullable ParquetSlice start(FilePart part) throws IOException {
    try {
      ParquetGroup group = footer.group((int) part.index / slicesPerGroup);
      var slice =
          new ParquetSlice(group, selected, (int) part.index % slicesPerGroup, slicesPerGroup);
      part.lines = slice.rows;
      if (skipping == null || slice.rows == 0 || !skipping.skips(i -> range(fields[i], group))) {
        return slice;
      }
      part.records = slice.rows;
      return null;
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  private boolean next(ParquetSlice slice, List<ParquetValues> readers, RowBatch batch)
      throws IOException {
    try {
      return slice.next(file, readers, batch);
    } catch (InputException e) {
      throw InputException.unreadable(source.name(), e);
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  private @Nullable ValueRange range(int field, ParquetGroup group) throws IOException {
    return isStored(field)
        ? ParquetStatistics.range(footer.metadata, group, stored.get(field))
        : new ValueRange(reader(field, 2).column(), Bounds.Order.TEXT, false);
  }

  private ParquetValues reader(int field, int capacity) {
    if (!isStored(field)) {
      String name = field == Header.ABSENT ? "" : header.names().get(field);
      return new ParquetConstant(name, partitions.getOrDefault(name, ""), capacity);
    }
    ParquetField leaf = stored.get(field);
    return leaf.repeated() ? new ParquetLists(leaf, capacity) : new ParquetReader(leaf, capacity);
  }

  @Override
  public Table reopen() throws IOException {
    return open(source, wanted, new ReadDiagnostics(new ReadOptions()));
  }

  @Override
  public void stop() {
    stopped = true;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
