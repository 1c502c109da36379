package distinctly.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.core.Sketch;
import distinctly.input.options.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
  @TempDir Path folder;

  static byte[] fixture(String name) {
    try (InputStream in = ParquetTest.class.getResourceAsStream("parquet/" + name + ".parquet")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aCodeStandsForAnotherGroupInEachRowGroup() throws IOException {
    Input input = Reading.of(copy("ids-dictionary", "ids.parquet"), new ReadOptions().threads(1));
    var groups = Reading.groups(input, List.of("int32"), "text", "kind");
    assertThat(groups).hasSize(3001);
    for (int id = 0; id < 3000; id++) {
      Sketch one = Sketch.create();
      one.add(id);
      assertThat(groups.get(List.of("" + id, "k" + id % 3))).isEqualTo(one);
    }
  }

  private Path copy(String name, String to) throws IOException {
    Files.createDirectories(folder.resolve(to).getParent());
    return Files.write(folder.resolve(to), fixture(name));
  }

  @ParameterizedTest
  @CsvSource(
      emptyValue = "",
      textBlock =
          """
          int32,         -1,                                   0
          int64,         0,                                    4000000000
          uint32,        4294967295,                           4294967294
          uint64,        18446744073709551615,                 18446744073709551614
          flag,          true,                                 false
          single,        0,                                    1.5
          double,        0,                                    1.0000000000000002E15
          small_decimal, 0,                                    1.5
          large_decimal, 0,                                    -1.5
          uuid,          00112233-4455-6677-8899-aabbccddee00, 00112233-4455-6677-8899-aabbccddee01
          date,          2024-02-28,                           2024-02-29
          instant,       2024-02-29T23:30:00.500Z,             2024-03-01T00:30:00.500Z
          local,         2024-02-29T23:30:00,                  2024-03-01T00:30:00
          nanos,         1969-12-31T23:30:00,                  1970-01-01T00:30:00
          clock,         10:15:30,                             11:15:30
          text,          é0,                                   é1
          user.id,       '',                                   1
          nothing,       '',                                   ''
          """)
  void everyTypeHasItsText(String column, String first, String second) throws IOException {
    Path file = copy("types", "data");
    Sketch expected = Sketch.create();
    List.of(first, second).stream().filter(text -> !text.isEmpty()).forEach(expected::add);

    assertThat(Reading.rows(Reading.of(file, new ReadOptions()), column))
        .containsExactly(List.of(first), List.of(second));
    assertThat(Reading.sketch(Reading.of(file, new ReadOptions()), column)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "date, 2024-02-28, 2024-02-29",
    "instant, 2024-02-29, 2024-02-29",
    "local, 2024-02-29, 2024-03-01",
    "double, 1969-12-31, 2001-09-08",
    "nanos, 1969-12-31, 1970-01-01"
  })
  void onlyAnInstantMovesWithTheZone(String time, String first, String second) throws IOException {
    ReadOptions options = new ReadOptions().time(time).zone(ZoneId.of("America/Chicago"));
    assertThat(Reading.rows(Reading.of(copy("types", "data"), options), "day"))
        .containsExactly(List.of(first), List.of(second));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ids-zstd", "ids-dictionary", "ids-delta"})
  void theSameIdsGiveTheSameBytesInEveryFormatAndType(String name) throws IOException {
    Sketch sketch = Sketch.create();
    IntStream.range(0, 3000).forEach(sketch::add);
    byte[] expected = sketch.toBytes();

    for (String column : List.of("int32", "int64", "text", "double")) {
      Input input = Reading.of(copy(name, "data"), new ReadOptions().threads(3));
      assertThat(Reading.sketch(input, column).toBytes()).as(column).isEqualTo(expected);
      assertThat(input.summary().missing()).isEqualTo(3000);
    }
    assertThat(Reading.sketch(Reading.of(each("%d\n"), new ReadOptions())).toBytes())
        .isEqualTo(expected);
    for (String text :
        List.of(
            "id,x\n" + each("%d,a\n"),
            "id\n" + each("%d.0\n"),
            each("{\"id\":%d}\n"),
            each("{\"id\":\"%d\"}\n"))) {
      assertThat(Reading.sketch(Reading.of(text, new ReadOptions()), "id").toBytes())
          .isEqualTo(expected);
    }
    assertThat(
            Reading.rows(Reading.of(copy(name, "data"), new ReadOptions()), "int64", "kind")
                .subList(4998, 5000))
        .containsExactly(List.of("", ""), List.of("2499", "k0"));
  }

  private static String each(String format) {
    return IntStream.range(0, 3000).mapToObj(format::formatted).collect(Collectors.joining());
  }

  @Test
  void foldersAreColumnsAndMarkersAreIgnored() throws IOException {
    copy("types", "day=2026-01-31/site=a%2Fb+c/part-0.parquet");
    copy("types", "day=2026-02-01/site=__HIVE_DEFAULT_PARTITION__/part-0.parquet");
    copy("types", "_temporary/day=2026-03-03/site=x/part-0.parquet");
    Files.writeString(folder.resolve("_SUCCESS"), "");
    Files.writeString(folder.resolve("day=2026-01-31/.part-0.parquet.crc"), "noise");

    assertThat(
            Reading.groups(Reading.of(folder, new ReadOptions()), List.of("text"), "day", "site"))
        .containsOnlyKeys(List.of("2026-01-31", "a/b+c"), Arrays.asList("2026-02-01", null));
  }

  @Test
  void whatCannotBeReadIsRefusedWithItsCause() throws IOException {
    Path file = copy("types", "data");
    assertThatThrownBy(() -> Reading.sketch(Reading.of(file, new ReadOptions()), "list"))
        .hasMessageContaining("'list' is a list or map");
    assertThatThrownBy(() -> Reading.sketch(Reading.of(file, new ReadOptions())))
        .hasMessageContaining("--id must name columns: int32, int64");
    assertThatThrownBy(
            () -> Reading.sketch(Reading.of(fixture("types"), new ReadOptions()), "text"))
        .hasMessageContaining("must be a file");
    Files.write(file, Arrays.copyOf(fixture("types"), 500));
    assertThatThrownBy(() -> Reading.sketch(Reading.of(file, new ReadOptions()), "text"))
        .hasMessageContaining("truncated");
  }

  @Test
  void anEncryptedFileIsCalledThat() throws IOException {
    Path file = Files.writeString(folder.resolve("a.parquet"), "PARE secret PARE");
    assertThatThrownBy(() -> Reading.sketch(Reading.of(file, new ReadOptions()), "text"))
        .hasMessageContaining("encrypted");
  }

  /** Of each three ids, the first is the last that the type holds exactly, and two became one. */
  @ParameterizedTest
  @CsvSource({"single, 16777215", "double, 9007199254740991"})
  void idsThatAFloatingTypeRoundedAreMalformed(String column, String exact) throws IOException {
    Input input = Reading.of(copy("rounded", "data"), Reading.lenient());
    assertThat(Reading.ids(input, column)).containsExactly(exact);
    assertThat(input.summary().malformed()).isEqualTo(2);
    assertThat(input.summary().notes().toString()).contains("row 2: the id '", "has been rounded");
  }

  @Test
  void anEncodingIsOnlyForText() throws IOException {
    ReadOptions options = new ReadOptions().encoding(StandardCharsets.US_ASCII);
    assertThat(Reading.rows(Reading.of(copy("types", "data"), options), "text"))
        .containsExactly(List.of("é0"), List.of("é1"));
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/0.json, day=1/site=a",
    ".hoodie/hoodie.properties, day=1",
    "metadata/v1.metadata.json, data/day=1",
    "_delta_log/0.json, Xy",
    ".hoodie/hoodie.properties, 2026/01/31",
    "metadata/00007-9f.gz.metadata.json, data/0101/0110/1001/10110010/day=1"
  })
  void aFolderThatKeepsDeletedRowsIsRefused(String log, String part) throws IOException {
    copy("types", "table/" + part + "/part-0.parquet");
    copy("types", "table/" + log);
    for (String named : List.of("", "table", "table/" + part)) {
      assertThatThrownBy(() -> Reading.of(folder.resolve(named), new ReadOptions()))
          .hasMessageContaining("table: a Delta Lake, Hudi or Iceberg table");
    }
  }

  @Test
  void aHudiPartitionIsRefusedAwayFromItsTableAndThroughALink() throws IOException {
    Path partition = copy("types", "copied/part-0.parquet").getParent();
    Files.createFile(partition.resolve(".hoodie_partition_metadata"));
    Path linked = copy("types", "table/2026/01/part-0.parquet").getParent();
    Files.createDirectory(folder.resolve("table/.hoodie"));
    for (Path named : List.of(partition, Files.createSymbolicLink(folder.resolve("in"), linked))) {
      assertThatThrownBy(() -> Reading.of(named, new ReadOptions()))
          .hasMessageContaining("Hudi or Iceberg table");
    }
  }

  @Test
  void otherMetadataAndAnEmptyPartDoNotSpoilAFolder() throws IOException {
    Path data = copy("types", "out/part-0.parquet").getParent();
    copy("types", "metadata/export.metadata.json");
    Files.createFile(data.resolve("part-1.parquet"));
    assertThat(Reading.rows(Reading.of(data, new ReadOptions()), "text"))
        .containsExactly(List.of("é0"), List.of("é1"));
  }
}
