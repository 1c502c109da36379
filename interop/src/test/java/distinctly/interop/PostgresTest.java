package distinctly.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import distinctly.core.Sketch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresTest extends RoundTripContract {
  /** The server refuses to run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  @TempDir static Path folder;
  private static Path programs;
  private static String port;
  private static boolean started;

  @BeforeAll
  static void start() throws Exception {
    programs =
        IntStream.range(10, 40)
            .filter(
                v -> Files.exists(Path.of("/usr/share/postgresql/" + v, "extension/hll.control")))
            .mapToObj(v -> Path.of("/usr/lib/postgresql/" + v, "bin"))
            .findFirst()
            .orElse(null);
    if (programs == null) {
      return;
    }
    if (ROOT) {
      var users = folder.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(folder, users.lookupPrincipalByName("postgres"));
    }
    port = Programs.freePort();
    asOwner("initdb", "-D", "data", "-U", "test", "-A", "trust", "-EUTF8", "--no-locale", "-N");
    String options = "-F -h %s -p %s -k ''".formatted(Programs.LOOPBACK, port);
    asOwner("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", options, "start");
    started = true;
    sql("CREATE EXTENSION hll");
  }

  @BeforeEach
  void needsTheServer() {
    assumeTrue(started, "PostgreSQL with the hll extension is not installed");
  }

  @AfterAll
  static void stop() throws Exception {
    if (started) {
      asOwner("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
    }
  }

  private static void asOwner(String program, String... arguments) throws Exception {
    var words =
        new ArrayList<String>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    words.add(programs.resolve(program).toString());
    words.addAll(List.of(arguments));
    Programs.run(folder, words, new byte[0]);
  }

  private static String sql(String query) throws Exception {
    String server =
        "host=%s port=%s user=test dbname=postgres client_encoding=UTF8"
            .formatted(Programs.LOOPBACK, port);
    List<String> psql =
        List.of(programs.resolve("psql").toString(), "-XAtq", "-vON_ERROR_STOP=1", server);
    return new String(Programs.run(folder, psql, query.getBytes(UTF_8)), UTF_8).strip();
  }

  private static byte[] select(String expression) throws Exception {
    return HexFormat.of().parseHex(sql("SELECT " + expression).substring(2));
  }

  private static String literal(byte[] sketch) {
    return "'\\x" + HexFormat.of().formatHex(sketch) + "'::hll";
  }

  /** At these precisions no count falls on the bump in the server's estimator. */
  @Override
  List<Dialect> dialects() throws Exception {
    return List.of(
        Dialect.named("postgres"), Dialect.of(Dialect.read(select("hll_empty(12, 4, 16, 0)"))));
  }

  @Override
  byte[] add(byte[] sketch, List<String> ids, IdType type) throws Exception {
    String hash =
        switch (type) {
          case TEXT -> "hll_hash_text(id)";
          case LONG -> "hll_hash_bigint(id::bigint)";
          case INT -> "hll_hash_integer(id::integer)";
        };
    return addHashed(sketch, ids, hash);
  }

  private static byte[] addHashed(byte[] sketch, List<String> ids, String hash) throws Exception {
    return select(
        """
        %2$s || hll_add_agg(
          %1$s, hll_log2m(%2$s), hll_regwidth(%2$s), (hll_expthresh(%2$s)).specified, hll_sparseon(%2$s))
        FROM unnest('{"%3$s"}'::text[]) AS id
        """
            .formatted(hash, literal(sketch), String.join("\",\"", ids)));
  }

  @Override
  byte[] union(byte[] first, byte[] second) throws Exception {
    return select(literal(first) + " || " + literal(second));
  }

  @Override
  double count(byte[] sketch) throws Exception {
    return Double.parseDouble(sql("SELECT hll_cardinality(" + literal(sketch) + ")"));
  }

  @Test
  void aSeedGivesTheServersHashes() throws Exception {
    Dialect dialect = Dialect.named("postgres").withSeed(Integer.MAX_VALUE);
    List<String> ids = ids(IdType.TEXT, 0, 50);

    assertArrayEquals(
        addHashed(dialect.create().toBytes(), ids, "hll_hash_text(id, 2147483647)"),
        sketchOf(dialect, ids).toBytes());
  }

  @Test
  void aColumnWithItsOwnParametersTakesOurSketch() throws Exception {
    Sketch sketch = Dialect.named("postgres").open(select("hll_empty(10, 6, 4, 1)"));
    sketch.addAll(ids(IdType.TEXT, 0, 500));

    assertArrayEquals(sketch.toBytes(), select(literal(sketch.toBytes()) + "::hll(10, 6, 4, 1)"));
  }

  @Test
  void theServerKeepsRegisterZeroOfATinySketch() throws Exception {
    Sketch sketch = Dialect.read(select("hll_empty(4, 1, 0, 1)"));
    sketch.addHash(16);
    sketch.addHash(17);

    assertSameRegisters(union(sketch.toBytes(), sketch.toBytes()), sketch);
  }
}
