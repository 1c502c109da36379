package distinctly.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.datasources.CodecStreams;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Turns tables into rows of named cells. Spark hands over a row for each file or, where files are
 * split, for each line. Each task has a copy.
 */
final class CsvRows implements FlatMapFunction<InternalRow, InternalRow> {
  private static final long serialVersionUID = 1;

  private final ArrayList<String> names; // a type that is known to be serializable
  private final CsvDialect dialect;
  private final Broadcast<SerializableConfiguration> hadoop;
  private final RecordCounts counts;
  private final Folders folders = new Folders();
  private transient @Nullable UTF8String file;
  private transient @Nullable CsvHeader header;

  CsvRows(
      List<String> names,
      CsvDialect dialect,
      Broadcast<SerializableConfiguration> hadoop,
      RecordCounts counts) {
    this.names = new ArrayList<>(names);
    this.dialect = dialect;
    this.hadoop = hadoop;
    this.counts = counts;
  }

  /**
   * Returns null for an empty file.
   *
   * @throws IllegalArgumentException if the file lacks a column
   */
  @Nullable CsvHeader headerOf(String uri) {
    try (InputStream in = open(uri)) {
      List<String> first = new CsvScanner(dialect, in).next();
      return first == null ? null : new CsvHeader(uri, first, dialect.header(), names);
    } catch (IOException e) {
      throw unreadable(uri, e);
    }
  }

  private InputStream open(String uri) throws IOException {
    InputStream in =
        CodecStreams.createInputStreamWithCloseResource(
            hadoop.value().value(), new Path(URI.create(uri)));
    Charset encoding = Charset.forName(dialect.encoding());
    if (encoding.equals(UTF_8)) {
      return in;
    }
    var text = new InputStreamReader(in, encoding.newDecoder());
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }

  private MalformedRecordException unreadable(Object uri, IOException fault) {
    boolean undecodable = fault instanceof CharacterCodingException;
    return new MalformedRecordException(
        uri + ": " + (undecodable ? "it is not " + dialect.encoding() : fault.getMessage()));
  }

  @Override
  public Iterator<InternalRow> call(InternalRow text) throws IOException {
    UTF8String current = InputFileBlockHolder.getInputFilePath();
    if (!current.equals(file)) {
      file = current;
      header = headerOf(current.toString());
    }
    CsvHeader layout = header;
    if (layout == null) {
      return Collections.emptyIterator();
    } else if (!dialect.multiLine()) {
      InternalRow row = next(new CsvScanner(dialect, text.getBinary(0)), layout);
      return row == null ? Collections.emptyIterator() : List.of(row).iterator();
    }
    var scanner = new CsvScanner(dialect, open(current.toString()));
    return Stream.generate(() -> next(scanner, layout)).takeWhile(Objects::nonNull).iterator();
  }

  private @Nullable InternalRow next(CsvScanner scanner, CsvHeader layout) {
    try {
      for (List<String> cells = scanner.next(); cells != null; cells = scanner.next()) {
        if (scanner.misquoted() || cells.size() != layout.size()) {
          scanner.refuseOtherQuoting();
        }
        if (scanner.misquoted()) {
          reject(scanner, cells, "text follows a closing quote");
        } else if (!layout.fits(cells)) {
          reject(scanner, cells, "it has " + cells.size() + " cells for " + layout.size());
        } else if (!layout.isRepeatedIn(cells)) {
          return row(cells, layout);
        }
      }
      return null;
    } catch (IOException e) {
      throw unreadable(String.valueOf(file), e);
    }
  }

  private void reject(CsvScanner scanner, List<String> cells, String reason) {
    String row = ValueText.quote(String.join(String.valueOf(dialect.separator()), cells));
    // A stray quote can swallow many rows, so each line counts.
    counts.reject(scanner.lines(), file + ": cannot read the row " + row + ": " + reason);
  }

  private InternalRow row(List<String> cells, CsvHeader layout) {
    var row = new GenericInternalRow(names.size());
    for (int i = 0; i < names.size(); i++) {
      int place = layout.place(i);
      if (place == CsvHeader.IN_FOLDER) {
        row.update(i, UTF8String.fromString(folders.value(names.get(i))));
      } else if (place < cells.size()) {
        row.update(i, UTF8String.fromBytes(Numbers.inCell(cells.get(place)).getBytes(ISO_8859_1)));
      }
    }
    return row;
  }
}
