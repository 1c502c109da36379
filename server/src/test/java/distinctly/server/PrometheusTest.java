package distinctly.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Prometheus's own programs accept the metrics, the shipped rules and the manual's settings. */
class PrometheusTest extends ServerFixture {
  private static final Path PROJECT = Path.of(System.getProperty("distinctly.root"));
  static final Path MANUAL = PROJECT.resolve("docs/prometheus.md");
  static final Path RULES = PROJECT.resolve("examples/prometheus/distinctly.rules.yml");

  private static final List<String> ODD_VALUES =
      List.of(
          "<script>alert('&')</script>",
          "say \"no\"",
          "C:\\new\\",
          "two\nlines",
          "two\\nlines",
          "two\r\nlines\t\u0000",
          "\"} 1\ndistinctly_writable{a=\"",
          "{{ $value }} # é😀");

  private static final String FIRING = "ALERTS{alertstate='firing'}";
  private static final String TRACE = "😀".repeat(5000);

  private Process prometheus;
  private InetSocketAddress api;

  @BeforeEach
  void copyRules() throws IOException {
    Files.copy(RULES, folder.resolve(RULES.getFileName()));
    keys =
        List.of(
            List.of("error"),
            List.of("error", "severity"),
            List.of("errorCode", "error-code", "instance", "le", "2 \"é\""));
  }

  @AfterEach
  void stopPrometheus() throws InterruptedException {
    if (prometheus != null) {
      prometheus.destroyForcibly().waitFor();
    }
  }

  private Process launch(ProcessBuilder program) {
    try {
      return program.directory(folder.toFile()).redirectErrorStream(true).start();
    } catch (IOException e) {
      return abort(program.command().get(0) + " is not installed");
    }
  }

  /** Runs promtool, which must succeed, and returns what it says. */
  private String promtool(String arguments, String input) throws Exception {
    Process process = launch(new ProcessBuilder(("promtool " + arguments).split(" ")));
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    return said;
  }

  private void postOddKeys() throws IOException {
    var events = new StringBuilder();
    for (String value : ODD_VALUES) {
      events.append(users(0, 1, Map.of("error", value)));
    }
    events.append(users(0, 1, Map.of("error", TRACE + 1)));
    events.append(users(0, 1, Map.of("error", TRACE + 2)));
    events.append(
        users(0, 1, Map.of("errorCode", "a", "error-code", "b", "instance", "c", "2 \"é\"", "d")));
    post(events.toString()).is(200);
  }

  @Test
  void promtoolFindsNoFaultInTheMetrics() throws Exception {
    start();
    assertThat(promtool("check metrics", get("/metrics").body())).isEmpty();
    postOddKeys();
    assertThat(promtool("check metrics", get("/metrics").body())).isEmpty();
  }

  @Test
  void theRulesAreSoundAndThoseOnHealthFireOnlyOnLastingTrouble() throws Exception {
    assertThat(promtool("check rules --lint-fatal " + RULES.getFileName(), "")).contains("6 rules");
    try (InputStream cases = getClass().getResourceAsStream("health-rules.yml")) {
      Files.copy(cases, folder.resolve("cases.yml"));
    }
    assertThat(promtool("test rules cases.yml", "")).contains("SUCCESS");
    assertThat(Files.readString(RULES).replaceAll("(?m)^ +", "")).contains(inManual("promql"));
  }

  @Test
  void aRealPrometheusGetsKeysAsTextAndAlertsOnErrorsThatHitManyUsers() throws Exception {
    start();
    post("?everybody", users(0, 2000, Map.of())).is(200);
    postOddKeys();
    String wide = ODD_VALUES.get(0);
    post(users(0, 30, Map.of("error", wide, "severity", "high"))).is(200);
    post(users(0, 15, Map.of("error", "often, to under 1%")).repeat(50)).is(200);
    post(users(0, 500, Map.of("error", "over", "ts", now.minusSeconds(420).toString()))).is(200);
    post(users(0, 500, Map.of("severity", "no error"))).is(200);
    startPrometheus();

    await(() -> !fired().isEmpty());
    assertThat(fired()).containsExactly(wide);
    List<String> errors =
        label("error", ever("distinctly_ids{key='error', window='5m', error!=''}"));
    assertThat(errors)
        .containsAll(ODD_VALUES)
        .hasSize(ODD_VALUES.size() + 3)
        .doesNotHaveDuplicates();
    assertThat(errors)
        .filteredOn(error -> error.startsWith("😀".repeat(200) + "…") && error.length() < 500)
        .hasSize(2);
    String odd = ever("distinctly_ids{window='1d', key_2!=''}");
    List<String> values = new ArrayList<>();
    for (String name : List.of("error_code", "key_error_code", "key_instance", "key_2")) {
      values.addAll(label(name, odd));
    }
    assertThat(values).containsExactlyInAnyOrder("a", "b", "c", "d");
    assertThat(label("job", ever("scrape_samples_scraped") + " == " + metrics().size())).hasSize(1);

    // In a quiet hour, nine users are many in proportion, and still too few.
    now = now.plus(Duration.ofMinutes(7));
    post(users(0, 9, Map.of("error", "nine")) + users(10, 20, Map.of("error", "ten"))).is(200);
    await(() -> label("error", FIRING).equals(List.of("ten")));
    assertThat(fired()).containsExactlyInAnyOrder(wide, "ten");
  }

  private static String inManual(String language) throws IOException {
    return Files.readString(MANUAL).split("```" + language + "\n")[1].split("```")[0];
  }

  /** Starts it with the manual's configuration, but on this server's port and at a quicker pace. */
  private void startPrometheus() throws Exception {
    String settings = inManual("yaml");
    assertThat(settings).containsOnlyOnce("127.0.0.1:7878");
    Files.writeString(
        folder.resolve("prometheus.yml"),
        settings
            .replace("7878", String.valueOf(address().getPort()))
            .replace("scrape_interval: 15s", "scrape_interval: 1s")
            .replace("15s", "100ms"));
    Files.writeString(folder.resolve("distinctly-read.token"), READ_TOKEN + "\n");
    Path output = folder.resolve("prometheus.log");
    prometheus =
        launch(
            new ProcessBuilder(
                    "prometheus",
                    "--config.file=prometheus.yml",
                    "--storage.tsdb.path=data",
                    "--web.listen-address=127.0.0.1:0")
                .redirectOutput(output.toFile()));
    await(() -> !prometheus.isAlive() || Files.readString(output).contains("ready to receive"));
    String said = Files.readString(output);
    Matcher port = Pattern.compile("Listening on.*127\\.0\\.0\\.1:(\\d+)").matcher(said);
    assertThat(prometheus.isAlive() && port.find()).as(said).isTrue();
    api = new InetSocketAddress("127.0.0.1", Integer.parseInt(port.group(1)));
  }

  private List<String> fired() throws IOException {
    return label("error", ever(FIRING));
  }

  /** Also finds a series that has ended, as all do for a moment if a scrape is too slow. */
  private static String ever(String selector) {
    return "max_over_time(" + selector + "[1h])";
  }

  /** Returns one label of each series that a query gives. */
  private List<String> label(String name, String query) throws IOException {
    try (var client = new Client(api)) {
      // With this version, the reply has no chunks.
      client.send("GET /api/v1/query?query=" + escape(query) + " HTTP/1.0\r\n\r\n");
      JsonNode reply = Client.JSON.readTree(client.rest().split("\r\n\r\n", 2)[1]);
      List<String> values = new ArrayList<>();
      reply
          .requiredAt("/data/result")
          .forEach(one -> values.add(one.get("metric").path(name).asText()));
      return values;
    }
  }
}
