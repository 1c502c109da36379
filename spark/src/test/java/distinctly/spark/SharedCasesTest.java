package distinctly.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Holds the rollup to the tables with which the command line's reader is tested. */
class SharedCasesTest {
  private static final String CASES = "../input/src/test/resources/distinctly/input/cases/";

  @ParameterizedTest
  @CsvFileSource(files = CASES + "times.txt", delimiter = '|')
  void aTimeIsOnTheSameDay(String time, String format, String day, String asks) {
    assertThat(dayInTokyo(time, format)).isEqualTo(asks == null ? day : "ambiguous");
  }

  private static String dayInTokyo(String time, String format) {
    var column = new BoundReference(0, DataTypes.StringType, true);
    var row = new GenericInternalRow(new Object[] {UTF8String.fromString(time)});
    try {
      return new DayReader(column, ZoneId.of("Asia/Tokyo"), format).read(row).toString();
    } catch (DateTimeException e) {
      return "invalid";
    } catch (MalformedRecordException e) {
      assertThat(e).hasMessageContainingAll(time, "pass --time-format");
      return "ambiguous";
    }
  }

  @ParameterizedTest
  @CsvFileSource(files = CASES + "values.txt", delimiter = '|', quoteCharacter = '\'')
  void aValueIsTheSameId(String format, String written, String id) throws IOException {
    String text = expand(written);
    assertThat(format.equals("jsonl") ? member(text) : cell(format, text)).isEqualTo(expand(id));
  }

  private static String cell(String quoting, String written) throws IOException {
    byte[] row = ("3," + written + ",4\r\n").getBytes(UTF_8);
    var style = CsvDialect.Quoting.valueOf(quoting.toUpperCase(Locale.ROOT));
    var scanner = new CsvScanner(CsvDialect.of(Map.of(), ",", style), row);
    List<String> cells = scanner.next();
    return scanner.misquoted() || cells.size() != 3
        ? "malformed"
        : ValueText.decode(Numbers.inCell(cells.get(1)));
  }

  private static String member(String written) throws IOException {
    byte[] line = ("{\"a\": [{\"id\": 0}], \"id\" : " + written + "}").getBytes(UTF_8);
    try {
      byte[] id = new JsonFields(List.of("id")).read(line, false).get(0)[0].getBytes();
      return ValueText.decode(id, 0, id.length);
    } catch (JsonProcessingException e) {
      return "malformed";
    }
  }

  private static String expand(String text) {
    return text.replace("<CR>", "\r")
        .replace("<LF>", "\n")
        .replace("<TAB>", "\t")
        .replace("<FF>", "\f");
  }
}
