package distinctly.spark;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/** Turns the rows of Spark's text source into rows of named JSON values. Each task has a copy. */
final class JsonRows implements FlatMapFunction<InternalRow, InternalRow> {
  private static final long serialVersionUID = 1;
  private static final int SHOWN_BYTES = 80;

  private final ArrayList<String> names; // a type that is known to be serializable
  private final int[] folderColumns;
  private final boolean wholeFiles;
  private final boolean skipMalformed;
  private final CollectionAccumulator<String> found;
  private final boolean[] reported;
  private transient @Nullable JsonFields fields;

  /**
   * Creates a function that adds to {@code found} each name that it meets.
   *
   * @param columns the text source's: the text, then those of folders such as {@code shop=7}
   */
  JsonRows(
      List<String> names,
      List<String> columns,
      boolean wholeFiles,
      boolean skipMalformed,
      CollectionAccumulator<String> found) {
    this.names = new ArrayList<>(names);
    this.folderColumns = names.stream().mapToInt(columns::lastIndexOf).toArray();
    this.wholeFiles = wholeFiles;
    this.skipMalformed = skipMalformed;
    this.found = found;
    this.reported = new boolean[names.size()];
  }

  @Override
  public Iterator<InternalRow> call(InternalRow text) throws IOException {
    if (fields == null) {
      fields = new JsonFields(names);
    }
    byte[] bytes = text.getUTF8String(0).getBytes();
    List<InternalRow> rows = new ArrayList<>();
    try {
      for (@Nullable UTF8String[] values : fields.read(bytes, wholeFiles)) {
        rows.add(row(values, text));
      }
    } catch (JsonProcessingException e) {
      // Within a whole file, there is no telling where the next record begins.
      if (wholeFiles || !skipMalformed) {
        throw new MalformedRecordException(describe(e, bytes));
      }
      rows.add(new GenericInternalRow(names.size())); // has no id, so it is counted as skipped
    }
    return rows.iterator();
  }

  private InternalRow row(@Nullable UTF8String[] values, InternalRow text) {
    var row = new GenericInternalRow(values.length);
    for (int i = 0; i < values.length; i++) {
      UTF8String value = values[i];
      int folder = folderColumns[i];
      if (value == null && folder > 0) {
        value = text.isNullAt(folder) ? UTF8String.EMPTY_UTF8 : text.getUTF8String(folder);
      }
      if (value != null && !reported[i]) {
        reported[i] = true;
        found.add(names.get(i));
      }
      row.update(i, value);
    }
    return row;
  }

  private String describe(JsonProcessingException fault, byte[] bytes) {
    UTF8String file = InputFileBlockHolder.getInputFilePath();
    String cause = Objects.toString(fault.getOriginalMessage()).lines().findFirst().orElse("");
    if (wholeFiles) {
      var place = fault.getLocation();
      return file + (place == null ? "" : ", line " + place.getLineNr()) + ": " + cause;
    }
    return "%s: cannot read the line that begins '%s': %s. Pass --skip-malformed, or --option multiLine=true if records are not one to a line"
        .formatted(file, ValueText.decode(bytes, 0, Math.min(bytes.length, SHOWN_BYTES)), cause);
  }
}
