package distinctly.input.parquet;

import distinctly.grammar.Bounds;
import distinctly.input.bytes.Words;
import distinctly.input.record.ValueRange;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Takes from a row group's statistics what can be relied on, whichever program wrote them. */
final class ParquetStatistics {
  private ParquetStatistics() {}

  /** Returns the range of a column's values in a row group, or null if that is not known. */
  static @Nullable ValueRange range(FileMetaData footer, ParquetGroup group, ParquetField field)
      throws IOException {
    ColumnChunk chunk = group.chunk(field);
    if (field.repeated()
        || chunk.isSetFile_path()
        || !chunk.isSetMeta_data()
        || !chunk.meta_data.isSetStatistics()) {
      return null;
    }
    Statistics statistics = chunk.meta_data.statistics;
    ParquetType type = ParquetType.of(field);
    var ends = new ParquetColumn(field.name(), 2, type, false);
    ends.begin(2, null);
    if (statistics.null_count == group.rows) {
      return new ValueRange(ends, Bounds.Order.TEXT, true);
    }
    Bounds.Order order = order(type, field.element());
    byte[] low = statistics.getMin_value();
    byte[] high = statistics.getMax_value();
    if (type.kind() == ParquetType.Kind.TEXT || type.kind() == ParquetType.Kind.UNSIGNED) {
      // Writers that do not declare an order took these for signed.
      order = hasTypeOrder(footer, field) ? order : null;
    } else if (low == null) {
      low = statistics.getMin();
      high = statistics.getMax();
    }
    if (order == null || low == null || high == null) {
      return null;
    } else if (order != Bounds.Order.TEXT
        && (low.length != type.width() || high.length != type.width())) {
      return null;
    }
    ends.plain.bytes = Arrays.copyOf(low, low.length + high.length + Words.SLACK);
    System.arraycopy(high, 0, ends.plain.bytes, low.length, high.length);
    ends.plain.set(0, 0, low.length);
    ends.plain.set(1, low.length, low.length + high.length);
    boolean whole = statistics.isSetNull_count() && statistics.null_count == 0;
    return new ValueRange(ends, order, field.maxLevel() > 0 && !whole);
  }

  /**
   * Returns null for floats, whose statistics leave out NaN, and for INT96 and decimals in bytes,
   * which writers have ordered in several ways.
   */
  private static Bounds.@Nullable Order order(ParquetType type, SchemaElement element) {
    boolean integer = element.type == Type.INT32 || element.type == Type.INT64;
    return switch (type.kind()) {
      case TEXT -> isStringOrBinary(element) ? Bounds.Order.TEXT : null;
      case INTEGER, UNSIGNED, DECIMAL -> integer ? Bounds.Order.NUMBERS : null;
      case DATE, INSTANT, LOCAL_TIMESTAMP -> integer ? Bounds.Order.TIMES : null;
      case BOOLEAN, FLOATING, UUID, TIME -> null;
    };
  }

  private static boolean isStringOrBinary(SchemaElement element) {
    return element.isSetLogicalType()
        ? element.logicalType.isSetSTRING() || element.logicalType.isSetENUM()
        : !element.isSetConverted_type() || element.converted_type == ConvertedType.UTF8;
  }

  private static boolean hasTypeOrder(FileMetaData footer, ParquetField field) {
    return field.chunk() < footer.getColumn_ordersSize()
        && footer.column_orders.get(field.chunk()).isSetTYPE_ORDER();
  }
}
