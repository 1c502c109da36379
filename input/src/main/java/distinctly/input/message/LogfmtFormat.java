package distinctly.input.message;

import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.format.OpenFile;
import distinctly.input.record.FilePart;
import distinctly.input.record.Header;
import distinctly.input.record.WantedColumns;
import distinctly.input.text.Block;
import distinctly.input.text.TextFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lines of {@code key=value} pairs, perhaps behind a prefix. */
public final class LogfmtFormat implements TextFormat {
  private static final int SAMPLE_BYTES = 1 << 12;

  @Override
  public String name() {
    return "logfmt";
  }

  @Override
  public List<String> extensions() {
    return List.of("logfmt");
  }

  /** Most lines must have pairs, and there must be more than one key. */
  @Override
  public boolean recognises(byte[] head) {
    Block sample = Block.of(Arrays.copyOf(head, Math.min(head.length, SAMPLE_BYTES)));
    return keys(sample).size() > 1 && sample.part.records >= sample.part.otherLines;
  }

  @Override
  public Layout layout(OpenFile file, WantedColumns wanted) {
    ReadDiagnostics diagnostics = file.diagnostics();
    diagnostics.expectKeys(
        wanted, () -> new Header(keys(Block.of(file.text().wholeLines()))), file.source().name());
    return Layout.ofLines(file.text(), 0, () -> new LogfmtParser(wanted, diagnostics.keysSeen));
  }

  private static List<String> keys(Block lines) {
    Set<String> keys = new LinkedHashSet<>();
    try {
      new LogfmtParser(WantedColumns.ALL, keys).parse(lines, batch -> {});
    } catch (FilePart.Abandoned tooMany) {
      // The keys found so far will do.
    }
    return new ArrayList<>(keys);
  }
}
