package distinctly.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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

  private final ArrayList<String> names; // a type that is known to be serializable
  private final boolean wholeFiles;
  private final RecordCounts counts;
  private final Folders folders = new Folders();
  private final CollectionAccumulator<String> found;
  private final boolean[] reported;
  private transient @Nullable JsonFields fields;

  /** Creates a function that adds to {@code found} each name that it meets. */
  JsonRows(
      List<String> names,
      boolean wholeFiles,
      RecordCounts counts,
      CollectionAccumulator<String> found) {
    this.names = new ArrayList<>(names);
    this.wholeFiles = wholeFiles;
    this.counts = counts;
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
        rows.add(row(values));
      }
    } catch (JsonProcessingException e) {
      reject(e, bytes);
    }
    return rows.iterator();
  }

  private InternalRow row(@Nullable UTF8String[] values) {
    var row = new GenericInternalRow(values.length);
    for (int i = 0; i < values.length; i++) {
      UTF8String value = values[i];
      if (value == null) {
        value = UTF8String.fromString(folders.value(names.get(i)));
      }
      if (value != null && !reported[i]) {
        reported[i] = true;
        found.add(names.get(i));
      }
      row.update(i, value);
    }
    return row;
  }

  private void reject(JsonProcessingException fault, byte[] bytes) {
    UTF8String file = InputFileBlockHolder.getInputFilePath();
    String cause = Objects.toString(fault.getOriginalMessage()).lines().findFirst().orElse("");
    if (wholeFiles) {
      // There is no telling where the next record begins, so none can be skipped.
      var place = fault.getLocation();
      throw new MalformedRecordException(
          file + (place == null ? "" : ", line " + place.getLineNr()) + ": " + cause);
    }
    counts.reject(
        1,
        "%s: cannot read the line %s: %s. If records are not one to a line, pass --option multiLine=true"
            .formatted(file, ValueText.quote(new String(bytes, ISO_8859_1)), cause));
  }

  /** Refuses a key that no record had. For the driver, once all have been read. */
  void checkFound() {
    for (String name : names) {
      if (!found.value().contains(name)) {
        throw new IllegalArgumentException(
            "no record has the key '" + name + "'; letter case counts in JSON");
      }
    }
  }
}
