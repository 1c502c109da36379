package distinctly.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A question about a file, as Distinctly, DuckDB and Polars are asked it.
 *
 * @param copies how often the file is named at the larger size; 1 if there is only one size
 */
record Workload(String name, String file, int copies, Reader reader, Question question) {
  /** How the peers read some files. They are told the layout, which spares them our sniffing. */
  record Reader(String duckDb, String polars) {
    static Reader csv(String sqlColumns) {
      return new Reader(
          "read_csv(%s, auto_detect=false, header=true, columns={" + sqlColumns + "})",
          "pl.scan_csv(%s, infer_schema=False)");
    }

    static Reader events(String idType) {
      return csv(
          "time:'TIMESTAMP', user:'" + idType + "', page:'VARCHAR', country:'VARCHAR', ms:'INT'");
    }
  }

  /** Our options, and each peer's query around its reader. */
  record Question(String options, String duckDb, String polars) {
    static Question count(String options, String column) {
      return new Question(
          options,
          "SELECT approx_count_distinct(" + column + ") FROM %s",
          "%s.select(pl.col('" + column + "').approx_n_unique())");
    }

    static Question byDayAndPage(String polarsDay) {
      return new Question(
          "--id user --time time --by day,page",
          "SELECT time::DATE, page, approx_count_distinct(user) FROM %s GROUP BY ALL"
              + " ORDER BY 1, 3 DESC",
          "%s.group_by(pl.col('time')."
              + polarsDay
              + ", 'page').agg(pl.col('user').approx_n_unique())"
              + ".sort('time', 'user', descending=[False, True])");
    }
  }

  /** A name in front of a file's, for a file that is piped in. */
  static final String PIPED = "- ";

  private static final Reader CSV = Reader.events("VARCHAR");
  private static final Reader PARQUET = new Reader("read_parquet(%s)", "pl.scan_parquet(%s)");
  private static final Reader WIDE = new Reader("read_csv(%s, all_varchar=true)", CSV.polars);
  private static final Reader LINES =
      new Reader(
          "read_csv(%s, auto_detect=false, header=false, quote='', columns={user:'VARCHAR'})",
          "pl.scan_csv(%s, has_header=False, quote_char=None, schema={'user': pl.String})");
  private static final Reader JSON =
      new Reader(
          "read_json(%s, format='newline_delimited', columns={user:'VARCHAR'})",
          "pl.scan_ndjson(%s, schema={'user': pl.String})");
  private static final Reader LOG =
      new Reader(
          "read_csv(%s, auto_detect=false, header=false, delim=' ', columns={ip:'VARCHAR',"
              + " b:'VARCHAR', c:'VARCHAR', time:'VARCHAR', e:'VARCHAR', f:'VARCHAR', g:'VARCHAR',"
              + " h:'VARCHAR', i:'VARCHAR', agent:'VARCHAR'})",
          "pl.scan_csv(%s, has_header=False, separator=' ', schema={name: pl.String for name in"
              + " 'ip b c time e f g h i agent'.split()})");

  private static final Question USERS = Question.count("--id user", "user");
  private static final Question GROUPED = Question.byDayAndPage("str.head(10)");
  private static final Question TOP_USERS =
      new Question(
          "--id page --by user --top 10",
          "SELECT user, approx_count_distinct(page) FROM %s GROUP BY ALL ORDER BY 2 DESC LIMIT 10",
          "%s.group_by('user').agg(pl.col('page').approx_n_unique()).top_k(10, by='page')");
  private static final Question COLUMNS =
      new Question(
          "",
          "SELECT approx_count_distinct(COLUMNS(*)) FROM %s",
          "%s.select(pl.all().approx_n_unique())");
  private static final Question VISITORS =
      new Question(
          "--id ip,agent --by day",
          "SELECT time[2:12], approx_count_distinct((ip, agent)) FROM %s GROUP BY ALL",
          "%s.group_by(pl.col('time').str.slice(1, 11))"
              + ".agg((pl.col('ip') + pl.col('agent')).approx_n_unique())");
  private static final Question ONE_DAY =
      new Question(
          "--id user --time time --where day=2026-07-01",
          USERS.duckDb + " WHERE time >= '2026-07-01' AND time < '2026-07-02'",
          USERS.polars.formatted(
              "%s.filter(pl.col('time').is_between(pl.datetime(2026, 7, 1),"
                  + " pl.datetime(2026, 7, 2), closed='left'))"));

  /** The work that has targets. */
  static final List<Workload> USUAL =
      List.of(
          new Workload("csv", "events.csv", 5, CSV, USERS),
          new Workload("quoted", "quoted.csv", 5, CSV, USERS),
          new Workload("grouped", "events.csv", 5, CSV, GROUPED),
          new Workload("users", "events.csv", 1, CSV, TOP_USERS),
          new Workload("columns", "events.csv", 5, CSV, COLUMNS),
          new Workload("jsonl", "events.jsonl", 5, JSON, USERS),
          new Workload("log", "access.log", 5, LOG, VISITORS),
          new Workload("csv-gzip", "events.csv.gz", 1, CSV, USERS),
          new Workload("log-gzip", "access.log.gz", 1, LOG, VISITORS),
          new Workload("snappy", "events.parquet", 5, PARQUET, USERS),
          new Workload("zstd", "zstd.parquet", 5, PARQUET, USERS),
          new Workload("longs", "longs.parquet", 5, PARQUET, USERS),
          new Workload(
              "parquet-grouped", "events.parquet", 5, PARQUET, Question.byDayAndPage("dt.date()")),
          new Workload("one-day", "year.parquet", 5, PARQUET, ONE_DAY));

  /** Other shapes of the same data. */
  static final List<Workload> OTHER =
      List.of(
          new Workload("lines", "ids.txt", 5, LINES, Question.count("", "user")),
          new Workload("integers", "integers.csv", 5, Reader.events("BIGINT"), USERS),
          new Workload("emails", "emails.csv", 5, CSV, USERS),
          new Workload("crlf", "crlf.csv", 5, CSV, USERS),
          new Workload("wide", "wide.csv", 5, WIDE, USERS),
          new Workload("shuffled", "shuffled.csv", 5, CSV, GROUPED),
          new Workload("agents", "agents.log", 5, LOG, VISITORS),
          new Workload("rotated", "rotated/", 1, LOG, VISITORS),
          new Workload("small-files", "small/", 1, JSON, USERS),
          new Workload("piped", PIPED + "events.csv", 1, CSV, USERS),
          new Workload("small", "small.csv", 1, CSV, USERS));

  /** Returns the file's name in the folder of data. */
  String stored() {
    return file.replace(PIPED, "");
  }

  /** Returns our command and the peers', for so many copies of the file at a path. */
  List<List<String>> commands(Path path, int count) {
    boolean piped = file.startsWith(PIPED);
    String pattern = piped ? "/dev/stdin" : path + (file.endsWith("/") ? "/*" : "");
    String list = Collections.nCopies(count, "'" + pattern + "'").toString();
    String frame =
        question.polars.formatted(
            reader.polars.formatted(piped ? "sys.stdin.buffer.read()" : list));
    List<List<String>> commands =
        List.of(
            ours(piped ? "-" : path.toString(), count),
            List.of(
                "duckdb",
                "-csv",
                "-noheader",
                "-c",
                question.duckDb.formatted(reader.duckDb.formatted(list))),
            List.of(
                "python3",
                "-c",
                "import sys, polars as pl; "
                    + frame
                    + ".collect(engine='streaming').write_csv(sys.stdout, include_header=False)"));
    return piped ? commands.stream().map(command -> fed(path, command)).toList() : commands;
  }

  private List<String> ours(String path, int count) {
    List<String> command = new ArrayList<>();
    Collections.addAll(command, "./distinctly", question.equals(COLUMNS) ? "columns" : "count");
    command.addAll(Collections.nCopies(count, path));
    command.addAll(question.options.isEmpty() ? List.of() : List.of(question.options.split(" ")));
    return command;
  }

  private static List<String> fed(Path file, List<String> command) {
    List<String> shell = new ArrayList<>(List.of("sh", "-c", "cat \"$0\" | \"$@\"", "" + file));
    shell.addAll(command);
    return shell;
  }
}
