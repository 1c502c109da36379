package distinctly.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.input.bytes.Values;
import distinctly.input.options.Quoting;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.Column;
import distinctly.input.record.FilePart;
import distinctly.input.record.WantedColumns;
import distinctly.input.text.Block;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The quick way through many rows must read what the way through one row at a time does. */
class PlainRowsTest {
  private static final List<String> ODDITIES =
      List.of(
          "\n",
          "\r",
          "\r\n",
          ",",
          "\t",
          " ",
          "\ufeff",
          "\u00e9",
          "\0",
          "7".repeat(9000),
          "\f",
          "\"",
          "\"\"",
          "\",\"",
          " \"",
          "\" ");

  @ParameterizedTest
  @CsvSource({"1, 1, ','", "2, 2, ','", "3, 5, ';'", "4, 3, '\t'", "5, 70, ','", "6, 5000, '|'"})
  void oddRowsAmongOrdinaryOnes(int seed, int width, char separator) throws IOException {
    Random random = new Random(seed);
    List<String> names = new ArrayList<>();
    while (names.size() < width) {
      names.add("c" + names.size());
    }
    String header = String.join(Character.toString(separator), names);
    WantedColumns selection =
        new WantedColumns(List.of("c0", "c" + (width - 1), WantedColumns.RECORD), false);
    ReadOptions options = new ReadOptions().delimiter(separator).quoting(Quoting.STANDARD);
    CsvLayout layout =
        CsvLayout.of("t.csv", (header + "\n").getBytes(UTF_8), options, selection, note -> {});
    int[] fields = layout.header().fields(selection, "t.csv");
    for (int round = 0; round < 60; round++) {
      String lineEnd = round % 2 == 0 ? "\n" : "\r\n";
      StringBuilder text = new StringBuilder();
      while (text.length() < 50_000 + 300 * width) {
        for (int field = 0; field < width; field++) {
          String quote = random.nextInt(2) < round % 3 ? "\"" : "";
          String digits = Long.toString(random.nextLong() >>> random.nextInt(1, Long.SIZE));
          var cell = new StringBuilder(quote + (random.nextInt(20) == 0 ? "" : digits) + quote);
          if (random.nextInt(2 * width * (round + 1)) == 0) {
            String oddity = ODDITIES.get(random.nextInt(ODDITIES.size()));
            // The first rounds have no quotes at all.
            cell.insert(
                random.nextInt(cell.length() + 1), round < 9 ? oddity.replace('"', 'q') : oddity);
          }
          text.append(cell);
          text.append(field < width - 1 ? separator : lineEnd);
        }
        text.append(random.nextInt(200) == 0 ? "\ufeff" + header + lineEnd : "");
      }
      text.append(round % 4 == 0 ? "(3 rows)" + lineEnd : "\"" + lineEnd + "x\"" + lineEnd);
      List<Object> expected = read(layout, fields, text.toString(), round % 4 == 0, false);
      assertThat(expected).hasSizeGreaterThan(3);
      assertThat(read(layout, fields, text.toString(), round % 4 == 0, true)).isEqualTo(expected);
    }
  }

  private static List<Object> read(
      CsvLayout layout, int[] fields, String text, boolean last, boolean quick) {
    Block block = Block.of(("\n" + text).getBytes(UTF_8));
    block.start = 1;
    block.last = last;
    // Without any marks, no row looks ordinary.
    byte[] marked = quick ? block.bytes : new byte[block.bytes.length];
    block.quoted = block.marks.find(marked, 0, block.length, layout.syntax().separator());
    List<Object> read = new ArrayList<>();
    try {
      new CsvParser(layout, fields, false, read::add)
          .parse(
              block,
              batch -> {
                for (int row = 0; row < batch.chosen; row++) {
                  read.add(batch.lines[row]);
                  for (Column column : batch.columns) {
                    read.add(Values.decode(column.bytes, column.starts[row], column.ends[row]));
                  }
                }
              });
    } catch (FilePart.Abandoned e) {
      read.add(block.part.fatal);
    }
    Collections.addAll(read, block.part.lines, block.part.malformed, block.part.examples);
    return read;
  }
}
