package distinctly.spark;

import static org.apache.spark.sql.functions.udf;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/** The rollup's input: Spark's readers, set up to give the values that the command line reads. */
final class Events {
  private static final Pattern EXTENSION =
      Pattern.compile(".*\\.(csv|tsv|json|jsonl|ndjson|parquet|orc|avro)(?:\\.\\w+)?");

  /** Some columns of every event. */
  record Selection(StructType schema, JavaRDD<InternalRow> rows) {}

  private final Dataset<Row> rows;
  private final String source;
  private final Map<String, String> options;
  private final CollectionAccumulator<String> foundKeys;

  private Events(SparkSession spark, String[] paths, String source, Map<String, String> options) {
    String reader = source.equals("json") ? "text" : source;
    this.rows = spark.read().format(reader).options(options).load(paths);
    this.source = source;
    this.options = options;
    this.foundKeys = spark.sparkContext().collectionAccumulator();
  }

  /** Opens the paths. The format is taken from the files' names unless it is given. */
  static Events read(
      SparkSession spark, String[] paths, @Nullable String format, Map<String, String> given)
      throws IOException {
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
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(defaults(source, name));
    options.putAll(given);
    if (source.equals("parquet")) {
      for (String path : paths) {
        refuseTable(spark, new Path(path));
      }
    } else if (source.equals("json")) {
      if (namesEncoding(options)) {
        throw new IllegalArgumentException("JSON must be UTF-8, and takes no encoding");
      }
      options.putIfAbsent("wholetext", options.getOrDefault("multiLine", "false"));
    }
    return new Events(spark, paths, source, options);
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
    } else if (source.equals("parquet") || source.equals("orc")) {
      options.put("mergeSchema", "true"); // or a column is unknown unless the first file has it
    }
    return options;
  }

  private static boolean namesEncoding(Map<String, String> options) {
    return options.containsKey("encoding") || options.containsKey("charset");
  }

  /** Refuses a table, or a partition of one, whose Parquet files also hold its deleted rows. */
  private static void refuseTable(SparkSession spark, Path path) throws IOException {
    FileSystem files = path.getFileSystem(spark.sparkContext().hadoopConfiguration());
    Path table = files.makeQualified(path);
    while (table.getName().matches(".*[=*].*")) {
      table = table.getParent();
    }
    if (files.exists(new Path(table, "_delta_log")) || files.exists(new Path(table, ".hoodie"))) {
      throw new IllegalArgumentException(
          table + " is a table that keeps deleted rows; read it with --format delta or hudi");
    }
  }

  /** Returns the named columns, in order. */
  Selection select(List<String> names, boolean skipMalformed) {
    if (!source.equals("json")) {
      Dataset<Row> columns = rows.select(names.stream().map(this::column).toArray(Column[]::new));
      return new Selection(columns.schema(), columns.queryExecution().toRdd().toJavaRDD());
    }
    var schema = new StructType();
    for (String name : names) {
      schema = schema.add(name, DataTypes.StringType);
    }
    boolean wholeFiles = Boolean.parseBoolean(options.get("wholetext"));
    var parse = new JsonRows(names, List.of(rows.columns()), wholeFiles, skipMalformed, foundKeys);
    return new Selection(schema, rows.queryExecution().toRdd().toJavaRDD().flatMap(parse));
  }

  /** Refuses a JSON key that no record had, which is known only once all have been read. */
  void checkFound(List<String> names) {
    for (String name : names) {
      if (source.equals("json") && !foundKeys.value().contains(name)) {
        throw new IllegalArgumentException(
            "no record has the key '" + name + "'; letter case counts in JSON");
      }
    }
  }

  private Column column(String name) {
    String[] present = rows.columns();
    boolean csv = source.equals("csv");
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
    boolean encodingKnown = namesEncoding(options);
    UDF1<@Nullable String, @Nullable String> cell = text -> cellValue(text, name, encodingKnown);
    return csv ? udf(cell, DataTypes.StringType).apply(column) : column;
  }

  private Column quoted(String name) {
    return rows.col("`" + name.replace("`", "``") + "`");
  }

  private static @Nullable String cellValue(
      @Nullable String cell, String column, boolean encodingKnown) {
    // Spark has put this character for any byte that is not UTF-8, which makes unlike ids alike.
    if (cell != null && !encodingKnown && cell.indexOf('\ufffd') >= 0) {
      throw new MalformedRecordException(
          "column '%s': '%s' may not be UTF-8; name the encoding, as in --option encoding=ISO-8859-1 or encoding=UTF-8"
              .formatted(column, cell));
    }
    return cell == null ? null : Numbers.inCell(cell);
  }
}
