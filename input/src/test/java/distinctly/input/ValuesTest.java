package distinctly.input;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.grammar.Numbers;
import distinctly.input.bytes.Values;
import distinctly.input.options.Quoting;
import distinctly.input.options.ReadOptions;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ValuesTest {
  @ParameterizedTest
  @CsvFileSource(resources = "cases/values.txt", delimiter = '|', quoteCharacter = '\'')
  void aValueIsItsText(String format, String written, String id) {
    boolean csv = !format.equals("jsonl");
    String file = csv ? "n,id,z\r\n1,a,2\r\n3,%s,4\r\n" : "{\"id\":\"a\"}\n{\"id\":%s}\n";
    ReadOptions options = Reading.lenient().format(csv ? "csv" : "jsonl");
    if (csv) {
      options.quoting(Quoting.valueOf(format.toUpperCase(Locale.ROOT)));
    }
    Input input = Reading.of(file.formatted(expand(written)), options);
    assertThat(Reading.ids(input, "id"))
        .hasSameElementsAs(id.equals("malformed") ? List.of("a") : List.of("a", expand(id)));
  }

  @Test
  void aLineKeepsItsSpacesUnlessItHasNothingElse() {
    Input input = Reading.of("a\n \t\n a\na \n", new ReadOptions().format("lines"));
    assertThat(Reading.ids(input, "line")).containsExactlyInAnyOrder("a", "", " a", "a ");
    assertThat(input.summary().missing()).isOne();
  }

  @Test
  void theQuickTestLetsNoSpelledOutNumberPass() {
    Random random = new Random(1);
    int spelledOut = 0;
    for (int i = 0; i < 200_000; i++) {
      byte[] bytes = new byte[50];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) "0001119..-+eE".charAt(random.nextInt(13));
      }
      int end = 1 + random.nextInt(10);
      String text = new String(bytes, 0, end, US_ASCII);
      if (Values.mayBeSpelledOut(bytes, 0, end) && !Numbers.plain(text).equals(text)) {
        spelledOut++;
        assertThat(Values.isOdd(bytes, 0, end)).as(text).isTrue();
      }
    }
    assertThat(spelledOut).isGreaterThan(1000);
  }

  private static String expand(String text) {
    return text.replace("<CR>", "\r")
        .replace("<LF>", "\n")
        .replace("<TAB>", "\t")
        .replace("<FF>", "\f");
  }
}
