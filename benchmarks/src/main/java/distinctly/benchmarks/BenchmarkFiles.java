package distinctly.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files that whole programs are timed on. Each is made when it is first needed. */
record BenchmarkFiles(Programs programs) {
  static final int RECORDS = 10_000_000;

  /** A shell command that makes the file {@code $1} from the file {@code $0}. */
  private record Recipe(String from, String command) {}

  private static final String TEXT = "read_csv('$0', all_varchar=true)";
  private static final String TYPED = "read_csv('$0', types={time: 'TIMESTAMP', ms: 'INT'})";
  private static final String MORE_COLUMNS =
      IntStream.rangeClosed(1, 45)
          .mapToObj(i -> "hash(ms, " + i + ") % " + (1 << i % 24) + " AS c" + i)
          .collect(Collectors.joining(", "));

  private static final Map<String, Recipe> RECIPES =
      Map.ofEntries(
          table("quoted.csv", "FROM " + TEXT, "FORMAT csv, FORCE_QUOTE *"),
          table("integers.csv", withUser("hash(user) % 1000000000", TEXT), "FORMAT csv"),
          table(
              "emails.csv",
              withUser("left(md5(user), (6 + hash(user) % 14)::INT) || '@example.com'", TEXT),
              "FORMAT csv"),
          table(
              "wide.csv",
              "SELECT " + MORE_COLUMNS + ", * FROM (FROM " + TEXT + " LIMIT 2500000)",
              "FORMAT csv"),
          table("events.parquet", "FROM " + TYPED, "FORMAT parquet"),
          table("zstd.parquet", "FROM " + TYPED, "FORMAT parquet, COMPRESSION zstd"),
          table("longs.parquet", withUser("(hash(user) >> 1)::BIGINT", TYPED), "FORMAT parquet"),
          table(
              "year.parquet",
              "SELECT * REPLACE (TIMESTAMP '2026-01-01' + to_seconds(datediff('second',"
                  + " TIMESTAMP '2026-01-01', time) * 365 // 70) AS time) FROM "
                  + TYPED,
              "FORMAT parquet"),
          table("three.parquet", "FROM " + TYPED + " LIMIT 3", "FORMAT parquet"),
          shell("crlf.csv", "events.csv", "sed 's/$/\\r/' $0 >$1"),
          shell("small.csv", "events.csv", "head -100001 $0 >$1"),
          shell("three.csv", "events.csv", "head -4 $0 >$1"),
          shell("events.csv.gz", "events.csv", "gzip <$0 >$1"),
          shell("access.log.gz", "access.log", "gzip <$0 >$1"),
          shell(
              "rotated/", "access.log", "mkdir $1; split -n l/30 --filter 'gzip >$FILE.gz' $0 $1/"),
          shell(
              "small/",
              "events.jsonl",
              "mkdir $1; head -1000000 $0 | split -l 200 -a 3 --additional-suffix .jsonl - $1/"));

  private static Map.Entry<String, Recipe> shell(String name, String from, String command) {
    return Map.entry(name, new Recipe(from, command));
  }

  private static Map.Entry<String, Recipe> table(String name, String query, String options) {
    return shell(
        name, "events.csv", "duckdb -c \"COPY (" + query + ") TO '$1' (" + options + ")\"");
  }

  private static String withUser(String id, String table) {
    return "SELECT * REPLACE (" + id + " AS user) FROM " + table;
  }

  /** Returns a file or, if the name ends with a slash, a folder of them. */
  Path get(String name) throws IOException, InterruptedException {
    Path file = programs.folder().resolve(name);
    Recipe recipe = RECIPES.get(name);
    if (recipe == null) {
      EventFiles.write(file, records(name));
    } else if (!Files.exists(file)) {
      Path partial = Path.of(file + ".partial");
      programs.output(List.of("sh", "-ec", recipe.command, "" + get(recipe.from), "" + partial));
      Files.move(partial, file);
    }
    return file;
  }

  /** Returns how many records a generated file has, so that all have about the same size. */
  static int records(String name) {
    return switch (name.substring(name.indexOf('.') + 1)) {
      case "txt" -> 2 * RECORDS;
      case "csv" -> RECORDS;
      case "jsonl" -> RECORDS / 2;
      default -> RECORDS * 2 / 5;
    };
  }

  static long megabytes(Path path) throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      return files.mapToLong(file -> file.toFile().length()).sum() / 1_000_000;
    }
  }
}
