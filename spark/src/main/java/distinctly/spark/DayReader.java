package distinctly.spark;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Reads a time column of any type as days in one zone. */
final class DayReader {
  private final BoundReference column;
  private final ValueText text;
  private final TimeText times;

  /** Creates a reader, or throws {@link IllegalArgumentException} for a bad type or format. */
  DayReader(BoundReference column, ZoneId zone, @Nullable String format) {
    this.column = column;
    this.text = new ValueText(column);
    this.times = new TimeText(zone, format);
  }

  /**
   * Returns a row's day, or null if it has no time.
   *
   * @throws DateTimeException if the time cannot be read
   */
  @Nullable LocalDate read(InternalRow row) {
    LocalDate day = row.isNullAt(column.ordinal()) ? null : dayOf(row);
    if (day != null && (day.getYear() < 1 || day.getYear() > 9999)) {
      throw new DateTimeException(day + " is not in the years 1 to 9999");
    }
    return day;
  }

  private @Nullable LocalDate dayOf(InternalRow row) {
    int at = column.ordinal();
    if (column.dataType() instanceof DateType) {
      return LocalDate.ofEpochDay(row.getInt(at));
    } else if (column.dataType() instanceof TimestampType) {
      return times.dayAt(Math.floorDiv(row.getLong(at), TimeUnit.SECONDS.toMicros(1)));
    } else if (column.dataType() instanceof TimestampNTZType) {
      return LocalDate.ofEpochDay(Math.floorDiv(row.getLong(at), TimeUnit.DAYS.toMicros(1)));
    }
    Object value = column.eval(row);
    if ((value instanceof Double || value instanceof Float)
        && Double.isFinite(((Number) value).doubleValue())) {
      return times.day(new BigDecimal(Math.floor(((Number) value).doubleValue())).toPlainString());
    }
    String time = text.read(row) ? text.text().strip() : "";
    return time.isEmpty() ? null : times.day(time);
  }
}
