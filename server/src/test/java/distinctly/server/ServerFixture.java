package distinctly.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.engine.Data;
import distinctly.engine.Engine;
import distinctly.engine.Ingest;
import distinctly.server.Client.Response;
import distinctly.server.http.HttpLimits;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetric;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A server in this process, whose clocks move only when a test moves them. After every test, no
 * buffer may be held, and the log may have no token, id or stack trace.
 */
abstract class ServerFixture {
  static final Duration PATIENCE = Duration.ofSeconds(30);
  static final String TOKEN = "secret-of-the-writer";
  static final String READ_TOKEN = "secret-of-the-reader";
  static final String BEARER = "Authorization: Bearer " + TOKEN;
  static final HttpLimits USUAL = Server.limits(256 << 20);
  static final String HEALTH = head("GET /healthz");

  /** What {@link #startWithData} stores, and an event that no refused request may leave behind. */
  static final String FIRST = "{\"user\":\"secret-ann\",\"page\":\"/\"}\n";

  static final String SECOND = "{\"user\":\"secret-bob\",\"page\":\"/\"}\n";

  @TempDir Path folder;
  volatile Instant now = Instant.parse("2026-03-31T12:00:30Z");
  final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
  final Engine engine = new Engine(clock, 256 << 20);
  final List<String> log = new CopyOnWriteArrayList<>();
  final AccessTokens tokens = new AccessTokens(TOKEN, READ_TOKEN);

  // What a test may change before it starts the server.
  final Data data = Data.in().id("user").reading(options -> options.time("ts"));
  List<List<String>> keys = List.of(List.of("page"));
  long memory = 256 << 20;
  int newKeys = 100_000;
  int connections = USUAL.connections();
  int bodyBytes = USUAL.bodyBytes();
  int heldBytes = USUAL.heldBytes();

  private final AtomicLong nanos = new AtomicLong();
  private final List<Client> clients = new ArrayList<>();
  private Server server;
  private String stored;

  Path store() {
    return folder.resolve("visits.db");
  }

  void start() throws IOException {
    Ingest ingest = engine.ingest(store(), data);
    keys.forEach(key -> ingest.key(key.toArray(String[]::new)));
    var address = new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0);
    var limits =
        new HttpLimits(
            connections,
            bodyBytes,
            heldBytes,
            USUAL.head(),
            USUAL.transfer(),
            USUAL.answer(),
            USUAL.idle(),
            nanos::get);
    var setup = new Server.Setup(address, tokens, false, null, clock, memory, log::add);
    server = new Server(engine.store(store()), ingest.feed(newKeys), setup, limits);
  }

  void startWithData() throws IOException {
    start();
    post(FIRST).is(200);
    stored = export();
  }

  /** Takes the server out of the fixture's hands, for a test that closes it. */
  Server handOver() {
    Server running = server;
    server = null;
    return running;
  }

  InetSocketAddress address() {
    return server.address();
  }

  @AfterEach
  void stopAndCheck() throws Exception {
    for (Client client : clients) {
      client.close();
    }
    if (server != null) {
      server.close();
    }
    assertThat(String.join("\n", log)).doesNotContain("secret-", "unexpected", tokens.forBrowser());
    ByteBufAllocatorMetric buffers = ((UnpooledByteBufAllocator) ByteBufAllocator.DEFAULT).metric();
    assertThat(buffers.usedDirectMemory() + buffers.usedHeapMemory())
        .as("unreleased bytes, beyond the encoder's two constants")
        .isLessThanOrEqualTo("\r\n".length() + "0\r\n\r\n".length());
  }

  /** Checks that the store is as {@link #startWithData} left it, and that the server goes on. */
  void assertUnharmed() throws Exception {
    await(() -> metric("queued_bytes") == 0);
    post(FIRST).is(200);
    assertThat(export()).isEqualTo(stored);
    assertThat(everybody()).isEqualTo(1);
  }

  private String export() throws IOException {
    var text = new StringWriter();
    engine.exportRows(store(), Engine.RowForm.JSONL, text);
    return text.toString();
  }

  Client connect() throws IOException {
    var client = new Client(address());
    clients.add(client);
    return client;
  }

  /** Returns a request's head, such as that of {@code GET /}, with a host and these headers. */
  static String head(String request, String... headers) {
    String end = headers.length == 0 ? "" : "\r\n";
    return request
        + " HTTP/1.1\r\nHost: counts.test\r\n"
        + String.join("\r\n", headers)
        + end
        + "\r\n";
  }

  /** Returns the head of a writer's events. */
  static String events(String... headers) {
    return head("POST /v1/events", BEARER, String.join("\r\n", headers));
  }

  static String length(String body) {
    return "Content-Length: " + body.getBytes(UTF_8).length;
  }

  /** Sends a request on a connection of its own, and holds the reply to the API's description. */
  Response exchange(String head, byte[] body) throws IOException {
    try (var client = new Client(address())) {
      return Description.check(head, client.send(head).send(body).reply());
    }
  }

  Response exchange(String head, String body) throws IOException {
    return exchange(head, body.getBytes(UTF_8));
  }

  Response get(String target) throws IOException {
    return exchange(head("GET " + target, "Authorization: Bearer " + READ_TOKEN), "");
  }

  Response post(String body) throws IOException {
    return post("", body);
  }

  Response post(String query, String body) throws IOException {
    return exchange(head("POST /v1/events" + query, BEARER, length(body)), body);
  }

  /** Returns a connection whose head the server has accepted, and whose body it waits for. */
  Client announce(String body) throws IOException {
    Client client = connect().send(events(length(body), "Expect: 100-continue"));
    client.reply().is(100);
    return client;
  }

  /** Returns an event for each user in a range, with some further fields. */
  static String users(int from, int to, Map<String, String> fields) {
    return IntStream.range(from, to)
        .mapToObj(
            user -> {
              Map<String, String> event = new TreeMap<>(fields);
              event.put("user", "secret-" + user);
              return Client.JSON.valueToTree(event) + "\n";
            })
        .collect(Collectors.joining());
  }

  /** Stores some days up to today. Each has so many users, half of them new, on three pages. */
  void postHistory(int days, int users) throws IOException {
    var csv = new StringBuilder("ts,user,page\n");
    for (int day = 0; day < days; day++) {
      Instant time = now.minus(Duration.ofDays(day));
      for (int user = day * users / 2; user < day * users / 2 + users; user++) {
        csv.append(time).append(",secret-").append(user).append(",/").append(user % 3).append('\n');
      }
    }
    post(csv.toString()).is(200);
  }

  static String escape(String value) {
    return URLEncoder.encode(value, UTF_8);
  }

  long everybody() throws IOException {
    return get("/v1/report").is(200).json().at("/rows/0/estimate").asLong();
  }

  /** Returns the samples of a scrape, by their names and labels without the common prefix. */
  Map<String, Double> metrics() throws IOException {
    Map<String, Double> samples = new TreeMap<>();
    for (String line : get("/metrics").is(200).body().split("\n")) {
      if (!line.startsWith("#")) {
        int space = line.lastIndexOf(' ');
        String series = line.substring("distinctly_".length(), space);
        assertThat(samples.put(series, Double.valueOf(line.substring(space)))).as(series).isNull();
      }
    }
    return samples;
  }

  double metric(String series) throws IOException {
    return metrics().get(series);
  }

  /** Moves the clock of deadlines. */
  void pass(Duration time) {
    nanos.addAndGet(time.toNanos());
  }

  /** Lets a limit run out, as often as it takes for the server to have begun on it and to act. */
  void outwait(Duration limit, Callable<Boolean> condition) throws Exception {
    await(
        () -> {
          pass(limit.plusMillis(1));
          return condition.call();
        });
  }

  static void await(Callable<Boolean> condition) throws Exception {
    for (long start = System.nanoTime(); !condition.call(); Thread.sleep(20)) {
      assertThat(Duration.ofNanos(System.nanoTime() - start)).as("the wait").isLessThan(PATIENCE);
    }
  }
}
