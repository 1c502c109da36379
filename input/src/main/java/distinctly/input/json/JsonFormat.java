package distinctly.input.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import distinctly.input.bytes.Words;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.format.OpenFile;
import distinctly.input.record.WantedColumns;
import distinctly.input.stream.Text;
import distinctly.input.text.Block;
import distinctly.input.text.Framing;
import distinctly.input.text.Parser;
import distinctly.input.text.TextFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** JSON objects: one to a line, back to back, or in an array that may be in a wrapping object. */
public final class JsonFormat implements TextFormat {
  private static final int SAMPLE_BYTES = 1 << 13;

  /** Equal ones make parsers that read alike, so a reader of many texts can keep its parser. */
  private record Parsers(WantedColumns wanted, String prefix, ReadDiagnostics diagnostics)
      implements Supplier<Parser> {
    @Override
    public Parser get() {
      return new JsonParser(wanted, prefix, diagnostics.keysSeen);
    }
  }

  @Override
  public String name() {
    return "jsonl";
  }

  @Override
  public List<String> extensions() {
    return List.of("json", "jsonl", "ndjson");
  }

  /** Looks at two lines, since a cut or a banner often spoils the first. */
  @Override
  public boolean recognises(byte[] head) {
    Block sample = Block.of(Arrays.copyOf(head, Math.min(head.length, SAMPLE_BYTES)));
    byte[] bytes = sample.bytes;
    int at = Words.skipSpace(bytes, 0);
    for (int line = 0; line < 2 && at < sample.length; line++) {
      int next = Words.skipSpace(bytes, at + 1);
      if (next < sample.length
          && (bytes[at] == '{' ? "\"}" : bytes[at] == '[' ? "{]" : "").indexOf(bytes[next]) >= 0) {
        return true;
      }
      at = Words.skipSpace(bytes, Words.lineEnd(bytes, at));
    }
    return false;
  }

  /** One whole record is enough. So is the start of a text that may never have a line end. */
  @Override
  public boolean canStart(byte[] head) {
    String lines = new String(head, 0, Words.lastLineEnd(head, 0, head.length) + 1, ISO_8859_1);
    return lines.strip().endsWith("}")
        || (lines.isBlank() && recognises(head) && !new JsonOutline(head, List.of()).isLines)
        || (recognises(head) && head[Words.skipSpace(head, 0)] == '[');
  }

  @Override
  public Layout layout(OpenFile file, WantedColumns wanted) throws IOException {
    List<String> names = new ArrayList<>(wanted.names());
    names.removeAll(List.of(WantedColumns.RECORD));
    var outline = new JsonOutline(file.text().head, names);
    JsonWrapper wrapper = JsonWrapper.of(outline, names, file::note);
    boolean rewrite = !outline.isLines || !wrapper.path().isEmpty();
    Text text =
        rewrite
            ? file.rewritten(new JsonRecords(file.text(), wrapper.path(), file.live()))
            : file.text();
    ReadDiagnostics diagnostics = file.diagnostics();
    diagnostics.expectKeys(
        wanted, () -> JsonParser.keysOf(text.wholeLines()), file.source().name());
    var parsers = new Parsers(wanted, wrapper.prefix(), diagnostics);
    return new Layout(text, 0, Framing.LINES, parsers, rewrite ? "record" : "line");
  }
}
