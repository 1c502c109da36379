package distinctly.spark;

import static org.apache.spark.sql.functions.udf;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** The rollup's input: Spark's readers, set up to give the values that the command line reads. */
final class Events {
  private static final Pattern EXTENSION =
      Pattern.compile(".*\\.(csv|tsv|json|jsonl|ndjson|parquet|orc|avro)(?:\\.\\w+)?");

  /** A whole number as exports write it: 42.0 or 1.2E+15. */
  private static final Pattern WHOLE_NUMBER =
      Pattern.compile("(?:0|-?[1-9]\\d*)\\.0+|-?\\d{1,40}(?:\\.\\d{1,40})?[eE]\\+[0-3]\\d");

  private final Dataset<Row> rows;
  private final boolean csv;

  private Events(Dataset<Row> rows, boolean csv) {
    this.rows = rows;
    this.csv = csv;
  }

  /** Opens the paths. The format is taken from the files' names unless it is given. */
  static Events read(
      SparkSession spark, String[] paths, @Nullable String format, Map<String, String> options) {
    // A folder named shop=007 holds the shop 007, not 7.
    spark.conf().set("spark.sql.sources.partitionColumnTypeInference.enabled", false);
    // With pruning, a row with too many or too few cells would pass unnoticed.
    spark.conf().set("spark.sql.csv.parser.columnPruning.enabled", false);
    String name = format == null ? formatOf(spark, paths) : format.toLowerCase(Locale.ROOT);
    String source =
        switch (name) {
          case "tsv" -> "csv";
          case "jsonl", "ndjson" -> "json";
          default -> name;
        };
    var reader = spark.read().format(source).options(defaults(source, name)).options(options);
    return new Events(reader.load(paths), source.equals("csv"));
  }

  private static String formatOf(SparkSession spark, String[] paths) {
    Set<String> formats = new TreeSet<>();
    for (String file : spark.read().text(paths).inputFiles()) {
      var name = EXTENSION.matcher(file.toLowerCase(Locale.ROOT));
      formats.add(name.matches() ? name.group(1).replaceAll("jsonl|ndjson", "json") : "unknown");
    }
    if (formats.isEmpty()) {
      throw new IllegalArgumentException("there are no files in " + String.join(", ", paths));
    } else if (formats.size() > 1 || formats.contains("unknown")) {
      throw new IllegalArgumentException(
          "the files' names do not settle their format " + formats + "; give it with --format");
    }
    return formats.iterator().next();
  }

  private static Map<String, String> defaults(String source, String name) {
    Map<String, String> options = new HashMap<>();
    if (source.equals("csv")) {
      options.put("mode", "FAILFAST");
      options.put("sep", name.equals("tsv") ? "\t" : ",");
      options.put("header", "true");
      options.put("enforceSchema", "false"); // or files with another column order are misread
      options.put("escape", "\"");
      options.put("multiLine", "true");
      options.put("ignoreLeadingWhiteSpace", "true");
      options.put("ignoreTrailingWhiteSpace", "true");
    } else if (source.equals("json")) {
      options.put("mode", "FAILFAST");
      options.put("prefersDecimal", "true"); // or one 42.0 costs all ids their digits above 2^53
    } else if (source.equals("parquet") || source.equals("orc")) {
      options.put("mergeSchema", "true"); // or a column is unknown unless the first file has it
    }
    return options;
  }

  /** Returns the named columns, in order. */
  Dataset<Row> select(List<String> names) {
    return rows.select(names.stream().map(this::column).toArray(Column[]::new));
  }

  private Column column(String name) {
    String[] present = rows.columns();
    Column column;
    if (Arrays.stream(present).anyMatch(name::equalsIgnoreCase)) {
      column = quoted(name);
    } else if (csv && name.matches("[1-9]\\d{0,5}") && Integer.parseInt(name) <= present.length) {
      column = quoted(present[Integer.parseInt(name) - 1]);
    } else if (Arrays.stream(present).anyMatch(name.replaceFirst("\\..*", "")::equalsIgnoreCase)) {
      column = rows.col(name);
    } else {
      throw new IllegalArgumentException(
          "there is no column '" + name + "'; the columns are " + String.join(", ", present));
    }
    UDF1<@Nullable String, @Nullable String> cell = Events::cellValue;
    return csv ? udf(cell, DataTypes.StringType).apply(column) : column;
  }

  private Column quoted(String name) {
    return rows.col("`" + name.replace("`", "``") + "`");
  }

  private static @Nullable String cellValue(@Nullable String cell) {
    boolean candidate = cell != null && (cell.indexOf('+') > 0 || cell.indexOf(".0") > 0);
    if (!candidate || !WHOLE_NUMBER.matcher(cell).matches()) {
      return cell;
    }
    BigDecimal number = new BigDecimal(cell).stripTrailingZeros();
    return number.scale() > 0 ? cell : number.toPlainString();
  }
}
