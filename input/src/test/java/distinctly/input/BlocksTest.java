package distinctly.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.core.Sketch;
import distinctly.input.bytes.Limits;
import distinctly.input.options.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads read a plain file at several places at once, and must cut it as one would. */
class BlocksTest {
  @TempDir Path folder;

  /** The ids are few enough to be counted exactly, so that the loss of one changes the sketch. */
  @ParameterizedTest
  @CsvSource({"1, UTF-8, false", "2, UTF-8, true", "8, UTF-8, true", "8, UTF-16LE, true"})
  void recordsOfAnyLengthCrossPieces(int threads, Charset encoding, boolean marked)
      throws IOException {
    Random random = new Random(threads);
    Sketch expected = Sketch.create();
    StringBuilder text = new StringBuilder(marked ? "\ufeffn,id\r\n" : "n,id\r\n");
    for (int n = 0; n < 3000; n++) {
      int length = n % 500 == 499 ? random.nextInt(3 * Limits.BLOCK_BYTES) : random.nextInt(2000);
      boolean quoted = n % 1000 == 499 || n % 700 == 699;
      String id = n + (quoted ? "a,b\r\n".repeat(length / 5) : "a".repeat(length)) + "z";
      expected.add(id);
      text.append(n).append(quoted ? ",\"" + id + "\"" : "," + id).append("\r\n");
    }
    long lastLine = text.chars().filter(c -> c == '\n').count() + 1;
    Path file = Files.writeString(folder.resolve("a.csv"), text + "1,2,3", encoding);

    Input input = Reading.of(file, new ReadOptions().threads(threads));
    assertThat(Reading.sketch(input, "id")).isEqualTo(expected);
    assertThat(input.summary().records()).isEqualTo(3001);
    assertThat(input.summary().notes().toString()).contains("line " + lastLine + ":");
    assertThat(input.progress()).isEqualTo(input.size());
  }

  /**
   * A carried record of 4 KiB or more moves the piece after it. The rows there all have one length,
   * so that marks which had stayed behind would still fit the line ends, but not the cells.
   */
  @ParameterizedTest
  @ValueSource(ints = {100, 4094, 4095, 4096, 4097, 4111, 4127, 4159, 70_015})
  void theQuotedCellsOfAPieceMoveWithIt(int carried) throws IOException {
    Random random = new Random(carried);
    List<List<String>> expected = new ArrayList<>();
    StringBuilder text = new StringBuilder("a,b\n");
    for (int piece = 1; piece <= 3; piece++) {
      int edge = piece * Limits.BLOCK_BYTES;
      while (text.length() < edge - carried - 32) {
        int split = random.nextInt(1, 10);
        addQuoted("x".repeat(split), "y".repeat(10 - split), text, expected);
      }
      addQuoted("x", "y".repeat(edge - carried - text.length() - 7), text, expected);
      addQuoted("say \"a,b\"\n", "z".repeat(carried), text, expected);
    }
    Path file = Files.writeString(folder.resolve("a.csv"), text);
    assertThat(Reading.rows(Reading.of(file, new ReadOptions()), "a", "b")).isEqualTo(expected);
  }

  private static void addQuoted(String a, String b, StringBuilder text, List<List<String>> rows) {
    text.append('"').append(a.replace("\"", "\"\"")).append("\",\"").append(b).append("\"\n");
    rows.add(List.of(a, b));
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 1, 2})
  void aFileMayEndAtTheEdgeOfAPiece(int beyond) throws IOException {
    String text = ("a".repeat(1023) + "\n").repeat(3 * Limits.BLOCK_BYTES / 1024 - 1);
    String last = "b".repeat(1024 + beyond);
    Path file = Files.writeString(folder.resolve("a.txt"), text + last);
    Sketch expected = Sketch.create();
    expected.add("a".repeat(1023));
    expected.add(last);
    assertThat(Reading.sketch(Reading.of(file, new ReadOptions().threads(4)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void shortRecordsThatAreCollectedWithALongOneAreKept(int threads) throws IOException {
    Sketch expected = Sketch.create();
    StringBuilder text = new StringBuilder();
    for (int n = 0; n < 3000; n++) {
      String id = n + "a".repeat(n % 1000 == 500 ? 10 * Limits.BLOCK_BYTES : 1000);
      expected.add(id);
      text.append(id).append('\n');
    }
    Path file = Files.writeString(folder.resolve("a.txt"), text);
    Input input = Reading.of(file, new ReadOptions().threads(threads));
    assertThat(Reading.sketch(input)).isEqualTo(expected);
    assertThat(input.summary().records()).isEqualTo(3000);
  }

  @Test
  void aStreamThatFailsLeavesNoThreadWaiting() {
    InputStream failing =
        new InputStream() {
          @Override
          public int read() throws IOException {
            throw new IOException("the disk is gone");
          }
        };
    byte[] start = "abc\n".repeat(2 * Limits.BLOCK_BYTES).getBytes(UTF_8);
    InputStream in = new SequenceInputStream(new ByteArrayInputStream(start), failing);
    Input input = Reading.of(in, new ReadOptions().threads(8));
    assertThatThrownBy(() -> Reading.sketch(input)).hasMessage("standard input: the disk is gone");
  }
}
