package distinctly.engine.flags;

import distinctly.grammar.ColumnNames;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the arguments of several commands have in common. */
public final class OptionValues {
  public static final String FILES =
      "Data files, compressed or not, or folders. Default: standard input.";
  public static final String ID =
      "The columns that identify a thing, by name or number. Default: the whole line.";

  private OptionValues() {}

  /** Returns the columns in the lists of an option, which may be repeated. */
  public static String[] columns(List<String> lists) {
    return lists.isEmpty()
        ? new String[0]
        : ColumnNames.parse(String.join(",", lists)).toArray(new String[0]);
  }

  /** Reads an option's value, or returns null if the option was not given. */
  public static <T> @Nullable T parse(@Nullable String value, Function<String, T> parser) {
    return value == null ? null : parser.apply(value);
  }
}
