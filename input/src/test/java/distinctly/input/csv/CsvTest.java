package distinctly.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import distinctly.core.Sketch;
import distinctly.input.Input;
import distinctly.input.Reading;
import distinctly.input.bytes.Limits;
import distinctly.input.options.ReadOptions;
import distinctly.input.text.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static final String[] LINE_ENDS = {"\n", "\r\n", "\r"};

  @Test
  void aLineWithOnlyAByteOrderMarkIsBlank() {
    String text = "id\n1\n\ufeff\n" + "2\n".repeat(Limits.BLOCK_BYTES);
    Input input = Reading.of(text, new ReadOptions().format("csv"));
    assertThat(Reading.ids(input, "id")).containsExactlyInAnyOrder("1", "2");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
  void readsWhatFastCsvReadsOnAnyNumberOfThreads(int seed) {
    char separator = ",;\t|".charAt(seed % 4);
    String text = table(new Random(seed), separator, new double[] {0, 0.02, 0.7}[seed % 3]);
    List<List<String>> expected =
        CsvReader.builder().fieldSeparator(separator).ofCsvRecord(text).stream()
            .skip(1)
            .map(CsvRecord::getFields)
            .toList();
    Map<List<String>, Sketch> groups = new HashMap<>();
    for (List<String> row : expected) {
      Sketch sketch = groups.computeIfAbsent(List.of(row.get(0)), key -> Sketch.create());
      if (!row.get(3).isEmpty()) {
        sketch.add(row.get(3));
      }
    }

    assertThat(Reading.rows(Reading.of(text, new ReadOptions()), "a", "b", "c", "d"))
        .isEqualTo(expected);
    assertThat(Reading.groups(Reading.of(text, new ReadOptions().threads(5)), List.of("d"), "a"))
        .isEqualTo(groups);
  }

  /** Returns several blocks' worth of rows whose quoted fields look like rows themselves. */
  private static String table(Random random, char separator, double quoted) {
    StringBuilder text = new StringBuilder("a,b,c,d\n".replace(',', separator));
    while (text.length() < 5 * Limits.BLOCK_BYTES) {
      text.append('k').append(random.nextInt(50));
      for (int field = 1; field < 4; field++) {
        text.append(separator);
        if (random.nextDouble() < quoted) {
          int length = random.nextInt(random.nextInt(2000) == 0 ? 20_000 : 12);
          String value = noise(random, "ab é\"\"\n\r" + separator, length);
          // FastCSV loses the next line end after a lone CR in quotes, so these are all CRLF.
          text.append('"').append(value.replace("\"", "\"\"").replace("\r", "\r\n")).append('"');
        } else if (random.nextInt(10) > 0) {
          text.append('x')
              .append(noise(random, quoted > 0 ? "abc#-é \"" : "abc#-é ", random.nextInt(20)))
              .append('y');
        }
      }
      text.append(LINE_ENDS[random.nextInt(3)]);
    }
    return text.toString();
  }

  private static String noise(Random random, String alphabet, int length) {
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  @Test
  void searchingBackwardsFindsTheRecordEndThatReadingForwardsDoes() {
    Random random = new Random(1);
    CsvSyntax syntax = new CsvSyntax((byte) ',');
    for (int round = 0; round < 20_000; round++) {
      String text = noise(random, "a,\"\"\n ", random.nextInt(30));
      text = round % 50 == 0 ? text + "a".repeat(random.nextInt(2000)) + text : text;
      assertThat(syntax.lastRecordEnd(Block.of(text.getBytes(UTF_8)).bytes, 0, text.length()))
          .as(text)
          .isEqualTo(lastRecordEndForwards(text));
    }
  }

  private static int lastRecordEndForwards(String text) {
    int last = -1;
    boolean atStart = true;
    boolean inside = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (inside && text.startsWith("\"\"", at)) {
        at++;
      } else if (inside) {
        inside = c != '"';
      } else {
        inside = atStart && c == '"';
        atStart = c == ',' || c == '\n' || (atStart && c == ' ');
        last = c == '\n' ? at : last;
      }
    }
    return last;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "comma_in_quotes", "empty", "empty_crlf", "escaped_quotes", "json", "location_coordinates",
        "newlines", "newlines_crlf", "quotes_and_newlines", "simple", "simple_crlf", "utf8"
      })
  void csvSpectrumParsesAsItsJsonSays(String name) throws IOException {
    Path folder = Path.of(System.getProperty("distinctly.samples"), "csv-spectrum");
    assumeTrue(Files.isDirectory(folder), "no sample data in " + folder);
    JsonNode json = new ObjectMapper().readTree(folder.resolve(name + ".json").toFile());
    List<List<String>> expected = new ArrayList<>();
    List<String> columns = new ArrayList<>();
    for (JsonNode row : json.isArray() ? json : List.of(json)) {
      columns = row.propertyStream().map(Map.Entry::getKey).toList();
      expected.add(row.valueStream().map(JsonNode::asText).toList());
    }
    Input input = Reading.of(folder.resolve(name + ".csv"), new ReadOptions());
    assertThat(Reading.rows(input, columns.toArray(String[]::new))).isEqualTo(expected);
  }

  @Test
  void wholeNumbersLoseTheirPointAndNothingElseChanges() {
    String text =
        "n,x\n42.0,a\n-7.00,a\n\"3.0\",a\n1.2E+03,a\n0.0,a\n042,a\n042.0,a\n1.10,a\n1e5,a\nv1.0,a\n100,a\n.0,a\n";
    assertThat(Reading.ids(Reading.of(text, new ReadOptions()), "n"))
        .containsExactlyInAnyOrder(
            "42", "-7", "3", "1200", "0", "042", "042.0", "1.10", "1e5", "v1.0", "100", ".0");
  }

  @Test
  void textAfterAClosingQuoteIsPartOfTheValue() {
    String text = "name,year\n\"Weird\" Al,1959\n\" padded \" ,1\n";
    assertThat(Reading.rows(Reading.of(text, new ReadOptions()), "name"))
        .containsExactly(List.of("\"Weird\" Al"), List.of(" padded "));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void faultsAreReportedAtTheirLinesOfTheFile(int threads) {
    String rows = "1,\"two\r\nlines\"\r\n".repeat(50_000);
    String text = "Title\n\nid,note\n" + rows + "short\n" + rows + "1,2,3\n";
    Input input = Reading.of(text, new ReadOptions().threads(threads));
    Reading.sketch(input, "id");
    assertThat(input.summary().malformed()).isEqualTo(2);
    assertThat(input.summary().records()).isEqualTo(100_002);
    assertThat(String.join("\n", input.summary().notes()))
        .contains("line 100004: the row has 1 field instead of 2", "line 200005: the row has 3");

    Input unclosed = Reading.of(text + "1,\"open\n2,b\n", new ReadOptions().threads(threads));
    assertThatThrownBy(() -> Reading.sketch(unclosed, "id"))
        .hasMessageContaining("line 200006: a quote opens here");
  }

  @Test
  void everyLineThatAStrayQuoteSwallowsCountsAsMalformed() {
    String text = "id,note\n1,\"open\n" + "2,b\n".repeat(50) + "3,\"c\"\n" + "4,d\n".repeat(500);
    assertThatThrownBy(() -> Reading.sketch(Reading.of(text, new ReadOptions()), "id"))
        .hasMessageContaining("52 of 552 records are malformed")
        .hasMessageContaining("line 2:");
  }
}
