package distinctly.input.log;

import distinctly.grammar.ColumnNames;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.csv.CsvFormat;
import distinctly.input.format.OpenFile;
import distinctly.input.layout.LineLayout;
import distinctly.input.layout.LineScanner;
import distinctly.input.layout.Sample;
import distinctly.input.record.Header;
import distinctly.input.record.WantedColumns;
import distinctly.input.text.Block;
import distinctly.input.text.Parser;
import distinctly.input.text.TextFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A table with a header whose cells have one or more spaces between them, such as a flow log. */
public final class SpacedFormat implements TextFormat {
  private static final int SAMPLE_BYTES = 1 << 12;

  @Override
  public String name() {
    return "spaces";
  }

  /** A list of people's names has spaces too, so a column must be asked for or hold numbers. */
  @Override
  public boolean recognises(byte[] head, WantedColumns wanted) {
    Block sample = Block.of(Arrays.copyOf(head, Math.min(head.length, SAMPLE_BYTES)));
    int start = Words.skipSpace(sample.bytes, 0);
    if (start >= sample.length) {
      return false;
    }
    int end = Words.lineEnd(sample.bytes, start);
    String top = Values.decode(sample.bytes, start, end);
    List<String> names = names(top);
    boolean asked = wanted.all() && names.size() > 2;
    for (String name : wanted.names()) {
      asked |= ColumnNames.indexOf(names, name) >= 0;
    }
    for (char separator : CsvFormat.SEPARATORS.toCharArray()) {
      asked &= top.indexOf(separator) < 0;
    }
    if (!asked || names.size() < 2 || Sample.isStamped(top)) {
      return false;
    }
    var scanner = new LineScanner(LineLayout.ofColumns(names, " "));
    int balance = 0;
    for (int at = end; (at = Words.skipSpace(sample.bytes, at)) < sample.length; at = end) {
      end = Words.lineEnd(sample.bytes, at);
      balance += scanner.scan(sample.bytes, at) == LineScanner.MISFIT ? -1 : 1;
    }
    return balance >= 0;
  }

  @Override
  public Layout layout(OpenFile file, WantedColumns wanted) {
    Block head = Block.of(file.text().wholeLines());
    int start = Math.max(0, Math.min(Words.skipSpace(head.bytes, 0), head.length - 1));
    int end = head.length == 0 ? 0 : Words.lineEnd(head.bytes, start);
    byte[] top = Arrays.copyOfRange(head.bytes, start, end);
    var header = new Header(names(Values.decode(top, 0, top.length)));
    var columns = new LogColumns(header, header.fields(wanted, file.source().name()), false);
    return Layout.ofLines(
        file.text(), Parser.afterLine(head.bytes, end), () -> new RowParser(columns, top));
  }

  private static List<String> names(String header) {
    LogColumns.checkWidth(header);
    List<String> names = new ArrayList<>();
    String[] parts = header.split("\"", -1);
    for (int i = 0; i < parts.length; i++) {
      names.addAll(i % 2 == 1 ? List.of(parts[i]) : List.of(parts[i].split(" ", -1)));
    }
    names.removeAll(List.of(""));
    return names;
  }

  private static final class RowParser extends LogParser {
    private final byte[] top;
    private final LineReader reader;

    RowParser(LogColumns columns, byte[] top) {
      super(columns, false);
      this.top = top;
      reader = new LineReader(LineLayout.ofColumns(columns.header().names(), " "));
    }

    @Override
    int line(byte[] bytes, int start) {
      int end = reader.read(bytes, start);
      if (end == LineScanner.MISFIT) {
        return reject(bytes, start, "the row has more or fewer words than the header");
      }
      // Files that were joined repeat the header.
      boolean header = Arrays.equals(bytes, skipBlanks(bytes, start), end, top, 0, top.length);
      return header ? afterLine(bytes, end) : accept(bytes, start, end);
    }
  }
}
