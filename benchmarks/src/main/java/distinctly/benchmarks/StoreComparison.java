package distinctly.benchmarks;

import static distinctly.benchmarks.HangEvents.DAYS;
import static distinctly.benchmarks.HangEvents.LAST;
import static distinctly.benchmarks.Programs.distinctly;
import static distinctly.benchmarks.Programs.print;
import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.core.Sketch;
import distinctly.interop.Dialect;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;

/**
 * Compares a store with DuckDB rescanning the events and with PostgreSQL's hll over daily rollups.
 * Run it from the checkout, with {@code duckdb} and {@code pg_config} on the path.
 *
 * <p>Arguments: a folder for 6 GB of data that the user postgres can reach; the number of events,
 * by default 50 million; and some of the steps prepare, ingest, duckdb, postgres, start, size,
 * questions and habits, by default all. Each needs the first two to have run once, except the last
 * two, which make what they lack and need no PostgreSQL. The step habits is {@link StoreHabits}.
 */
public final class StoreComparison {
  private static final int PARTS = 12;
  private static final int ROUNDS = 3;
  private static final int BHR_SAMPLE_DAYS = 5;

  /** With 2^15 registers HyperLogLog's error is 0.57%, the closest to our 0.54%. */
  private static final int HLL_PRECISION = 15;

  /** Rollups with hll's default for small sets, and without its lists of whole hashes. */
  private static final Map<String, Integer> ROLLUPS =
      new TreeMap<>(Map.of("standard", -1, "packed", 0));

  private final Path folder;
  private final HangEvents events;
  private final Programs programs;
  private final String store;
  private final List<String> parts = new ArrayList<>();

  private StoreComparison(Path folder, HangEvents events) {
    this.folder = folder;
    this.events = events;
    programs = new Programs(folder);
    store = folder.resolve("hangs.db").toString();
    for (int part = 0; part < PARTS; part++) {
      parts.add(folder.resolve("events-" + (char) ('a' + part) + ".csv").toString());
    }
  }

  /** Runs the steps. */
  public static void main(String[] args) throws IOException, InterruptedException {
    var comparison =
        new StoreComparison(
            Files.createDirectories(Path.of(args[0])).toAbsolutePath(),
            new HangEvents(args.length > 1 ? Integer.parseInt(args[1]) : 50_000_000));
    List<String> all =
        List.of("prepare", "ingest", "duckdb", "postgres", "start", "size", "questions", "habits");
    for (String step : args.length > 2 ? List.of(args).subList(2, args.length) : all) {
      switch (step) {
        case "prepare" -> comparison.prepare();
        case "ingest" -> comparison.ingest();
        case "duckdb" -> comparison.againstDuckDb();
        case "postgres" -> comparison.againstPostgres();
        case "start" -> comparison.start();
        case "size" -> comparison.size();
        case "questions" -> comparison.questions();
        case "habits" -> new StoreHabits(comparison.programs).run();
        default -> throw new IllegalArgumentException("the steps are " + all);
      }
    }
  }

  /** Makes whatever is missing of the CSV and Parquet files. */
  private void writeEvents() throws IOException, InterruptedException {
    for (int part = 0; part < PARTS; part++) {
      String csv = parts.get(part);
      if (!Files.exists(Path.of(csv))) {
        events.write(Path.of(csv), DAYS * part / PARTS, DAYS * (part + 1) / PARTS);
      }
      if (!Files.exists(Path.of(csv + ".parquet"))) {
        programs.output(
            duckdb(
                "COPY (SELECT make_timestamp(ts * 1000000)::DATE AS day, client_id::UUID AS id,"
                    + " signature FROM '%s') TO '%1$s.partial' (FORMAT parquet)".formatted(csv)));
        Files.move(Path.of(csv + ".partial"), Path.of(csv + ".parquet"));
      }
    }
  }

  /** Makes whatever is missing of those files and of the rollups. */
  private void prepare() throws IOException, InterruptedException {
    writeEvents();
    try (Postgres postgres = postgres()) {
      programs.output(
          postgres.psql(
              "SET client_min_messages = warning",
              "CREATE EXTENSION IF NOT EXISTS hll",
              "CREATE TABLE IF NOT EXISTS parts (name text)",
              "CREATE TABLE IF NOT EXISTS standard (day date, signature text, ids hll)",
              "CREATE TABLE IF NOT EXISTS packed (LIKE standard)"));
      String done = programs.output(postgres.psql("SELECT name FROM parts"));
      for (String csv : parts) {
        if (!done.contains(csv)) {
          programs.output(postgres.psql(rollUp(csv)));
        }
      }
      programs.output(postgres.psql("ANALYZE", "CHECKPOINT"));
    }
    Files.writeString(folder.resolve("truth.csv"), programs.output(duckdb(exactQuery())));
  }

  private static String[] rollUp(String csv) {
    List<String> sql = new ArrayList<>();
    sql.add("SET temp_buffers = '1GB'; SET enable_hashagg = off");
    sql.add("CREATE TEMP TABLE events (ts int, id text, signature text)");
    sql.add("\\copy events FROM '" + csv + "' (FORMAT csv, HEADER)");
    ROLLUPS.forEach(
        (table, threshold) ->
            sql.add(
                """
                INSERT INTO %s SELECT DATE 'epoch' + day, signature, hll_add_agg(hash, %s, 5, %s, 1)
                FROM (SELECT ts / 86400 AS day, signature, hll_hash_text(id) AS hash FROM events) e
                GROUP BY ROLLUP (signature), day
                """
                    .formatted(table, HLL_PRECISION, threshold)));
    sql.add("INSERT INTO parts VALUES ('" + csv + "')");
    return sql.toArray(String[]::new);
  }

  private void ingest() throws IOException, InterruptedException {
    List<String> count = distinctly("count --id client_id --time ts --by day,signature");
    count.addAll(parts);
    double[][] seconds = new double[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      Files.deleteIfExists(Path.of(store));
      seconds[0][round] = programs.time(count, 0);
      seconds[1][round] = programs.time(ingestion(), 1);
    }
    double counting = Programs.median(seconds[0]);
    double ingesting = Programs.median(seconds[1]);
    print(
        "Grouped count %.1f s, ingest %.1f s: %.2f of its speed",
        counting, ingesting, counting / ingesting);
  }

  private List<String> ingestion() {
    List<String> ingest = distinctly("ingest", store, "--id client_id --time ts --key signature");
    ingest.addAll(parts);
    return ingest;
  }

  /** Times a report's further figures against a plain one, and weekly cohorts against DuckDB. */
  private void questions() throws IOException, InterruptedException {
    writeEvents();
    if (!Files.exists(Path.of(store))) {
      programs.output(ingestion());
    }
    List<String> options =
        List.of("", "--compare", "--sort change", "--new", "--stickiness", "--every month");
    double[] seconds =
        programs.medians(
            2 * ROUNDS - 1,
            options.stream()
                .map(more -> distinctly("report", store, "--by signature " + more))
                .toList());
    print("| Report of every key | Seconds | Times the plain one |%n|---|--:|--:|");
    for (int i = 0; i < seconds.length; i++) {
      print(
          "| %s | %.2f | %.2f |",
          i == 0 ? "plain" : options.get(i), seconds[i], seconds[i] / seconds[0]);
    }

    print("%n| Weekly cohorts | Seconds | DuckDB, exact | Cells | Error of a share | Coverage |");
    print("|---|--:|--:|--:|--:|--:|");
    for (String kind : List.of("active", "first-seen")) {
      seconds =
          programs.medians(
              ROUNDS,
              List.of(
                  distinctly("retention", store, "--every week --output csv --cohort " + kind),
                  duckdb(WeeklyCohorts.exactQuery(folder, kind.equals("first-seen")))));
      String accuracy = WeeklyCohorts.accuracy(programs.output(0), programs.output(1));
      print("| %s | %.2f | %.2f | %s |", kind, seconds[0], seconds[1], accuracy);
    }
  }

  private void againstDuckDb() throws IOException, InterruptedException {
    Map<String, List<String>> peers = new LinkedHashMap<>();
    peers.put("DuckDB, exact", duckdb(exactQuery()));
    String rough = windows("approx_count_distinct(id) FILTER (%s)");
    peers.put(
        "DuckDB, approximate",
        duckdb(
            "SELECT signature, %s FROM '%s/*.parquet' GROUP BY ROLLUP (signature)"
                .formatted(rough, folder)));
    compare(peers);
  }

  /** Finds each id's last day once, which spares DuckDB a distinct count for each window. */
  private String exactQuery() {
    return """
    SELECT signature, %s FROM (
      SELECT signature, max(day) AS day FROM '%s/*.parquet' GROUP BY ROLLUP (signature), id)
    GROUP BY signature
    """
        .formatted(windows("count(*) FILTER (%s)"), folder);
  }

  private void againstPostgres() throws IOException, InterruptedException {
    String unions = windows("round(hll_cardinality(hll_union_agg(ids) FILTER (WHERE %s)))");
    try (Postgres postgres = postgres()) {
      Map<String, List<String>> peers = new LinkedHashMap<>();
      for (String table : ROLLUPS.keySet()) {
        String sql = "SELECT signature, %s FROM %s GROUP BY signature".formatted(unions, table);
        peers.put("PostgreSQL hll, " + table, postgres.psql(sql));
      }
      compare(peers);
    }
  }

  private void compare(Map<String, List<String>> peers) throws IOException, InterruptedException {
    Map<String, List<String>> all = new LinkedHashMap<>();
    all.put("Distinctly", distinctly("report", store, "--by signature --output csv"));
    all.putAll(peers);
    double[] seconds = programs.medians(ROUNDS, List.copyOf(all.values()));
    Map<String, Double> truth = yearlyCounts(Files.readString(folder.resolve("truth.csv")));
    print("| Program | Seconds | Times ours | Error over 365 days |%n|---|--:|--:|--:|");
    int slot = 0;
    for (String name : all.keySet()) {
      double error = error(yearlyCounts(programs.output(slot)), truth);
      print(
          "| %s | %.2f | %.1f | %.2f%% |", name, seconds[slot], seconds[slot] / seconds[0], error);
      slot++;
    }
  }

  private static String windows(String aggregate) {
    List<String> columns = new ArrayList<>();
    for (int days : new int[] {7, 28, 365}) {
      columns.add(aggregate.formatted("day > DATE '" + LAST.minusDays(days) + "'"));
    }
    return String.join(", ", columns);
  }

  /** Reads the 365-day counts, which for each signature every program prints last. */
  private static Map<String, Double> yearlyCounts(String csv) {
    Map<String, Double> counts = new HashMap<>();
    csv.lines()
        .filter(line -> line.startsWith("hang-"))
        .map(line -> line.split(","))
        .forEach(cells -> counts.put(cells[0], Double.valueOf(cells[3])));
    return counts;
  }

  /** Returns the root mean square of the relative errors, in per cent. */
  private static double error(Map<String, Double> counts, Map<String, Double> truth) {
    double squares = 0;
    for (var entry : truth.entrySet()) {
      squares += Math.pow(counts.getOrDefault(entry.getKey(), 0.0) / entry.getValue() - 1, 2);
    }
    return 100 * Math.sqrt(squares / truth.size());
  }

  private void start() throws IOException, InterruptedException {
    Path three = Files.writeString(folder.resolve("three.txt"), "a\nb\nc\n");
    String midMonth = "--window 7,28,300 --as-of " + LAST.minusDays(30);
    double[] seconds =
        programs.medians(
            5 * ROUNDS,
            List.of(
                distinctly("report", store, "--where signature=" + HangEvents.signature(99)),
                distinctly("count", three.toString(), "--output tsv"),
                List.of("java", "--version"),
                distinctly("report", store, "--by signature " + midMonth)));
    print(
        "One key %.2f s, a count of three lines %.2f s, an empty JVM %.2f s",
        seconds[0], seconds[1], seconds[2]);
    print("All keys, windows that begin and end in mid-month: %.2f s", seconds[3]);
  }

  private void size() throws IOException, InterruptedException {
    print("Store: %d MB", Files.size(Path.of(store)) / 1_000_000);
    try (Postgres postgres = postgres()) {
      for (String table : ROLLUPS.keySet()) {
        String sql = "SELECT pg_total_relation_size('" + table + "') / 1000000";
        print("PostgreSQL hll, %s: %s MB", table, programs.output(postgres.psql(sql)).strip());
      }
    }
    var gzipped = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(gzipped)) {
      for (int day = 0; day < BHR_SAMPLE_DAYS; day++) {
        Map<String, Sketch> sketches = new TreeMap<>();
        events.on(
            day,
            (second, client, signature) -> {
              for (String key : List.of("", signature)) {
                sketches
                    .computeIfAbsent(key, k -> Dialect.named("bhr").create(HLL_PRECISION))
                    .add(client);
              }
            });
        for (var entry : sketches.entrySet()) {
          out.write(("\"" + entry.getKey() + "\": ").getBytes(UTF_8));
          out.write(entry.getValue().toBytes());
        }
      }
    }
    print("Gzipped bhr JSON: %d MB", (long) gzipped.size() * DAYS / BHR_SAMPLE_DAYS / 1_000_000);
  }

  private Postgres postgres() throws IOException, InterruptedException {
    return new Postgres(folder.resolve("postgres"), programs);
  }

  private static List<String> duckdb(String sql) {
    return List.of("duckdb", "-csv", "-noheader", "-c", "SET enable_progress_bar = false; " + sql);
  }
}
