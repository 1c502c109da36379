package distinctly.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFieldsTest {
  private static String value(String name, byte[] line) throws IOException {
    var records = new JsonFields(List.of(name)).read(line, false);
    assertThat(records).hasSize(1);
    byte[] bytes = records.get(0)[0].getBytes();
    return ValueText.decode(bytes, 0, bytes.length);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.10                            | 1.10
          42.00                           | 42
          "42.0"                          | 42.0
          -0                              | -0
          -0.0                            | -0.0
          007                             | 007
          4.2e1                           | 42
          4200E-2                         | 42
          1.5e-3                          | 1.5e-3
          1e41                            | 1e41
          123456789012345678901234567890  | 123456789012345678901234567890
          -Infinity                       | -Infinity
          NaN                             | NaN
          true                            | true
          null                            | ''
          " a "                           | ' a '
          "é\\u00e9\\ud83d\\ude00"        | éé😀
          "\\ud83d"                       | \\xed\\xa0\\xbd
          "$1\\/\\"\\\\u0041\\tb"         | $1/"\\u0041\tb
          [1.0, {"a b": "\\" \\\\"} , 2]  | [1.0,{"a b":"\\" \\\\"},2]
          """)
  void aValueIsWhatTheCommandLineReads(String json, String expected) throws IOException {
    for (String line : List.of("{\"id\":%s}", "{\"a\": [{\"id\": 0}], \"id\" : %s , \"z\": 1}")) {
      assertThat(value("id", line.formatted(json).getBytes(UTF_8))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'é':{'b':{'c':7}}}",
        "{'é.b':{'c':7},'É.b.c':8}",
        "{'\\u00e9':{'b.c':7}}",
        "{'é':1,'é.b.c':7,'é.b':{'c':7.0}}",
        "\ufeff {'é.b.c':7,} , "
      })
  void aNameMatchesHoweverItsPathIsWritten(String line) throws IOException {
    assertThat(value("é.b.c", line.replace('\'', '"').getBytes(UTF_8))).isEqualTo("7");
  }

  @Test
  void bytesThatAreNotUtf8StayAsTheyAre() throws IOException {
    assertThat(value("id", "{\"id\":\"é\\u00e9\"}".getBytes(ISO_8859_1))).isEqualTo("\\xe9é");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{'id':1,'id':2}", "{'id':1}{'id':2}", "{'id':1,'a':[}", "[{'id':1}]", "7", "{"})
  void aMalformedLineIsRefused(String line) {
    assertThatThrownBy(() -> value("id", line.replace('\'', '"').getBytes(UTF_8)))
        .isInstanceOf(JsonProcessingException.class);
  }

  @ParameterizedTest
  @CsvSource({"42.0, 42", "042.0, 042.0", "1.10, 1.10", "4.2E+01, 42", "12e4, 12e4", "1E+3, 1E+3"})
  void aCellHasANarrowerRuleForExponents(String cell, String expected) {
    assertThat(Numbers.inCell(cell)).isEqualTo(expected);
  }
}
