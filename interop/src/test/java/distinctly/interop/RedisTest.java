package distinctly.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import distinctly.core.Sketch;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisTest extends RoundTripContract {
  @TempDir static Path folder;
  private static Process server;
  private static String port;

  @BeforeAll
  static void start() throws Exception {
    if (!Programs.isInstalled("redis-server") || !Programs.isInstalled("redis-cli")) {
      return;
    }
    port = Programs.freePort();
    server =
        new ProcessBuilder(
                "redis-server", "--bind", Programs.LOOPBACK, "--port", port, "--save", "")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    BufferedReader log = server.inputReader(UTF_8);
    assertThat(log.lines().anyMatch(line -> line.contains("Ready to accept"))).isTrue();
  }

  @BeforeEach
  void needsTheServer() {
    assumeTrue(server != null, "redis-server is not installed");
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (server != null) {
      server.destroyForcibly().waitFor();
    }
  }

  private static byte[] cli(byte[] input, String... arguments) throws Exception {
    var words = new ArrayList<>(List.of("redis-cli", "-h", Programs.LOOPBACK, "-p", port, "--raw"));
    words.addAll(List.of(arguments));
    byte[] reply = Programs.run(folder, words, input);
    return Arrays.copyOf(reply, reply.length - 1);
  }

  private static String command(String line) throws Exception {
    return new String(cli((line + "\n").getBytes(UTF_8)), UTF_8);
  }

  @Override
  List<Dialect> dialects() {
    return List.of(Dialect.named("redis"));
  }

  @Override
  byte[] add(byte[] sketch, List<String> ids, IdType type) throws Exception {
    cli(sketch, "-x", "SET", "a");
    assertThat(command(ids.stream().collect(Collectors.joining("\" \"", "PFADD a \"", "\""))))
        .isIn("0", "1");
    return cli(new byte[0], "GET", "a");
  }

  @Override
  byte[] union(byte[] first, byte[] second) throws Exception {
    cli(first, "-x", "SET", "a");
    cli(second, "-x", "SET", "b");
    assertThat(command("PFMERGE a b")).isEqualTo("OK");
    return cli(new byte[0], "GET", "a");
  }

  @Override
  double count(byte[] sketch) throws Exception {
    cli(sketch, "-x", "SET", "a");
    return Long.parseLong(command("PFCOUNT a"));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 29, 31, 200, 1700, 5000, 41_000, 1_000_000})
  void pfcountIsOurEstimate(int count) throws Exception {
    Sketch ours = sketchOf(Dialect.named("redis"), ids(IdType.TEXT, 0, count));

    assertThat(count(ours.toBytes())).isEqualTo(Math.round(ours.estimate().value()));
  }
}
