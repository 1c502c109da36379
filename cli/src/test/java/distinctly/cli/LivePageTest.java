package distinctly.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import distinctly.engine.Data;
import distinctly.engine.Engine;
import distinctly.engine.live.Feed;
import distinctly.server.AccessTokens;
import distinctly.server.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The server's page signs in, keeps itself up to date, and says when it cannot. */
class LivePageTest {
  @RegisterExtension static final Browser BROWSER = new Browser();

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String READ_TOKEN = "a+token/that+only+reads=";
  private static final String MARKUP = "</script><img src=x onerror=\"top.broken=1\">'\n&#=%";
  private static final long MEMORY = 64 << 20;

  private static final String TOKEN = "the-token-that-can-also-write";

  private final AccessTokens tokens = new AccessTokens(TOKEN, READ_TOKEN);
  @TempDir Path folder;
  private Visits visits;
  private Server server;
  private HttpServer proxy;
  private String root;

  @BeforeEach
  void prepare() throws IOException {
    visits = new Visits(folder);
  }

  @AfterEach
  void stop() {
    BROWSER.forget();
    if (proxy != null) {
      proxy.stop(0);
    }
    if (server != null) {
      server.close();
    }
  }

  private void serve(int port, AccessTokens accepted) throws IOException {
    var engine = new Engine(Clock.systemUTC(), MEMORY);
    Data events =
        Data.in(List.of(), InputStream.nullInputStream())
            .id("id")
            .reading(options -> options.time("t"));
    Feed feed = engine.ingest(visits.store(), events).key("path").feed(Feed.NEW_KEYS);
    var address = new InetSocketAddress("127.0.0.1", port);
    var setup =
        new Server.Setup(address, accepted, false, null, Clock.systemUTC(), MEMORY, note -> {});
    server = new Server(engine.store(visits.store()), feed, setup);
    root = "http://127.0.0.1:" + server.address().getPort() + "/";
  }

  /** Serves 30 days, on which 5 ids visit /a and 2 of them /b. */
  private void serve() throws IOException {
    visits.add(0, 29, "/a,FR", 0, 5).add(0, 29, "/b,FR", 0, 2).ingest("path");
    serve(0, tokens);
  }

  /** Stops the server, and returns the port that it had. */
  private int shutDown() {
    int port = server.address().getPort();
    server.close();
    server = null;
    return port;
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) {
    return CLIENT.sendAsync(request.build(), BodyHandlers.ofString()).join();
  }

  private HttpRequest.Builder request(String address) {
    return HttpRequest.newBuilder(URI.create(root + address));
  }

  /** Sends the visits of so many ids to a path, on a day that counts from the first. */
  private void post(int day, String path, int ids) throws IOException {
    var events = new StringBuilder();
    for (int id = 0; id < ids; id++) {
      var event = Map.of("t", Visits.FIRST.plusDays(day).toString(), "id", id, "path", path);
      events.append(new ObjectMapper().writeValueAsString(event)).append('\n');
    }
    HttpResponse<String> reply =
        send(
            request("v1/events")
                .header("Authorization", "Bearer " + TOKEN)
                .POST(BodyPublishers.ofString(events.toString())));
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
  }

  /** Starts a proxy with the server under /counts/, and returns that address. */
  private String proxy(String addedToken) throws IOException {
    proxy = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    proxy.createContext("/counts/", exchange -> forward(exchange, addedToken));
    proxy.start();
    return "http://127.0.0.1:" + proxy.getAddress().getPort() + "/counts/";
  }

  private void forward(HttpExchange exchange, String addedToken) throws IOException {
    try (exchange) {
      HttpRequest.Builder request =
          request(exchange.getRequestURI().toString().substring("/counts/".length()))
              .method(exchange.getRequestMethod(), BodyPublishers.noBody());
      for (String name : List.of("Accept", "Authorization", "Origin")) {
        exchange
            .getRequestHeaders()
            .getOrDefault(name, List.of())
            .forEach(value -> request.header(name, value));
      }
      if (addedToken != null) {
        request.setHeader("Authorization", "Bearer " + addedToken);
      }
      HttpResponse<String> reply =
          CLIENT
              .sendAsync(request.build(), BodyHandlers.ofString())
              .exceptionally(e -> null)
              .join();
      if (reply == null) {
        exchange.sendResponseHeaders(502, -1);
        return;
      }
      byte[] body = reply.body().getBytes(UTF_8);
      exchange.getResponseHeaders().putAll(reply.headers().map());
      exchange.sendResponseHeaders(reply.statusCode(), body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static void open(String address) throws IOException {
    BROWSER.open(address, 1280, false);
    awaitAnswer();
  }

  /** Opens a query and a view by a link with a token. */
  private void signIn(String query, String view) throws IOException {
    open(root + query + "#token=" + tokens.forBrowser() + "&" + view);
  }

  private static void awaitAnswer() {
    BROWSER.await("request === null");
  }

  /** Does what the page's timer does, for a reader who has been still for long. */
  private static void refresh() {
    BROWSER.value("lastAct.time = -Infinity; refresh()");
  }

  private static String headline() {
    return BROWSER.text(".headlines .card:first-child .figure");
  }

  private static String kept() {
    return BROWSER.value("String(localStorage.getItem(TOKEN_ITEM))").asText();
  }

  private static void typeToken(String text) {
    BROWSER.type(".sign-in input", text);
    BROWSER.press("Enter");
    awaitAnswer();
  }

  @Test
  void theLinkOnATerminalSignsTheBrowserIn() throws Exception {
    visits.add(0, 0, "/a,FR", 0, 5).ingest("path");
    var command = new ProcessBuilder(new ArrayList<>(Run.java("-Ddistinctly.terminals=err")));
    command.command().addAll(List.of("serve", visits.store().toString(), "--listen=127.0.0.1:0"));
    Process process = command.start();
    // This ends the wait for a link that never comes.
    CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(process::destroy);
    try {
      String line =
          process
              .errorReader()
              .lines()
              .filter(l -> l.contains("#token="))
              .findFirst()
              .orElseThrow();

      open(line.substring(line.indexOf("http://")));

      assertThat(headline()).isEqualTo("5");
    } finally {
      process.destroy();
      process.waitFor();
    }
  }

  @Test
  void aLinkLosesItsTokenAndKeepsItsView() throws IOException {
    serve();

    signIn("?title=Visitors", "days=7&open=path&key=%2Fb");

    String address = root + "?title=Visitors#days=7&key=%2Fb&open=path";
    assertThat(BROWSER.address()).isEqualTo(address);
    assertThat(BROWSER.history()).contains(address).noneMatch(url -> url.contains("token"));
    assertThat(BROWSER.value("document.cookie").asText()).isEmpty();
    open(address);
    assertThat(BROWSER.text("h1, .detail h3")).isEqualTo("Visitors | /b");
    assertThat(BROWSER.text(".overall [aria-label=Range] [aria-pressed=true]")).isEqualTo("7 days");

    open(root + "#token=outdated");
    assertThat(headline()).as("a wrong link signs nobody out").isEqualTo("5");
    BROWSER.submit(".state button:last-child");
    awaitAnswer();
    assertThat(BROWSER.text(".sign-in h2, .figure")).isEqualTo("Sign in");
    assertThat(kept()).isEqualTo("null");
  }

  @Test
  void theFormRefusesWrongTokensAndKeepsNoneThatCanWrite() throws IOException {
    serve();
    open(root + "#days=7");
    assertThat(BROWSER.text(".sign-in h2, .problem, .figure")).isEqualTo("Sign in");

    for (String wrong : List.of("not the token", "jeton erroné ✓", "x".repeat(20_000))) {
      typeToken(wrong);
      assertThat(BROWSER.text(".problem")).contains("does not accept this token");
      assertThat(kept()).isEqualTo("null");
    }
    typeToken(" " + TOKEN + " ");

    assertThat(BROWSER.text(".sign-in h2, .problem")).isEmpty();
    assertThat(headline()).isEqualTo("5");
    assertThat(kept()).isEqualTo(tokens.forBrowser());
    assertThat(BROWSER.address()).isEqualTo(root + "#days=7");
  }

  @Test
  void saysWhyItIsStaleAndRecovers() throws IOException {
    serve();
    signIn("", "");
    assertThat(BROWSER.text(".freshness")).matches("Updated \\d+ \\w+.* \\d+:\\d+:\\d+ · refr.*");
    BROWSER.click(".cohorts .shaded");

    int port = shutDown();
    refresh();
    assertThat(BROWSER.text(".problem")).contains("are stale", "server cannot be reached");
    assertThat(BROWSER.each(".problem", "scrollY > 0 && e.getBoundingClientRect().top >= 0"))
        .containsExactly("true");
    assertThat(headline()).isEqualTo("5");

    serve(port, new AccessTokens("the-new-token-of-the-server", READ_TOKEN));
    refresh();
    assertThat(BROWSER.text(".problem")).contains("are stale", "does not accept this token");
    assertThat(BROWSER.value("due === Infinity").asBoolean()).as("gives up").isTrue();

    BROWSER.go(root + "#token=" + READ_TOKEN);
    BROWSER.await("drawn.time && !outcome.problem");
    assertThat(BROWSER.text(".problem, .sign-in")).isEmpty();
    assertThat(BROWSER.history()).noneMatch(url -> url.contains("token"));
  }

  @Test
  void waitsForTheFirstEventsAndShowsThemByItself() throws IOException {
    serve(0, tokens);
    signIn("", "");
    assertThat(BROWSER.text(".problem"))
        .isEqualTo("The store has no events yet. This page waits for them.");

    post(0, "/a", 3);

    BROWSER.await("report");
    assertThat(headline()).isEqualTo("3");
    assertThat(BROWSER.texts(".problem")).isEmpty();
  }

  @Test
  void restsWhileHiddenOrPausedAndLongerAfterASlowAnswer() throws IOException {
    serve();
    signIn("", "");
    BROWSER.value(
        """
        stop();
        // Here the clock moves only during a request, and the page's timer never goes off.
        var [time, took, rests, realFetch, realTimeout] = [0, 0, [], fetch, setTimeout];
        performance.now = () => time;
        fetch = (...request) => ((time += took), realFetch(...request));
        setTimeout = (run, delay) => (run === refresh ? void rests.push(delay) : realTimeout(run, delay));
        var hide = (value) => Object.defineProperty(document, "hidden", { value, configurable: true })
          .dispatchEvent(new Event("visibilitychange"));
        """);

    BROWSER.value("(async () => { for (took of [100, 3000, 50000]) await refresh() })()");
    assertThat(BROWSER.value("rests.splice(0)")).hasToString("[5000,27000,120000]");
    assertThat(BROWSER.text(".freshness")).endsWith("refreshes every 120 seconds");

    BROWSER.value("hide(true); refresh()");
    assertThat(BROWSER.value("rests")).isEmpty();
    assertThat(BROWSER.value("time += 120000; hide(false); rests.splice(0)")).hasToString("[0]");

    BROWSER.click(".state button");
    assertThat(BROWSER.value("hide(true); hide(false); rests")).isEmpty();
    assertThat(BROWSER.text(".freshness")).endsWith("paused");
    post(29, "/a", 9);
    BROWSER.click(".state button");
    awaitAnswer();
    assertThat(headline()).isEqualTo("9");
  }

  @Test
  void aRangeFollowsNewDaysOnlyIfItEndsOnTheLast() throws IOException {
    serve();
    String dates = "Object.values(viewDates()).map(isoDate).join(' ')";
    signIn("", "days=7");
    post(30, "/a", 5);
    refresh();
    assertThat(BROWSER.value(dates).asText()).isEqualTo("2025-01-30 2025-02-05 2025-02-05");

    BROWSER.click(".overall .u-over");
    BROWSER.press("PageDown");
    post(31, "/a", 5);
    refresh();

    assertThat(BROWSER.value(dates).asText()).isEqualTo("2025-01-26 2025-02-01 2025-01-26");
    assertThat(BROWSER.focus()).isEqualTo("Date in the chart: Day by day");
    assertThat(BROWSER.value("charts.size").asInt()).as("no chart is left behind").isEqualTo(1);
  }

  @Test
  void anOpenKeyStaysInPlaceWhileOthersOvertakeIt() throws IOException {
    serve();
    signIn("", "");
    BROWSER.click("th.window button");
    BROWSER.click(".row:last-child button");
    String top = "document.querySelector('.detail').getBoundingClientRect().top";
    double before = BROWSER.value(top).asDouble();

    for (int path = 0; path < 30; path++) {
      post(29, "/new/" + path, 30);
    }
    refresh();

    assertThat(headline()).isEqualTo("30");
    assertThat(BROWSER.text(".pages span")).startsWith("26–32 of 32");
    assertThat(BROWSER.text("th[aria-sort], .opened h3")).isEqualTo("7 days | /b");
    assertThat(BROWSER.value(top).asDouble())
        .as("scrolling is by pixels")
        .isCloseTo(before, within(1.0));
    assertThat(BROWSER.focus()).isEqualTo("/b");
  }

  @Test
  void aMoverStaysOpenWhenItNoLongerMoves() throws IOException {
    serve();
    post(29, "/b", 90);
    signIn("", "");
    BROWSER.click(".mover");

    post(22, "/b", 90);
    refresh();

    assertThat(BROWSER.texts(".mover")).isEmpty();
    assertThat(BROWSER.text(".movers .detail .bar:has(h3)")).isEqualTo("/b Close");
  }

  @Test
  void newFiguresWaitForTypingAndThenKeepTheTextAndItsCaret() throws IOException {
    serve();
    signIn("", "");
    BROWSER.value("performance.now = () => 0");
    BROWSER.type(".filters input", "/c");
    BROWSER.press("ArrowLeft");
    post(29, "/abc", 9);

    BROWSER.value(
        "{ const busy = isReaderBusy; isReaderBusy = () => (window.waits = busy()); void refresh() }");
    BROWSER.await("window.waits");
    assertThat(headline()).isEqualTo("5");
    BROWSER.value("performance.now = () => PATIENCE");
    awaitAnswer();
    BROWSER.insert("ab");

    assertThat(headline()).isEqualTo("9");
    assertThat(BROWSER.each(":focus", "e.value")).containsExactly("/abc");
    assertThat(BROWSER.texts(".row .key")).containsExactly("/abc");
  }

  @Test
  void theFormPutsConditionsAndTheLastDayInTheQuery() throws IOException {
    serve();
    signIn("?title=Visitors&to=2025-02-01", "days=7");

    BROWSER.type(".conditions input", "path=/b");
    BROWSER.value("document.querySelector('.question [type=date]').value = '2025-01-20'");
    BROWSER.submit(".question button");
    awaitAnswer();

    assertThat(BROWSER.address())
        .isEqualTo(root + "?title=Visitors&where=path%3D%2Fb&as-of=2025-01-20#days=7");
    assertThat(BROWSER.text("header p")).contains("2025-01-20", "path=/b");
    assertThat(headline()).isEqualTo("2");
    assertThat(BROWSER.each(".question input", "e.value"))
        .containsExactly("path=/b", "", "2025-01-20");
  }

  @Test
  void usersTextStaysTextInKeysViewsConditionsAndErrors() throws IOException {
    serve();
    signIn("", "");
    post(29, MARKUP, 9);
    refresh();
    BROWSER.click(".row");
    String encoded = URLEncoder.encode(MARKUP, UTF_8);
    String harmed = "top.broken || !!document.querySelector('img')";

    open(BROWSER.address());
    assertThat(BROWSER.text(".opened h3")).isEqualTo(MARKUP.replace('\n', ' '));
    assertThat(BROWSER.value(harmed).asBoolean()).isFalse();

    open(root + "?title=" + encoded + "&where=path=" + encoded);
    BROWSER.submit(".question button");
    awaitAnswer();
    assertThat(BROWSER.each("h1", "e.textContent")).containsExactly(MARKUP);
    assertThat(headline()).as("the form keeps the condition's line break").isEqualTo("9");
    assertThat(BROWSER.value(harmed).asBoolean()).isFalse();

    open(root + "?" + encoded + "=1");
    assertThat(BROWSER.each(".problem", "e.textContent").get(0))
        .contains("has no parameter '" + MARKUP + "'");
    assertThat(BROWSER.value(harmed).asBoolean()).isFalse();
    BROWSER.submit("main > a");
    awaitAnswer();
    assertThat(headline()).isEqualTo("9");
  }

  @Test
  void worksUnderAProxysPrefix() throws IOException {
    serve();
    String address = proxy(null);

    open(address + "#token=" + TOKEN);
    BROWSER.type(".conditions input", "path=/b");
    BROWSER.submit(".question button");
    awaitAnswer();

    assertThat(BROWSER.address()).isEqualTo(address + "?where=path%3D%2Fb");
    assertThat(headline()).isEqualTo("2");
    shutDown();
    refresh();
    assertThat(BROWSER.text(".problem")).contains("are stale", "status 502");
  }

  @Test
  void needsNoSigningInWhereAProxyAddsTheToken() throws IOException {
    serve(0, tokens);
    open(proxy(READ_TOKEN));
    assertThat(BROWSER.text(".problem")).contains("no events yet");

    post(0, "/a", 3);
    refresh();

    assertThat(headline()).isEqualTo("3");
    assertThat(BROWSER.texts(".state button")).containsExactly("Pause");
    assertThat(kept()).isEqualTo("null");
  }

  @Test
  void aBrowserGetsNoFiguresAndAnyOtherClientTheSavedPage() throws IOException {
    serve();

    HttpResponse<String> live = send(request("").header("Accept", "text/html"));
    HttpResponse<String> read =
        send(request("").headers("Accept", "text/html", "Authorization", "Bearer " + READ_TOKEN));
    HttpResponse<String> saved =
        send(request("?by=path&title=Hi").header("Authorization", "Bearer " + READ_TOKEN));

    assertThat(List.of(live, read, saved, send(request(""))))
        .extracting(HttpResponse::statusCode)
        .containsExactly(401, 200, 200, 401);
    assertThat(live.body()).isEqualTo(read.body()).doesNotContain("visits.db");
    assertThat(read.headers().firstValue("read-token")).isEmpty();
    assertThat(live.headers().firstValue("content-security-policy").orElseThrow())
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(saved.headers().firstValue("content-security-policy"))
        .hasValue("frame-ancestors 'none'");
    assertThat(saved.body())
        .isEqualTo(Files.readString(visits.page("--by=path", "--title=Hi")))
        .doesNotContain("fetch(");
  }
}
