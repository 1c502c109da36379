package distinctly.input.parquet;

import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.time.TimeParser;
import distinctly.input.time.ZoneCalendar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/**
 * What the bytes of a Parquet value mean, and so which text the value has.
 *
 * @param scale the digits after the point of a decimal, or of a time in seconds
 */
record ParquetType(Kind kind, int width, boolean bigEndian, int scale) {
  /** The meanings. */
  enum Kind {
    TEXT,
    INTEGER,
    UNSIGNED,
    BOOLEAN,
    FLOATING,
    DECIMAL,
    UUID,
    DATE,
    TIME,
    INSTANT,
    LOCAL_TIMESTAMP
  }

  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int MAX_SCALE = 1000;
  private static final int NANOS = 9;

  static ParquetType of(ParquetField field) {
    SchemaElement element = field.element();
    LogicalType logical = element.isSetLogicalType() ? element.logicalType : new LogicalType();
    boolean bytes = element.type == Type.BYTE_ARRAY || element.type == Type.FIXED_LEN_BYTE_ARRAY;
    ConvertedType old = element.isSetConverted_type() ? element.converted_type : ConvertedType.UTF8;
    int scale = old.name().endsWith("MILLIS") ? 3 : 6;
    Kind kind;
    if (logical.isSetDECIMAL() || old == ConvertedType.DECIMAL) {
      kind = Kind.DECIMAL;
      scale = logical.isSetDECIMAL() ? logical.getDECIMAL().scale : element.scale;
    } else if (logical.isSetFLOAT16() && field.width() == Short.BYTES) {
      kind = Kind.FLOATING;
    } else if (bytes) {
      kind = logical.isSetUUID() && field.width() == 16 ? Kind.UUID : Kind.TEXT;
    } else if (element.type == Type.INT96) {
      kind = Kind.INSTANT;
    } else if (element.type == Type.BOOLEAN) {
      kind = Kind.BOOLEAN;
    } else if (element.type == Type.FLOAT || element.type == Type.DOUBLE) {
      kind = Kind.FLOATING;
    } else if (logical.isSetTIMESTAMP()) {
      kind = logical.getTIMESTAMP().isAdjustedToUTC ? Kind.INSTANT : Kind.LOCAL_TIMESTAMP;
      scale = digits(logical.getTIMESTAMP().unit);
    } else if (logical.isSetTIME()) {
      kind = Kind.TIME;
      scale = digits(logical.getTIME().unit);
    } else {
      kind =
          switch (logical.isSetDATE() ? ConvertedType.DATE : old) {
            case DATE -> Kind.DATE;
            case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Kind.INSTANT;
            case TIME_MILLIS, TIME_MICROS -> Kind.TIME;
            case UINT_32, UINT_64 -> Kind.UNSIGNED;
            default ->
                logical.isSetINTEGER() && !logical.getINTEGER().isSigned
                    ? Kind.UNSIGNED
                    : Kind.INTEGER;
          };
    }
    if (scale < 0 || scale > MAX_SCALE) {
      throw new IllegalArgumentException("a decimal has the scale " + scale);
    }
    return new ParquetType(kind, field.width(), bytes, scale);
  }

  private static int digits(TimeUnit unit) {
    if (!unit.isSet()) {
      throw new IllegalArgumentException("a time is in a unit that this version does not know");
    }
    return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : NANOS;
  }

  /** Returns whether every value is the signed number that {@link #integer} gives. */
  boolean isInteger() {
    boolean word = !bigEndian && (width == Integer.BYTES || width == Long.BYTES);
    return kind == Kind.INTEGER || (kind == Kind.DECIMAL && scale == 0 && word);
  }

  long integer(byte[] bytes, int at) {
    return width == Integer.BYTES ? (int) Words.get(bytes, at) : Words.get(bytes, at);
  }

  /** Reads what {@link #integer} does of values that follow each other. */
  void integers(byte[] bytes, int at, long[] values, int count) {
    if (width == Long.BYTES) {
      ByteBuffer page = ByteBuffer.wrap(bytes, at, count * width).order(ByteOrder.LITTLE_ENDIAN);
      page.asLongBuffer().get(values, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        values[i] = (int) Words.get(bytes, at + Integer.BYTES * i);
      }
    }
  }

  boolean isTime() {
    return kind == Kind.DATE || kind == Kind.INSTANT || kind == Kind.LOCAL_TIMESTAMP;
  }

  /** Returns the day of a value of a type that {@link #isTime}. */
  int day(byte[] bytes, int at, TimeParser parser) {
    return switch (kind) {
      case DATE -> ZoneCalendar.checked(integer(bytes, at));
      case INSTANT -> parser.dayAt(seconds(bytes, at));
      default -> parser.localDayAt(seconds(bytes, at));
    };
  }

  private long seconds(byte[] bytes, int at) {
    if (width == 12) {
      long day = (int) Words.get(bytes, at + Long.BYTES) - (long) JULIAN_DAY_OF_1970;
      return day * ZoneCalendar.SECONDS_PER_DAY + Math.floorDiv(Words.get(bytes, at), unit());
    }
    long time = integer(bytes, at);
    // Dividing by a constant is several times as fast.
    return switch (scale) {
      case NANOS -> Math.floorDiv(time, 1_000_000_000L);
      case 6 -> Math.floorDiv(time, 1_000_000L);
      default -> Math.floorDiv(time, 1_000L);
    };
  }

  private long unit() {
    return width == 12 || scale == NANOS ? 1_000_000_000 : scale == 6 ? 1_000_000 : 1_000;
  }

  private Instant instant(byte[] bytes, int at) {
    long fraction = Math.floorMod(integer(bytes, at), unit());
    return Instant.ofEpochSecond(seconds(bytes, at), fraction * (1_000_000_000 / unit()));
  }

  byte[] text(byte[] bytes, int start, int end) {
    Object value =
        switch (kind) {
          case TEXT, INTEGER, UNSIGNED, UUID -> throw new AssertionError("written in bulk");
          case BOOLEAN -> bytes[start] != 0;
          case FLOATING -> floating(real(bytes, start));
          case DECIMAL -> decimal(bytes, start, end).stripTrailingZeros().toPlainString();
          case DATE -> LocalDate.ofEpochDay(integer(bytes, start));
          case TIME -> clock(instant(bytes, start));
          case INSTANT -> instant(bytes, start);
          case LOCAL_TIMESTAMP -> instant(bytes, start).toString().replace("Z", "");
        };
    return value.toString().getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Writes the time since midnight, which reaches 24:00:00 in PostgreSQL and more in MySQL. */
  private static String clock(Instant time) {
    Duration since = Duration.between(Instant.EPOCH, time);
    long hours = since.abs().toHours();
    String written = Instant.EPOCH.plus(since.abs().minusHours(hours)).toString();
    return (since.isNegative() ? "-" : "")
        + (hours < 10 ? "0" : "")
        + hours
        + written.substring(written.indexOf(':'), written.length() - 1);
  }

  private BigDecimal decimal(byte[] bytes, int start, int end) {
    return bigEndian
        ? new BigDecimal(new BigInteger(bytes, start, end - start), scale)
        : BigDecimal.valueOf(integer(bytes, start), scale);
  }

  /** Returns the text of a floating value, rounded down if it is below 1. */
  byte[] timeText(byte[] bytes, int at) {
    double value = real(bytes, at);
    return floating(value < 1 ? Math.floor(value) : value).getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Returns whether a floating value is so large that it stands for several whole numbers. */
  boolean skipsIntegers(byte[] bytes, int at) {
    return Values.skipsIntegers(real(bytes, at), width);
  }

  private double real(byte[] bytes, int at) {
    long bits = integer(bytes, at);
    return switch (width) {
      case Short.BYTES -> half((short) bits);
      case Float.BYTES -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  /** Decodes IEEE 754's 16 bits: a sign, five of exponent and ten of fraction. */
  private static double half(short bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -size : size;
  }

  private String floating(double value) {
    if (value == Math.rint(value) && Double.isFinite(value)) {
      return new BigDecimal(value).toPlainString();
    }
    return width <= Float.BYTES ? Float.toString((float) value) : Double.toString(value);
  }
}
