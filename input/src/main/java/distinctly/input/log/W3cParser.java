package distinctly.input.log;

import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.layout.LineLayout;
import distinctly.input.layout.LineScanner;
import distinctly.input.text.Framing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a W3C extended log, in which each {@code #Fields} line names the fields of those below. */
final class W3cParser extends LogParser {
  static final String FIELDS = "#Fields:";

  static final Framing FRAMING =
      new Framing() {
        @Override
        public String heading() {
          return FIELDS;
        }
      };

  private String heading = "";
  private @Nullable LineReader reader;

  W3cParser(LogColumns columns) {
    super(columns, true);
  }

  static LineLayout layout(String heading, String separator) {
    LogColumns.checkWidth(heading);
    String names = heading.substring(FIELDS.length()).strip();
    return LineLayout.ofColumns(List.of(names.split("\\s+", -1)), separator);
  }

  @Override
  protected void startBlock() {
    follow(block.heading);
  }

  private void follow(String fields) {
    reader = fields.equals(heading) ? reader : null;
    heading = fields;
  }

  @Override
  int line(byte[] bytes, int start) {
    if (bytes[start] == '#') {
      int end = Words.lineEnd(bytes, start);
      String directive = Values.decode(bytes, start, end);
      follow(directive.startsWith(FIELDS) ? directive : heading);
      return afterLine(bytes, end);
    } else if (heading.isEmpty()) {
      return reject(bytes, start, "no #Fields line comes before it");
    }
    int end = reader == null ? LineScanner.MISFIT : reader.read(bytes, start);
    if (end == LineScanner.MISFIT) {
      // IIS separates values with spaces and CloudFront with tabs, but both name them with spaces.
      boolean tabs = bytes[Words.find(bytes, start, (byte) '\t')] == '\t';
      reader = new LineReader(layout(heading, tabs ? "\t" : " "));
      end = reader.read(bytes, start);
    }
    return end == LineScanner.MISFIT
        ? reject(bytes, start, "its fields are not those that #Fields names")
        : accept(bytes, start, end);
  }
}
