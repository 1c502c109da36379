package distinctly.spark;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The rollup's partial sketches, by day and key. An event is hashed once for all of its keys. */
final class DailySketches extends PartialSketches<Row> {
  static final StructType SCHEMA =
      new StructType()
          .add("epoch_day", DataTypes.IntegerType, false)
          .add("key", DataTypes.StringType, false)
          .add("sketch", DataTypes.BinaryType, false);

  // A group's row holds its day, the number of its key, and that key's values.
  private static final int DAY = 0;
  private static final int KEY = 1;
  private static final int VALUES = 2;

  private final RollupPlan plan;
  private final IdReader id;
  private final DayReader time;
  private final ValueText[][] keys;
  private final int fields;
  private final UnsafeRowWriter group;

  /** Reads rows of the plan's columns. Throws {@link IllegalArgumentException} for a bad type. */
  DailySketches(RollupPlan plan, StructType schema, Iterator<InternalRow> events, long allowance) {
    super(events, List.of(plan.recipe()), allowance);
    this.plan = plan;
    List<Expression> parts = plan.id().stream().<Expression>map(c -> bind(c, schema)).toList();
    this.id = new IdReader(parts, plan.recipe().newSketch().hasher());
    this.time = new DayReader(bind(plan.time(), schema), plan.zone(), plan.timeFormat());
    this.keys =
        plan.keys().stream()
            .map(key -> key.stream().map(c -> new ValueText(bind(c, schema))))
            .map(key -> key.toArray(ValueText[]::new))
            .toArray(ValueText[][]::new);
    this.fields = VALUES + plan.keys().stream().mapToInt(List::size).max().orElse(0);
    this.group = new UnsafeRowWriter(fields);
  }

  private BoundReference bind(String column, StructType schema) {
    int ordinal = plan.columns().indexOf(column);
    return new BoundReference(ordinal, schema.fields()[ordinal].dataType(), true);
  }

  @Override
  void add(InternalRow event, SketchTable table) {
    LocalDate date;
    try {
      date = time.read(event);
    } catch (DateTimeException e) {
      plan.counts().reject(1, "column '" + plan.time() + "': " + e.getMessage());
      return;
    }
    if (date == null || !id.read(event)) {
      plan.counts().missing().add(1);
      return;
    }
    plan.counts().used().add(1);
    int day = Math.toIntExact(date.toEpochDay());
    for (int key = 0; key < keys.length; key++) {
      group.reset();
      group.write(DAY, day);
      group.write(KEY, key);
      for (int i = 0; i < fields - VALUES; i++) {
        if (i < keys[key].length && keys[key][i].read(event)) {
          keys[key][i].writeTo(group, VALUES + i);
        } else {
          group.write(VALUES + i, 0L); // an empty value: no bytes, at no offset
        }
      }
      table.select(group.getRow());
      table.add(0, id.hash());
    }
  }

  @Override
  Row output(SketchTable table, int number) {
    UnsafeRow row = table.key(number, fields);
    List<String> names = plan.keys().get(row.getInt(KEY));
    ObjectNode key = JsonNodeFactory.instance.objectNode();
    for (int i = 0; i < names.size(); i++) {
      byte[] value = row.getBinary(VALUES + i);
      key.put(names.get(i), value.length == 0 ? null : ValueText.decode(value, 0, value.length));
    }
    return RowFactory.create(
        row.getInt(DAY), key.toString(), table.tally(number, 0).sketch.toRawBytes());
  }
}
