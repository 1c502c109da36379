package distinctly.input.parquet;

import static org.apache.parquet.format.ConvertedType.INT_32;
import static org.apache.parquet.format.ConvertedType.INT_64;
import static org.apache.parquet.format.ConvertedType.TIMESTAMP_MILLIS;
import static org.apache.parquet.format.ConvertedType.UINT_64;
import static org.apache.parquet.format.ConvertedType.UTF8;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.core.Sketch;
import distinctly.grammar.Condition;
import distinctly.input.Input;
import distinctly.input.Reading;
import distinctly.input.bytes.Words;
import distinctly.input.options.ReadOptions;
import distinctly.input.result.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The paths that take many values at once, against what the JDK makes of each. */
class ParquetBulkTest {
  @TempDir Path folder;

  private final Random random = new Random(2);

  private static <T> List<T> column(int rows, IntFunction<T> value) {
    return IntStream.range(0, rows).mapToObj(value).toList();
  }

  private long anyNumber() {
    long power = (long) Math.pow(10, random.nextInt(19)) - random.nextInt(2);
    return switch (random.nextInt(20)) {
      case 0 -> Long.MIN_VALUE;
      case 1 -> Long.MAX_VALUE;
      case 2, 3 -> power;
      case 4, 5 -> -power;
      default -> random.nextLong() >> random.nextInt(64);
    };
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.001, 0.5, 1})
  void numbersHaveTheirTextAndItsHash(double nulls) throws IOException {
    List<Long> longs = column(9000, row -> random.nextDouble() < nulls ? null : anyNumber());
    List<Integer> ints =
        longs.stream().map(n -> n == null ? null : (Integer) n.intValue()).toList();
    List<String> texts =
        longs.stream().map(n -> n == null ? null : Long.toUnsignedString(n)).toList();
    Path file =
        new ParquetFile(5000, 1500)
            .with("long", INT64, INT_64, longs)
            .with("int", INT32, INT_32, ints)
            .with("unsigned", INT64, UINT_64, longs)
            .with("text", BYTE_ARRAY, UTF8, texts)
            .with("third", INT32, INT_32, column(9000, row -> row % 3))
            .write(folder.resolve("data"), footer -> {});
    List<List<?>> expected = List.of(longs, ints, texts, texts);
    List<String> names = List.of("long", "int", "unsigned", "text");
    for (int i = 0; i < names.size(); i++) {
      List<String> values = expected.get(i).stream().map(v -> Objects.toString(v, "")).toList();
      assertThat(Reading.rows(Reading.of(file, new ReadOptions()), names.get(i)))
          .isEqualTo(values.stream().map(List::of).toList());
      for (int step : new int[] {1, 3}) {
        Sketch sketch = Sketch.create();
        for (int row = 0; row < values.size(); row += step) {
          if (!values.get(row).isEmpty()) {
            sketch.add(values.get(row));
          }
        }
        var options = new ReadOptions().where(Condition.parse("third<" + 3 / step));
        assertThat(Reading.sketch(Reading.of(file, options), names.get(i))).isEqualTo(sketch);
      }
    }
  }

  @Test
  void aFoldersValueThatIsNoIdStillMeetsAConditionInEveryBatch() throws IOException {
    new ParquetFile(3000, 3000)
        .with("n", INT32, INT_32, column(3000, row -> row))
        .write(folder.resolve("site=NA/data"), footer -> {});
    var options = new ReadOptions().where(Condition.parse("site=NA")).nullText("NA");
    Input input = Reading.of(folder, options);
    Reading.sketch(input, "site", "n");
    assertThat(input.summary().unwanted()).isZero();
  }

  @Test
  void aUuidHasItsText() {
    byte[] bytes = new byte[16 + Words.SLACK];
    byte[] text = new byte[UuidText.LENGTH];
    for (int i = 0; i < 1000; i++) {
      random.nextBytes(bytes);
      UuidText.write(bytes, 1, text, 0);
      ByteBuffer words = ByteBuffer.wrap(bytes, 1, 16);
      assertThat(new String(text, StandardCharsets.US_ASCII))
          .isEqualTo(new UUID(words.getLong(), words.getLong()).toString());
    }
  }

  /** In St John's the clocks went back from 00:01 to 23:01. */
  @ParameterizedTest
  @CsvSource({"day, 10, 4000", "day, 10, 400000", "hour, 13, 4000", "hour, 13, 30000"})
  void timesThatShareAPeriodOrNotHaveTheirOwn(String period, int length, int step)
      throws IOException {
    ZoneId zone = ZoneId.of("America/St_Johns");
    long change = Instant.parse("2006-10-29T02:31:00Z").toEpochMilli();
    for (int rowsPerPage : new int[] {10, 333, 1000}) {
      List<Long> times =
          column(6000, row -> row == 77 ? null : change + (row - 3005L + row % 3) * step);
      Path file =
          new ParquetFile(6000, rowsPerPage)
              .with("time", INT64, TIMESTAMP_MILLIS, times)
              .write(folder.resolve("data"), footer -> {});
      List<List<String>> expected = new ArrayList<>();
      for (Long time : times) {
        String local = time == null ? "" : Instant.ofEpochMilli(time).atZone(zone).toString();
        expected.add(List.of(local.substring(0, Math.min(local.length(), length))));
      }
      assertThat(Reading.rows(Reading.of(file, new ReadOptions().time("time").zone(zone)), period))
          .isEqualTo(expected);
    }
  }

  @Test
  void aLargeGroupIsReadInSlicesThatLoseNoRow() throws IOException {
    int rows = 3 << 19;
    Path file =
        new ParquetFile(rows, 70_001)
            .with("id", INT32, INT_32, column(rows, row -> row % 7 == 0 ? null : row))
            .with("odd", BYTE_ARRAY, UTF8, column(rows, row -> row == rows - 9 ? "1.23E+18" : null))
            .write(folder.resolve("data"), footer -> {});
    assertThat(ParquetSlice.perGroup(rows, 1)).isEqualTo(3);
    int[] next = {0};
    Reading.of(file, new ReadOptions())
        .rows(
            List.of("id"),
            row -> {
              String id = new String(row.get(0), StandardCharsets.US_ASCII);
              if (!id.equals(next[0] % 7 == 0 ? "" : "" + next[0])) {
                throw new AssertionError(id + " in row " + next[0]);
              }
              next[0]++;
            });
    assertThat(next[0]).isEqualTo(rows);

    Input input = Reading.of(file, Reading.lenient().threads(3));
    Reading.sketch(input, "odd");
    assertThat(input.summary().records()).isEqualTo(rows);
    assertThat(input.summary().notes().toString()).contains("row " + (rows - 8) + ": the id");
  }

  @Test
  void anyDamageToAFooterIsExplainedOrHarmless() throws IOException {
    Path file =
        new ParquetFile(2, 2)
            .with("time", INT64, TIMESTAMP_MILLIS, List.of(1L, 2L, 90_000_000L))
            .with("id", BYTE_ARRAY, UTF8, List.of("a", "b", "c"))
            .write(folder.resolve("data"), footer -> {});
    byte[] sound = Files.readAllBytes(file);
    var options = Reading.lenient().time("time").where(Condition.parse("day=1970-01-02"));
    for (int i = 0; i < 5 * sound.length; i++) {
      byte[] damaged = sound.clone();
      damaged[i / 5] = (byte) random.nextInt();
      try {
        Reading.sketch(Reading.of(Files.write(file, damaged), options), "id");
      } catch (InputException e) {
        assertThat(e).hasMessageContaining("data");
      }
    }
  }
}
