package distinctly.input.parquet;

import static org.apache.parquet.format.ConvertedType.DATE;
import static org.apache.parquet.format.ConvertedType.INT_64;
import static org.apache.parquet.format.ConvertedType.TIMESTAMP_MILLIS;
import static org.apache.parquet.format.ConvertedType.UINT_64;
import static org.apache.parquet.format.ConvertedType.UTF8;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.grammar.Condition;
import distinctly.input.Input;
import distinctly.input.Reading;
import distinctly.input.options.ReadOptions;
import distinctly.input.result.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetSkippingTest {
  private static final int ROWS = 120;
  private static final List<String> OPERATORS = List.of("=", "=", "!=", "<", "<=", ">", ">=");
  private static final List<String> TEXTS =
      List.of(
          ("|-3|007|1.2E1|12|12.0|12.5|120|2|2025-12-31|20251231|2026-01-01 10:00|2026-01-01T09:00"
                  + "|2026-01-01|2026-01-02|2026-1|NA|a|ab|b|z|é|éa")
              .split("\\|", -1));

  @TempDir Path folder;

  private final Random random = new Random(1);

  private <T> List<T> column(IntFunction<T> value) {
    boolean nulls = random.nextBoolean();
    return IntStream.range(0, ROWS)
        .mapToObj(row -> nulls && (random.nextInt(9) == 0 || row < 4) ? null : value.apply(row))
        .toList();
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static ReadOptions options(String time, String zone, String... where) {
    ReadOptions options = Reading.lenient().time(time).zone(ZoneId.of(zone));
    Condition.parseAll(List.of(where)).forEach(options::where);
    return options;
  }

  /** Returns all that the user is told, or the error. */
  private static Object outcome(Path file, ReadOptions options) {
    try {
      Input input = Reading.of(file, options);
      List<List<String>> rows = new ArrayList<>();
      Summary summary = input.rows(List.of("id"), row -> rows.add(List.of(new String(row.get(0)))));
      return List.of(rows, summary);
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  /** In St John's the clocks went back over midnight. Troll's go back by two hours. */
  @ParameterizedTest
  @CsvSource({
    "UTC, 2025-12-31T20:00:00Z, 20000000",
    "UTC, 2026-03-01T10:00:00Z, 300",
    "Asia/Kathmandu, 2026-01-30T00:00:00Z, 2000000",
    "America/St_Johns, 2006-10-29T02:00:00Z, 45000",
    "Antarctica/Troll, 2025-10-25T22:30:00Z, 150000"
  })
  void statisticsChangeNothingThatTheUserSees(String zone, Instant start, long step)
      throws IOException {
    for (int round = 0; round < 4; round++) {
      IntFunction<Long> millis = row -> start.toEpochMilli() + step * (row + random.nextInt(3));
      ParquetFile file =
          new ParquetFile(3 + 2 * round, 4)
              .with("id", INT64, INT_64, IntStream.range(0, ROWS).mapToObj(i -> (long) i).toList())
              .with("time", INT64, TIMESTAMP_MILLIS, column(millis))
              .with("epoch", INT64, INT_64, column(row -> millis.apply(row) / 1000))
              .with("date", INT32, DATE, column(row -> 20_440 + row / 5))
              .with("n", INT64, INT_64, column(row -> row / 3 - 20L))
              .with("big", INT64, UINT_64, column(row -> row - 60L))
              .with("text", BYTE_ARRAY, UTF8, column(row -> TEXTS.get((row / 5 + row % 2) % 23)));
      Path with = file.write(folder.resolve("with"), footer -> {});
      Path without =
          file.write(folder.resolve("without"), ParquetFile.eachChunk(c -> c.unsetStatistics()));
      for (int i = 0; i < 150; i++) {
        String time = any(List.of("time", "time", "epoch", "date"));
        String name = any(List.of("time,date,n,big,text,text,hour,day,week,month,year".split(",")));
        List<List<String>> values = Reading.rows(Reading.of(without, options(time, zone)), name);
        String[] where = new String[1 + random.nextInt(2)];
        Arrays.setAll(where, n -> name + any(OPERATORS) + near(any(values).get(0)));
        if (Arrays.stream(where).noneMatch(condition -> condition.matches(".*[<>]=?"))) {
          ReadOptions options = options(time, zone, where);
          Object expected = outcome(without, options);
          if (where.length == 1 || expected instanceof List<?> all && !isIncomparable(all)) {
            assertThat(outcome(with, options)).as(time + List.of(where)).isEqualTo(expected);
          }
        }
      }
    }
  }

  /** One condition need not remark on the records that another leaves out. */
  private static boolean isIncomparable(List<?> outcome) {
    return outcome.get(1).toString().contains("some values of");
  }

  private String near(String value) {
    return switch (random.nextInt(8)) {
      case 0 -> any(TEXTS);
      case 1 -> value.substring(0, random.nextInt(value.length() + 1));
      case 2 -> value + ".0";
      case 3 -> value.replace('T', ' ');
      default -> value;
    };
  }

  /** Three days, a row group each, of which only the second can be read. */
  private Path threeDays(String name, Consumer<FileMetaData> change) throws IOException {
    List<Long> seconds = IntStream.range(0, 6).mapToObj(i -> 1767247200L + 43_200 * i).toList();
    return new ParquetFile(2, 2)
        .with("id", INT64, INT_64, List.of(0L, 1L, 2L, 3L, 4L, 5L))
        .with("time", INT64, TIMESTAMP_MILLIS, seconds.stream().map(s -> 1000 * s).toList())
        .with("epoch", INT64, INT_64, seconds)
        .with("n", INT64, INT_64, List.of(-5L, 8L, 9L, 10L, 11L, 200L))
        .with("text", BYTE_ARRAY, UTF8, Arrays.asList(null, null, "c", "d", "e", "é"))
        .write(
            folder.resolve(name),
            change.andThen(
                footer -> {
                  spoil(footer.row_groups.get(0).columns.get(0).meta_data);
                  spoil(footer.row_groups.get(2).columns.get(0).meta_data);
                }));
  }

  private static void spoil(ColumnMetaData chunk) {
    chunk.setCodec(CompressionCodec.LZO);
  }

  @ParameterizedTest
  @CsvSource({
    "time, day=2026-01-02",
    "epoch, day=2026-01-02",
    "time, hour>=2026-01-02T00 hour<2026-01-03",
    "time, time>=2026-01-02 time<2026-01-03",
    "time, n>8.5 n<=10",
    "time, n=9.0 n=1.0E1",
    "time, text<e",
    "time, text=c text=d"
  })
  void groupsThatCannotMatchAreCountedButNotRead(String time, String where) throws IOException {
    Path file = threeDays("data", footer -> {});
    Input input = Reading.of(file, options(time, "Europe/Paris", where.split(" ")));
    assertThat(Reading.rows(input, "id")).containsExactly(List.of("2"), List.of("3"));
    assertThat(input.summary()).isEqualTo(new Summary(6, 4, 0, 0, List.of()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"site=b", "site!=a", "site>a", "site~^b", "lower(text)!=x site=b"})
  void soAreTheFilesOfOtherFolders(String where) throws IOException {
    threeDays("site=a/data", footer -> {});
    new ParquetFile(1, 1)
        .with("id", INT64, INT_64, List.of(7L))
        .with("text", BYTE_ARRAY, UTF8, List.of("t"))
        .write(folder.resolve("site=b/data"), footer -> {});
    Input input = Reading.of(folder, options(null, "UTC", where.split(" ")));
    assertThat(Reading.rows(input, "id")).containsExactly(List.of("7"));
    assertThat(input.summary().unwanted()).isEqualTo(6);
  }

  @Test
  void aValueIsOnlyCalledAbsentIfNoSkippedGroupHasIt() throws IOException {
    Path file = threeDays("data", footer -> {});
    assertThat(outcome(file, options("time", "UTC", "n=9", "text=e")).toString())
        .contains("no record meets every --where")
        .doesNotContain("has the value");
    assertThat(outcome(file, options("time", "UTC", "text=D")).toString())
        .contains("no record has the value 'D' in text; the nearest values are 'd', 'c', 'e'");
  }

  @Test
  void oldStatisticsServeOnlyForSignedNumbers() throws IOException {
    Path old =
        threeDays(
            "old",
            ParquetFile.eachChunk(
                chunk -> {
                  var said = chunk.statistics;
                  said.setMin(said.getMin_value()).setMax(said.getMax_value()).unsetMin_value();
                  said.unsetMax_value();
                }));
    assertThat(Reading.rows(Reading.of(old, options(null, "UTC", "n=9")), "id")).hasSize(1);
    for (Path file : List.of(old, threeDays("unordered", FileMetaData::unsetColumn_orders))) {
      assertThatThrownBy(() -> outcome(file, options(null, "UTC", "text=c")))
          .hasMessageContaining("LZO");
    }
  }

  @Test
  void asTextAFractionComesBeforeItsWholeSecond() throws IOException {
    Path file =
        new ParquetFile(3, 3)
            .with("time", INT64, TIMESTAMP_MILLIS, List.of(0L, 500L, 1000L))
            .write(folder.resolve("a"), footer -> {});
    ReadOptions options = options(null, "UTC", "time=1970-01-01T00:00:00.500Z");
    assertThat(Reading.rows(Reading.of(file, options), "time")).hasSize(1);
  }

  @Test
  void aGroupMayHaveNullsUnlessItSaysOtherwise() throws IOException {
    Path file =
        new ParquetFile(2, 2)
            .with("id", INT64, INT_64, List.of(1L, 2L))
            .with("n", INT64, INT_64, Arrays.asList(5L, null))
            .write(folder.resolve("a"), ParquetFile.eachChunk(c -> c.statistics.unsetNull_count()));
    assertThat(Reading.rows(Reading.of(file, options(null, "UTC", "n!=5")), "id"))
        .containsExactly(List.of("2"));
  }
}
