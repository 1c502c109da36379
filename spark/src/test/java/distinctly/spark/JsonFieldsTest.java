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
import org.junit.jupiter.params.provider.ValueSource;

class JsonFieldsTest {
  private static String value(String name, byte[] line) throws IOException {
    var records = new JsonFields(List.of(name)).read(line, false);
    assertThat(records).hasSize(1);
    byte[] bytes = records.get(0)[0].getBytes();
    return ValueText.decode(bytes, 0, bytes.length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'id':%s}", "{'id' : %s , 'z': 1}"})
  void aNumberMayHaveAnyLength(String line) throws IOException {
    String digits = "7".repeat(2000);
    assertThat(value("id", line.replace('\'', '"').formatted(digits).getBytes(UTF_8)))
        .isEqualTo(digits);
  }

  @Test
  void aKeyMayMixEscapesWithPlainText() throws IOException {
    byte[] line = "{\"x\": 1, \"é\\u00e9\\\"\": {\"\\u00e9\": 7}}".getBytes(UTF_8);
    assertThat(value("éé\".é", line)).isEqualTo("7");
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
}
