package distinctly.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The rows of a partial aggregation, as Spark lays them out: the keys, then each buffer. */
final class GroupSketches extends PartialSketches<InternalRow> {
  private final Expression[] keys;
  private final List<IdAggregate> functions;
  private final IdReader[] ids;
  private final SQLMetric outputRows;
  private final GenericInternalRow key;
  private final UnsafeProjection keyBytes;
  private final UnsafeProjection outputBytes;

  /** Takes keys and functions that are bound to the rows. */
  GroupSketches(
      Iterator<InternalRow> rows,
      List<Expression> keys,
      List<IdAggregate> functions,
      SQLMetric outputRows) {
    super(
        rows, functions.stream().map(IdAggregate::recipe).toList(), SketchTable.defaultAllowance());
    this.keys = keys.toArray(Expression[]::new);
    this.functions = functions;
    this.ids = functions.stream().map(IdAggregate::newReader).toArray(IdReader[]::new);
    this.outputRows = outputRows;
    this.key = new GenericInternalRow(keys.size());
    List<DataType> keyTypes = keys.stream().map(Expression::dataType).toList();
    List<DataType> bufferTypes = Collections.nCopies(functions.size(), DataTypes.BinaryType);
    this.keyBytes = UnsafeProjection.create(keyTypes.toArray(DataType[]::new));
    this.outputBytes =
        UnsafeProjection.create(
            Stream.concat(keyTypes.stream(), bufferTypes.stream()).toArray(DataType[]::new));
  }

  @Override
  void add(InternalRow row, SketchTable table) {
    for (int i = 0; i < keys.length; i++) {
      key.update(i, keys[i].eval(row));
    }
    table.select(keyBytes.apply(key));
    for (int i = 0; i < ids.length; i++) {
      if (ids[i].read(row)) {
        table.add(i, ids[i].hash());
      }
    }
  }

  @Override
  InternalRow output(SketchTable table, int group) {
    var buffers = new GenericInternalRow(ids.length);
    for (int i = 0; i < ids.length; i++) {
      buffers.update(i, functions.get(i).serialize(table.tally(group, i)));
    }
    outputRows.add(1);
    return outputBytes.apply(new JoinedRow(table.key(group, keys.length), buffers));
  }
}
