package distinctly.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import distinctly.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CountTest {
  private static final String VISITS =
      """
      user,page,time,release
      ann,/a,2024-02-02,1.0
      bob,/b,2024-02-02,1.0
      cy,/b,2024-02-02,1.10
      ann,/b,2024-01-31,1.10
      ,/c,2024-01-31,1.10
      dee,,,1.10
      """;

  @TempDir Path folder;
  private Path visits;

  @BeforeEach
  void write() throws IOException {
    visits = Files.writeString(folder.resolve("visits.csv"), VISITS);
  }

  @Test
  void aPipeGetsTheBareNumber() {
    assertThat(Run.withInput("a\nb\r\na\n\n b\n", "count"))
        .isEqualTo(new Run(0, "3\n", "distinctly: skipped 1 record without an id\n"));
    assertThat(Run.withInput("", "count", "--id", "user").succeeds().out()).isEqualTo("0\n");
  }

  @Test
  void linesAreBytesTakenAsTheyAre() {
    byte[] lines = "\u00fe\n\u00ff\n42\n42.0\n042\n".getBytes(ISO_8859_1);
    assertThat(Run.withInput(new ByteArrayInputStream(lines), "count").out()).isEqualTo("5\n");
  }

  @Test
  void aTableWithoutAnIdIsCountedAsLinesWithAHint() {
    Run run = Run.of("count", visits);
    assertThat(run.out()).isEqualTo("7\n");
    assertThat(run.err()).contains("--id");
  }

  @Test
  void groupsComeLargestFirstAndDatesInOrder() {
    assertThat(Run.of("count", visits, "--id", "user", "--by", "page").out())
        .isEqualTo(
            "page\testimate\tlower\tupper\n/b\t3\t3\t3\n/a\t1\t1\t1\n\t1\t1\t1\n/c\t0\t0\t0\n");
    assertThat(
            Run.of(
                    "count",
                    visits,
                    "--id=1",
                    "--time=time",
                    "--by=page,month",
                    "--top=3",
                    "--output=table")
                .out())
        .isEqualTo(
            """
            page  month    estimate  95% interval
            /b    2024-01         1         1 – 1
            /b    2024-02         2         2 – 2
            /a    2024-02         1         1 – 1
            Counted distinct 1.
            """);
  }

  @Test
  void jsonHasTheGroupsAndTheTotals() {
    assertThat(Run.json("count", visits, "--id", "user", "--by", "page", "--where", "page!=/b"))
        .hasToString(
            """
            {"rows":[{"group":{"page":"/a"},"estimate":1,"lower":1,"upper":1},\
            {"group":{"page":null},"estimate":1,"lower":1,"upper":1},\
            {"group":{"page":"/c"},"estimate":0,"lower":0,"upper":0}],\
            "id":["user"],"as_of":null,"where":["page!=/b"],"unfinished":false,\
            "records":6,"missing":1,"malformed":0}""");
    assertThat(Run.json("count", visits, "--id", "user").at("/rows/0/group")).hasToString("{}");
  }

  @ParameterizedTest
  @CsvSource({
    "page=/b, 3",
    "page!=/b, 2",
    "page=, 1",
    "PAGE = /a, 1",
    "release=1.0, 2",
    "release=1, 2",
    "release=1.1, 0",
    "day=2024-01-31, 1",
    "month!=2024-01, 4"
  })
  void whereKeepsTheMatchingRecords(String condition, int users) {
    assertThat(
            Run.of("count", visits, "--id", "user", "--time", "time", "--where", condition).out())
        .isEqualTo(users + "\n");
  }

  @Test
  void aConditionThatNothingMeetsIsPointedOut() {
    assertThat(Run.of("count", visits, "--id=user", "--where=page==/b").err())
        .contains("no record has the value '=/b' in page; the nearest values are '/b', '/a', '/c'");
    assertThat(
            Run.of("count", visits, "--id=user", "--where=page=/c", "--where=release!=1.01").err())
        .contains("'1.01' in release; the nearest values are '1.0'")
        .doesNotContain("in page");
    assertThat(Run.of("count", visits, "--id=user", "--where=page=/b", "--where=page!=/b").err())
        .contains("no record meets");
    assertThat(Run.of("count", visits, "--id=user", "--where=page=/b").err())
        .isEqualTo("distinctly: Counted distinct user, where page=/b.\n");
  }

  @Test
  void manyNotesOfOneKindDoNotHideAnother() throws IOException {
    for (int i = 0; i < 20; i++) {
      Files.createFile(folder.resolve("empty" + i));
    }
    Files.writeString(folder.resolve("z.csv"), "Title\n\nuser,n\n1,2\n");
    assertThat(Run.of("count", folder, "--id=user", "--threads=1").err())
        .contains("is empty", "left out", "above the header");
  }

  @Test
  void usersTextStaysText() throws IOException {
    String value = "=1+\"\u001b[2J\t\\\u009b";
    Path file =
        Files.writeString(
            folder.resolve("x.csv"), "id,@k\n1,\"" + value.replace("\"", "\"\"") + "\"\n");
    assertThat(Run.json("count", file, "--id", "id", "--by", "@k").at("/rows/0/group/@k").asText())
        .isEqualTo(value);
    assertThat(Run.of("count", file, "--id=id", "--by=@k", "--output=csv").out())
        .endsWith("\n\"'=1+\"\"\\u001b[2J\t\\\\u009b\",1,1,1\n");
    assertThat(Run.of("count", file, "--id=id", "--by=@k").out())
        .endsWith("\n=1+\"\\u001b[2J\\t\\\\\\u009b\t1\t1\t1\n");
    for (String form : new String[] {"table", "json"}) {
      assertThat(Run.of("count", file, "--id=id", "--by=@k", "--output", form).out())
          .contains("=1+")
          .doesNotContain("\u001b", "\t", "\u009b");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {603, 100_000})
  void noCountIsAboveTheNumberOfRecords(int rows) throws IOException {
    String text =
        IntStream.range(0, rows)
            .mapToObj(i -> "a" + i + ",b" + i + "," + i + ",c" + i + ",\n")
            .collect(Collectors.joining("", "a,b,n,c,none\n", ""));
    Path file = Files.writeString(folder.resolve("unique.csv"), text);
    JsonNode columns = Run.json("columns", file).get("rows");
    for (int i = 0; i < 4; i++) {
      assertThat(columns.get(i).get("upper").asInt()).isBetween(rows * 99 / 100, rows);
      assertThat(Run.json("count", file, "--id", i + 1).at("/rows/0/estimate"))
          .isEqualTo(columns.get(i).get("estimate"));
    }
    assertThat(columns.get(4))
        .hasToString(
            "{\"column\":\"none\",\"estimate\":0,\"lower\":0,\"upper\":0,\"missing\":"
                + rows
                + "}");
  }

  @Test
  void filesMayHaveTheirColumnsInDifferentOrders() throws IOException {
    Path other = Files.writeString(folder.resolve("other.csv"), "Page;USER\n/z;ann\n/z;eve\n");
    Path json =
        Files.writeString(folder.resolve("more.csv.jsonl"), "{\"user\":\"eve\"}\n{\"user\":7}\n");
    assertThat(Run.of("count", visits, other, json, "--id", "user").out()).isEqualTo("6\n");
    assertThat(Run.of("columns", visits, other).out())
        .contains("user\t5\t5\t5\t1\n", "release\t2\t2\t2\t2\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --id usr                         | 2 | no column 'usr'; the columns are: user, page, time, release
          --id 5                           | 2 | no column '5'
          --id user --by day               | 2 | --time
          --id user --time when            | 2 | no column 'when'
          --id user --where page           | 2 | COL=VALUE
          --id user --top 3                | 2 | needs --by
          --id user --zone Mars            | 2 | --zone 'Mars'
          --id user --encoding none        | 2 | --encoding 'none'
          --id user --time-format %Y-%m-%d | 2 | dd/MM/yy
          --precision 99                   | 2 | from 2 to 24
          --error 1                        | 2 | such as 1%
          --error 1% --precision 10        | 2 | only one
          --threads 0                      | 2 | --threads
          --idd user                       | 2 | Did you mean --id?
          absent.csv                       | 1 | absent.csv: no such file
          --id user --format jsonl         | 1 | 7 of 7 records are malformed
          --id user --time page --by day   | 1 | line 2: '/a' is not a time
          """)
  void aMistakeGetsItsCauseAndNoNumber(String options, int status, String message) {
    Run.of((Object[]) ("count\n" + visits + "\n" + options.replace(' ', '\n')).split("\n"))
        .fails(status, message);
  }

  @Test
  void slipsOfTheHandAreNamed() {
    Run.of("count", "").fails(1, "a file name is empty");
    Run.of("cuont").fails(2, "Did you mean count?");
    Run.withInput("a,\"x, y\"\n1,2\n", "count", "--id", "x, y").fails(2, "by its number");
  }

  @Test
  void twoColumnsThatMatchOneNameAreAnError() {
    Run.withInput("id,ID \n1,2\n", "count", "--id", "id").fails(2, "two columns match 'id'");
  }

  @Test
  void malformedRecordsAreSkippedUpToTheLimit() {
    String text = "id,x\nshort\n" + "1,a\n".repeat(98);
    Run.withInput(text, "count", "--id", "id").fails(1, "1 of 99 records is malformed", "line 2");
    assertThat(Run.withInput(text + "2,b\n", "count", "--id", "id").succeeds().err())
        .contains("skipped 1 malformed record", "line 2");
    Run.withInput(text + "2,b\n", "count", "--id", "id", "--max-errors", "0").fails(1, "line 2");
  }

  @ParameterizedTest
  @CsvSource({"Broken pipe, 0", "No space left on device, 1"})
  void onlyAClosedPipeIsNoError(String fault, int status) {
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(fault);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console = new Console(new ByteArrayInputStream(new byte[] {'a'}), out, err, true, true);
    assertThat(Main.run(console, "count")).isEqualTo(status);
    assertThat(err.toString(UTF_8).contains(fault)).isEqualTo(status != 0);
  }

  @Test
  void spacesInAListOfColumnsDoNotMatter() {
    assertThat(Run.json("count", visits, "--id", "user, page", "--by", " release"))
        .isEqualTo(Run.json("count", visits, "--id", "user,page", "--by", "release"));
    Run.of("count", visits, "--id", "user", "--by", "page, PAGE").fails(2, "twice");
    Run.of("count", visits, "--id", "user,,page").fails(2, "name is empty");
  }
}
