package distinctly.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class DayReaderTest {
  private static LocalDate dayInChicago(DataType type, Object value, String format) {
    return new DayReader(new BoundReference(0, type, true), ZoneId.of("America/Chicago"), format)
        .read(new GenericInternalRow(new Object[] {value}));
  }

  @Test
  void typedTimesNeedNoFormat() {
    long micros = 1_706_680_799_000_000L; // 2024-01-31T05:59:59Z

    assertThat(dayInChicago(DataTypes.TimestampType, micros, null)).isEqualTo("2024-01-30");
    assertThat(dayInChicago(DataTypes.TimestampNTZType, micros, null)).isEqualTo("2024-01-31");
    assertThat(dayInChicago(DataTypes.DateType, 19_753, null)).isEqualTo("2024-01-31");
    assertThat(dayInChicago(DataTypes.LongType, micros, null)).isEqualTo("2024-01-30");
    assertThat(dayInChicago(DataTypes.DoubleType, 1706680799.5, null)).isEqualTo("2024-01-30");
    assertThat(dayInChicago(DataTypes.DoubleType, 1e-4, "epoch-seconds")).isEqualTo("1969-12-31");
    assertThat(dayInChicago(DataTypes.StringType, UTF8String.fromString(" "), null)).isNull();
    assertThat(dayInChicago(DataTypes.DateType, null, null)).isNull();
  }
}
