package distinctly.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DayReaderTest {
  private static LocalDate dayInChicago(DataType type, Object value, String format) {
    return new DayReader(new BoundReference(0, type, true), ZoneId.of("America/Chicago"), format)
        .read(new GenericInternalRow(new Object[] {value}));
  }

  private static LocalDate dayInChicago(String text, String format) {
    return dayInChicago(DataTypes.StringType, UTF8String.fromString(text), format);
  }

  @ParameterizedTest
  @CsvSource({
    "2024-01-31, , 2024-01-31",
    "2024/1/31 0:05, , 2024-01-31",
    "' 2024-02-29 23:59:60.5 ', , 2024-02-29",
    "2024-01-31T05:59:59.999Z, , 2024-01-30",
    "2024-01-31T06:00:00Z, , 2024-01-31",
    "2024-07-31 05:00:00 UTC, , 2024-07-31",
    "2024-01-31T11:29+05:30, , 2024-01-30",
    "2024-01-31 22:00:00-0800, , 2024-02-01",
    "2024-01-31 06:00:00+01, , 2024-01-30",
    "20240131, , 2024-01-31",
    "202401310005, , 2024-01-31",
    "20240131000501, , 2024-01-31",
    "1706680799, , 2024-01-30",
    "1706680799.9, , 2024-01-30",
    "1706680800000, , 2024-01-31",
    "1706680799999999, , 2024-01-30",
    "1706680800000000000, , 2024-01-31",
    "-1, epoch-millis, 1969-12-31",
    "20240131, epoch-seconds, 1970-08-23",
    "01/02/2024 00:30, dd/MM/yyyy HH:mm, 2024-02-01",
    "31/JAN/2024:05:00:00 +0000, dd/MMM/yyyy:HH:mm:ss Z, 2024-01-30",
    "' ', , ",
  })
  void textIsReadInTheZone(String text, String format, LocalDate day) {
    assertThat(dayInChicago(text, format)).isEqualTo(day);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "12:30",
        "2024",
        "45322",
        "01/02/2024",
        "2023-02-29",
        "20241301",
        "2024-01-31 25:00",
        "2024-01-31 10:00 IST",
        "9999999999999999999"
      })
  void nothingIsGuessed(String text) {
    assertThatThrownBy(() -> dayInChicago(text, null))
        .isInstanceOf(DateTimeException.class)
        .hasMessageContainingAll(text, "--time-format");
  }

  @Test
  void typedTimesNeedNoFormat() {
    long micros = 1_706_680_799_000_000L; // 2024-01-31T05:59:59Z

    assertThat(dayInChicago(DataTypes.TimestampType, micros, null)).isEqualTo("2024-01-30");
    assertThat(dayInChicago(DataTypes.TimestampNTZType, micros, null)).isEqualTo("2024-01-31");
    assertThat(dayInChicago(DataTypes.DateType, 19_753, null)).isEqualTo("2024-01-31");
    assertThat(dayInChicago(DataTypes.LongType, micros, null)).isEqualTo("2024-01-30");
    assertThat(dayInChicago(DataTypes.DoubleType, 1706680799.5, null)).isEqualTo("2024-01-30");
    assertThat(dayInChicago(DataTypes.DateType, null, null)).isNull();
  }
}
