package distinctly.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import distinctly.cli.console.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Periods, changes, alerts and cohorts, as the command line prints them. */
class ReportFlagsTest {
  private static final String ODD = "new\u001b[2J\nline";
  private static Path store;

  /** From a Monday, 17 days of ten regulars, and from the second week five more with a crash. */
  @BeforeAll
  static void ingest(@TempDir Path folder) throws IOException {
    Run.fixSecret(folder);
    store = folder.resolve("store.db");
    var events = new StringBuilder("time,user,crash\n");
    for (int day = 0; day < 17; day++) {
      for (int user = 0; user < (day < 7 ? 10 : 15); user++) {
        String crash = user < 10 ? "old" : '"' + ODD + '"';
        events.append(LocalDate.of(2024, 12, 23).plusDays(day) + ",u" + user + "," + crash + "\n");
      }
    }
    Run.withInput(events.toString(), "ingest", store, "--id=user", "--time=time", "--key=crash")
        .succeeds();
  }

  private static Object[] words(String line) {
    String[] words = line.split(" ");
    return Stream.concat(Stream.of(words[0], store), Stream.of(words).skip(1)).toArray();
  }

  @Test
  void eachListOfWindowsMayEndWithAComma() {
    JsonNode rows = Run.json(words("report --window 1,7, --window 28")).get("rows");
    assertThat(rows.findValuesAsText("window")).containsExactly("1", "7", "28");
  }

  @Test
  void anotherRunWritesTheSamePage(@TempDir Path folder) throws Exception {
    Path[] pages = {folder.resolve("a.html"), folder.resolve("b.html")};
    Run.of("report", store, "--html", pages[0]).succeeds();
    Run.process(Run.java(), "report", store, "--html", pages[1]).succeeds();
    assertThat(pages[1]).hasSameBinaryContentAs(pages[0]);
  }

  @Test
  void aChangeSaysWhatItComparesOrWhyItIsOmitted() {
    JsonNode rows = Run.json(words("report --every week --compare")).get("rows");

    assertThat(rows.findValuesAsText("period")).containsExactly("2024-W52", "2025-W01", "2025-W02");
    assertThat(rows.findValuesAsText("date"))
        .containsExactly("2024-12-23", "2024-12-30", "2025-01-06");
    assertThat(rows.findValuesAsText("previous")).containsExactly("null", "10", "null");
    assertThat(rows.findValuesAsText("change_omitted"))
        .containsExactly("no data before", "null", "days are missing");
    assertThat(rows.at("/1/change").asDouble()).isBetween(0.499, 0.501);
    assertThat(rows.at("/1/previous_from").asText()).isEqualTo("2024-12-23");
    assertThat(rows.at("/1/previous_to").asText()).isEqualTo("2024-12-29");
    assertThat(rows.at("/2/change_lower").isNull()).isTrue();
  }

  @Test
  void aTableSaysWhenAChangeCannotBeToldFromNone() {
    String table =
        Run.of(words("report --by crash --window 7 --to 2025-01-05 --sort change --output table"))
            .out();

    assertThat(table.lines().skip(1).limit(2))
        .satisfiesExactly(
            first -> assertThat(first).startsWith("new\\").endsWith("nobody before"),
            second ->
                assertThat(second)
                    .startsWith("old")
                    .contains(" 0.00%")
                    .endsWith("no clear change"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--window 3,7", "--daily --window 2", "--every week", "--from 2025-01-01"})
  void everyFigureFitsEveryShapeOfReport(String shape) {
    String line =
        "report --by crash --where crash=old --top 1 --compare --new --stickiness " + shape;
    JsonNode rows = Run.json(words(line)).get("rows");
    String[] csv = Run.of(words(line + " --output csv")).succeeds().out().split("\n");

    assertThat(csv)
        .hasSize(1 + rows.size())
        .allMatch(row -> row.split(",", -1).length == rows.get(0).size());
    assertThat(rows)
        .isNotEmpty()
        .allSatisfy(
            row -> {
              assertThat(row.get("new").asInt() + row.get("returning").asInt()).isEqualTo(10);
              assertThat(row.get("stickiness").asDouble()).isBetween(0.999, 1.0);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "--fail-above 15, 0",
    "--fail-above 14, 3",
    "--by crash --fail-above 67%, 0",
    "--by crash --fail-above 66%, 3",
    "--max-age 36525d, 0",
    "--max-age 0d, 3"
  })
  void anAlertStillPrintsTheReport(String limit, int status) {
    Run run = Run.of(words("report --window 7 " + limit));

    assertThat(run.status()).as(run.err()).isEqualTo(status);
    assertThat(run.out())
        .isEqualTo(Run.of(words("report --window 7 " + limit.replaceAll("--[fm].*", ""))).out());
  }

  @Test
  void anAlertKeepsAKeyAsTextOnOneLine() {
    Run run = Run.of(words("report --by crash --top 1 --window 1 --fail-above 4"));

    assertThat(run.err()).doesNotContain("\u001b").contains("at least 5 ids for crash=new\\");
    assertThat(run.err().lines())
        .allMatch(line -> line.startsWith("distinctly: "))
        .noneMatch(line -> line.startsWith("distinctly: line"));
  }

  @Test
  void anAlertOutlivesAReaderThatStopsEarly() {
    var closed =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("Broken pipe");
          }
        };
    var console =
        new Console(
            InputStream.nullInputStream(), closed, OutputStream.nullOutputStream(), false, false);

    assertThat(Main.run(console, "report", store.toString(), "--fail-above=1")).isEqualTo(3);
  }

  @Test
  void toChoosesCohortsAndAsOfEndsTheFollowUp() {
    String oneDay = "retention --from 2024-12-24 --to 2024-12-24";

    assertThat(Run.json(words(oneDay)).findValuesAsText("after")).containsExactly("1", "7");
    assertThat(Run.json(words(oneDay + " --as-of 2024-12-30")).findValuesAsText("after"))
        .containsExactly("1");
  }

  @Test
  void aTriangleMarksWhatIsNotWhole() {
    Run run = Run.of(words("retention --every week --cohort first-seen --output table"));

    assertThat(run.out())
        .startsWith(
            """
            week      note           ids      +1       +2
            2024-W52  short history   10  100.0%   100.0%*
            2025-W01  short history    5  100.0%*
            """);
    assertThat(run.err()).contains("too short a history");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "report --every week --window 7 | --every and --window",
        "report --every week --daily | --daily moves trailing windows",
        "report --every year | --every",
        "report --sort name | --sort",
        "report --to 2025-01-01 --as-of 2025-01-02 | both set the last day",
        "report --every day --from 2025-02-01 | is after the last day",
        "report --every day --from 1900-01-01 | more than a hundred years",
        "report --fail-above 1.5 | not '1.5'",
        "report --by crash --fail-above 100% | a share below 100%",
        "report --fail-above 5% | needs --by or --where",
        "report --max-age 2h | not '2h'",
        "retention --cohort new | first-seen",
        "retention --every week --after 0 | not '0'",
        "retention --from 2025-01-02 --to 2025-01-01 | is after the last day"
      })
  void mistakesAreUsageErrors(String line, String message) {
    Run.of(words(line)).fails(2, message);
  }
}
