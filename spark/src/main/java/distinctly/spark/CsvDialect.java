package distinctly.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.csv.CSVOptions;
import org.jspecify.annotations.Nullable;

/**
 * How a table is written, from options that have the names of Spark's.
 *
 * @param quoting null to read the standard style, and stop at any sign of another
 * @param multiLine whether cells may hold line breaks, so that a file cannot be split
 */
record CsvDialect(
    char separator, @Nullable Quoting quoting, boolean header, boolean multiLine, String encoding)
    implements Serializable {
  /** The command line's styles of quoting. */
  enum Quoting {
    STANDARD,
    BACKSLASH,
    NONE,
    ESCAPES
  }

  private static final List<String> OPTIONS =
      List.of("sep", "delimiter", "header", "multiLine", "encoding", "charset");

  CsvDialect {
    if (!Charset.isSupported(encoding)) {
      throw new IllegalArgumentException("there is no encoding '" + encoding + "'");
    }
    encoding = Charset.forName(encoding).name();
    if (!multiLine && !encoding.equals(UTF_8.name())) {
      throw new IllegalArgumentException("only UTF-8 can be split; leave out multiLine=false");
    }
  }

  /** Takes options whose names ignore letter case. */
  static CsvDialect of(
      Map<String, String> options, String usualSeparator, @Nullable Quoting quoting) {
    for (String name : options.keySet()) {
      if (CSVOptions.getAllOptions().exists(name::equalsIgnoreCase)
          && OPTIONS.stream().noneMatch(name::equalsIgnoreCase)) {
        throw new IllegalArgumentException(
            "CSV has no option '"
                + name
                + "' here, only "
                + String.join(", ", OPTIONS)
                + "; see also --quoting");
      }
    }
    return new CsvDialect(
        character(options.getOrDefault("sep", options.getOrDefault("delimiter", usualSeparator))),
        quoting,
        isOn(options, "header"),
        isOn(options, "multiLine"),
        options.getOrDefault("encoding", options.getOrDefault("charset", UTF_8.name())));
  }

  private static char character(String text) {
    if (!text.matches("\\p{ASCII}|\\\\t")) {
      throw new IllegalArgumentException(
          "a separator is one ASCII character, and not '" + text + "'");
    }
    return text.length() == 1 ? text.charAt(0) : '\t';
  }

  private static boolean isOn(Map<String, String> options, String name) {
    String value = options.getOrDefault(name, "true");
    if (!value.matches("(?i)true|false")) {
      throw new IllegalArgumentException(name + " is true or false, and not '" + value + "'");
    }
    return Boolean.parseBoolean(value);
  }
}
