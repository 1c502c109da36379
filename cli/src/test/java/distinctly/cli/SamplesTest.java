package distinctly.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public files against their exact answers. */
class SamplesTest {
  private static final Map<String, String> FILES =
      Map.of(
          "blog", "logs/blog-2015-combined.log.gz",
          "home", "logs/homepage-2008-common.log",
          "reviews", "csv/reviews.csv.gz",
          "helpdesk", "csv/helpdesk.csv",
          "wiki", "jsonl/wiki-edits-2015-09-12.jsonl.gz");

  private static JsonNode run(String command, String file, String options) {
    List<Object> args =
        new ArrayList<>(List.of(command, Run.sample(FILES.getOrDefault(file, file))));
    args.addAll(options.isEmpty() ? List.of() : List.of(options.split(" ")));
    return Run.json(args.toArray());
  }

  /** Small counts are all but exact; others must be within three standard errors. */
  private static void assertNear(JsonNode row, long truth) {
    long margin = truth <= 3072 ? 0 : Math.round(3 * 0.0054 * truth);
    assertThat(row.get("estimate").asLong())
        .as("%s", row)
        .isBetween(truth - margin, truth + margin);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          blog     | --id ip                                               | 1753
          blog     | --id ip,agent                                         | 1861
          blog     | --id ip --by day                                      | 341 627 561 505
          blog     | --id ip --where day!=2015-05-17                       | 1520
          blog     | --id ip --where path=/                                | 215
          blog     | --id ip --where path=/favicon.ico                     | 683
          blog     | --id ip --where status=404                            | 90
          blog     | --id ip --where status=500                            | 2
          home     | --id ip --by day                                      | 209 318 356 349 340 209
          home     | --id ip --by day --zone America/Chicago               | 264 334 365 330 348 118
          home     | --id ip --where path=/ply/                            | 450
          home     | --id ip --where path=/ply/ply.html                    | 202
          home     | --id ip --where status=404                            | 773
          reviews  | --id 1,2,3,4                                          | 576012
          reviews  | --id reviewerId --time date --by day --top 1          | 3918
          reviews  | --id reviewerId --time date --where month=2007-11     | 14541
          reviews  | --id reviewerId --time date --where month=2007-12     | 23712
          reviews  | --id reviewerId --where vendorId=18                   | 13327
          reviews  | --id reviewerId --where vendorId=38                   | 13208
          reviews  | --id reviewerId --where rating=0                      | 62
          reviews  | --id reviewerId --where rating=5                      | 325237
          reviews  | --id reviewerId --time date --by day,vendorId --top 1 | 147
          helpdesk | --id 1,2,3                                            | 13619
          helpdesk | --id CaseID --by ActivityID                           | 3804 3749 3571 815 108 41 11 4 4
          wiki     | --id channel,page                                     | 35235
          wiki     | --id user --time time --by day                        | 10518
          wiki     | --id user --time time --by day --zone America/Los_Angeles | 2312 8953
          wiki     | --id user --time time --by day --zone Asia/Kolkata    | 8310 3437
          wiki     | --id user --time time --zone +06:00 --where day=2015-09-13 | 3757
          wiki     | --id user --where isRobot=true                        | 181
          wiki     | --id user --where channel=#en.wikipedia               | 4338
          wiki     | --id user --where channel=#de.wikipedia               | 894
          parquet/alltypes_plain.parquet | --id id --time timestamp_col --by day | 2 2 2 2
          parquet/alltypes_plain.snappy.parquet | --id id --time timestamp_col --where day=2009-04-01 | 2
          parquet/alltypes_dictionary.parquet | --id id --time timestamp_col --where day=2009-01-01 | 2
          """)
  void counts(String file, String options, String truths) {
    JsonNode rows = run("count", file, options).get("rows");
    String[] expected = truths.split(" ");
    assertThat(rows).hasSameSizeAs(expected);
    for (int i = 0; i < expected.length; i++) {
      assertNear(rows.get(i), Long.parseLong(expected[i]));
    }
  }

  /** Each answer is a column, its distinct values and, after a slash, its missing ones. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          blog     | 10000  | 1 | ip=1753 target=1498 path=1368 status=8 referrer=628 agent=558
          home     | 7298   | 0 | ip=1353 target=531 path=426 status=7
          reviews  | 578805 | 0 | reviewerId=400141 vendorId=247 rating=6 date=307945
          helpdesk | 13710  | 0 | CaseID=3804 ActivityID=9 CompleteTimestamp=13616
          wiki     | 39199  | 0 | user=10518 page=35100 channel=51 namespace=265 countryIsoCode=113/35408 delta=2760
          csv-spectrum/empty_crlf.csv               | 2     | 0 | a=2 b=1/1 c=1/1
          csv-spectrum/newlines.csv                 | 3     | 0 | a=3 b=3 c=3
          csv-spectrum/comma_in_quotes.csv          | 1     | 0 | first=1 city=1 zip=1
          parquet/alltypes_plain.parquet            | 8     | 0 | id=8 string_col=2 date_string_col=4 timestamp_col=8
          parquet/alltypes_plain.snappy.parquet     | 2     | 0 | id=2 string_col=2
          parquet/alltypes_dictionary.parquet       | 2     | 0 | id=2 string_col=2
          parquet/alltypes_tiny_pages.parquet       | 7300  | 0 | id=7300 int_col=10 bigint_col=10 string_col=10 date_string_col=730 timestamp_col=7300
          parquet/datapage_v2.snappy.parquet        | 5     | 0 | a=1/1 b=5 c=4 d=2
          parquet/delta_length_byte_array.parquet   | 1000  | 0 | FRUIT=1000
          parquet/int32_with_null_pages.parquet     | 1000  | 0 | int32_field=725/275
          parquet/lz4_raw_compressed_larger.parquet | 10000 | 0 | a=10000
          """)
  void columns(String file, long records, long malformed, String truths) {
    JsonNode result = run("columns", file, "");
    assertThat(result.get("records").asLong()).isEqualTo(records);
    assertThat(result.get("malformed").asLong()).isEqualTo(malformed);
    Map<String, JsonNode> rows = new HashMap<>();
    result.get("rows").forEach(row -> rows.put(row.get("column").asText(), row));
    for (String truth : truths.split(" ")) {
      String[] parts = (truth + "/0").split("[=/]");
      assertNear(rows.get(parts[0]), Long.parseLong(parts[1]));
      assertThat(rows.get(parts[0]).get("missing").asText()).isEqualTo(parts[2]);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          blog                                | --id ip --by day,path                         | 2355  | 10 | 2287
          blog                                | --id ip --by day,path                         | 2355  | 1  | 1511
          reviews                             | --id reviewerId --time date --by day,vendorId | 54759 | 10 | 39038
          parquet/alltypes_tiny_pages.parquet | --id id --time timestamp_col --by day         | 707   | 10 | 684
          """)
  void manyGroups(String file, String options, int groups, int size, int atMostThatSize) {
    JsonNode rows = run("count", file, options).get("rows");
    assertThat(rows).hasSize(groups);
    assertThat(rows).filteredOn(row -> row.get("estimate").asInt() <= size).hasSize(atMostThatSize);
  }

  @ParameterizedTest
  @CsvSource({"reviews, reviewerId, date", "helpdesk, CaseID, CompleteTimestamp"})
  void everyDayIsInItsIntervalNineteenTimesInTwenty(String file, String id, String time)
      throws IOException {
    List<String[]> days =
        Files.readAllLines(Run.sample("truths/" + file + "-daily.tsv")).stream()
            .skip(1)
            .map(line -> line.split("\t"))
            .filter(day -> !day[1].equals("0"))
            .toList();
    JsonNode rows = run("count", file, "--id " + id + " --time " + time + " --by day").get("rows");
    assertThat(rows).hasSameSizeAs(days);
    int covered = 0;
    for (int i = 0; i < days.size(); i++) {
      JsonNode row = rows.get(i);
      long truth = Long.parseLong(days.get(i)[1]);
      assertThat(row.at("/group/day").asText()).isEqualTo(days.get(i)[0]);
      assertThat(row.get("estimate").asDouble()).isBetween(truth * 0.98, truth * 1.02);
      covered += row.get("lower").asLong() <= truth && truth <= row.get("upper").asLong() ? 1 : 0;
    }
    assertThat(covered).isGreaterThan(days.size() * 95 / 100);
  }

  @Test
  void theMalformedLineIsNamed() {
    assertThat(Run.of("count", Run.sample(FILES.get("blog")), "--id", "ip").err())
        .contains("line 8899");
  }
}
