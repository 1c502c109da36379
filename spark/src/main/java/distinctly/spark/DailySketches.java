package distinctly.spark;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import distinctly.core.Sketch;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One partition of events as partial sketches, by day and key. Spark's own aggregation would copy
 * each event once per key and sort the copies; this hashes it once and sorts nothing. When the
 * sketches fill their allowance they are handed on, and a group may then come again.
 */
final class DailySketches implements Iterator<Row> {
  static final StructType SCHEMA =
      new StructType()
          .add("epoch_day", DataTypes.IntegerType, false)
          .add("key", DataTypes.StringType, false)
          .add("sketch", DataTypes.BinaryType, false);

  private static final int ENTRY_BYTES = 120;
  private static final int VALUE_BYTES = 48;

  private record Group(LocalDate day, int key, List<@Nullable String> values) {}

  private final RollupPlan plan;
  private final Iterator<InternalRow> events;
  private final IdReader id;
  private final DayReader time;
  private final ValueText[][] keys;
  private Iterator<Map.Entry<Group, Sketch>> ready = Collections.emptyIterator();

  /** Reads rows of the plan's columns. Throws {@link IllegalArgumentException} for a bad type. */
  DailySketches(RollupPlan plan, StructType schema, Iterator<InternalRow> events) {
    this.plan = plan;
    this.events = events;
    List<Expression> parts = plan.id().stream().<Expression>map(c -> bind(c, schema)).toList();
    this.id = new IdReader(parts, plan.recipe().newSketch().hasher());
    this.time = new DayReader(bind(plan.time(), schema), plan.zone(), plan.timeFormat());
    this.keys =
        plan.keys().stream()
            .map(key -> key.stream().map(c -> new ValueText(bind(c, schema))))
            .map(key -> key.toArray(ValueText[]::new))
            .toArray(ValueText[][]::new);
  }

  private BoundReference bind(String column, StructType schema) {
    int ordinal = plan.columns().indexOf(column);
    return new BoundReference(ordinal, schema.fields()[ordinal].dataType(), true);
  }

  @Override
  public boolean hasNext() {
    if (!ready.hasNext()) {
      ready = Collections.emptyIterator(); // frees the last batch while the next one grows
      ready = nextBatch().entrySet().iterator();
    }
    return ready.hasNext();
  }

  @Override
  public Row next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Map.Entry<Group, Sketch> entry = ready.next();
    Group group = entry.getKey();
    ObjectNode key = JsonNodeFactory.instance.objectNode();
    List<String> names = plan.keys().get(group.key());
    IntStream.range(0, names.size()).forEach(i -> key.put(names.get(i), group.values().get(i)));
    int day = Math.toIntExact(group.day().toEpochDay());
    return RowFactory.create(day, key.toString(), entry.getValue().toRawBytes());
  }

  private Map<Group, Sketch> nextBatch() {
    Map<Group, Sketch> batch = new HashMap<>();
    long bytes = 0;
    while (bytes < plan.bytesPerTask() && events.hasNext()) {
      InternalRow event = events.next();
      plan.records().add(1);
      LocalDate day = dayOf(event);
      if (day == null || !id.read(event)) {
        plan.skipped().add(1);
        continue;
      }
      for (int key = 0; key < keys.length; key++) {
        bytes += add(batch, new Group(day, key, values(keys[key], event)));
      }
    }
    return batch;
  }

  /** Adds the current id to a group, and returns about how much more heap the batch takes. */
  private long add(Map<Group, Sketch> batch, Group group) {
    Sketch sketch = batch.get(group);
    long growth;
    if (sketch == null) {
      sketch = plan.recipe().newSketch();
      batch.put(group, sketch);
      growth = ENTRY_BYTES;
      for (String value : group.values()) {
        growth += value == null ? 0 : VALUE_BYTES + value.length();
      }
    } else {
      growth = -sketch.sizeInBytes();
    }
    sketch.addHash(id.hash());
    return growth + sketch.sizeInBytes();
  }

  private @Nullable LocalDate dayOf(InternalRow event) {
    try {
      return time.read(event);
    } catch (DateTimeException e) {
      if (plan.skipMalformed()) {
        return null;
      }
      throw new DateTimeException(
          "column '%s': %s, or pass --skip-malformed".formatted(plan.time(), e.getMessage()));
    }
  }

  private static List<@Nullable String> values(ValueText[] columns, InternalRow event) {
    @Nullable String[] values = new String[columns.length];
    for (int i = 0; i < columns.length; i++) {
      values[i] = columns[i].read(event) ? columns[i].text() : null;
    }
    return Arrays.asList(values);
  }
}
