package distinctly.engine.flags;

import distinctly.grammar.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The groups that an answer has rows for. */
public final class GroupOptions {
  @Option(
      names = "--by",
      paramLabel = "COLS",
      description = "Count separately for each value of these columns.")
  public List<String> by = new ArrayList<>();

  @Option(names = "--top", paramLabel = "N", description = "Show only the N largest groups.")
  private @Nullable Integer top;

  public String[] columns() {
    String[] columns = OptionValues.columns(by);
    if (ColumnNames.sorted(List.of(columns)).size() < columns.length) {
      throw new IllegalArgumentException("--by names a column twice");
    }
    return columns;
  }

  public int most() {
    if (top != null && (top < 1 || by.isEmpty())) {
      throw new IllegalArgumentException("--top takes a number from 1 up, and needs --by");
    }
    return top == null ? Integer.MAX_VALUE : top;
  }
}
