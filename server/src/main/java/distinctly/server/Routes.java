package distinctly.server;

import static io.netty.handler.codec.http.HttpHeaderNames.ACCEPT;
import static io.netty.handler.codec.http.HttpHeaderNames.AUTHORIZATION;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_ENCODING;
import static io.netty.handler.codec.http.HttpHeaderNames.HOST;
import static io.netty.handler.codec.http.HttpHeaderNames.ORIGIN;
import static java.util.concurrent.CompletableFuture.completedFuture;

import distinctly.server.AccessTokens.Right;
import distinctly.server.http.Refusal;
import distinctly.server.http.Reply;
import distinctly.server.http.Service;
import distinctly.server.http.Target;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says what each address does, and who may ask for it. */
final class Routes implements Service {
  private static final String EVENTS = "/v1/events";
  private static final List<String> ENCODINGS = List.of("identity", "gzip", "x-gzip");

  /** What an address takes, and how it makes an action of a request's parameters. */
  private record Route(
      HttpMethod method, Right needs, Function<Map<String, List<String>>, Action> action) {}

  /** Works out a reply to a request's parameters. */
  private interface Answerer {
    Reply answer(Map<String, List<String>> parameters) throws IOException;
  }

  private final Map<String, Route> routes = new TreeMap<>();
  private final AccessTokens tokens;
  private final Tally tally;
  private final Consumer<String> log;
  private final Pages pages;

  Routes(AccessTokens tokens, Tally tally, Consumer<String> log) throws IOException {
    this.tokens = tokens;
    this.tally = tally;
    this.log = log;
    pages = new Pages(tokens);
    Reply description = description();
    get("/openapi.json", Right.READ, parameters -> completedFuture(description));
  }

  private static Reply description() throws IOException {
    try (InputStream in =
        Objects.requireNonNull(Routes.class.getResourceAsStream("openapi.json"))) {
      return new Reply(200, Reply.JSON, in.readAllBytes(), Map.of());
    }
  }

  /** Adds the addresses of writing, where {@code everybody} is that parameter's default. */
  void add(Intake intake, boolean everybody) {
    routes.put(
        EVENTS,
        new Route(
            HttpMethod.POST,
            Right.WRITE,
            parameters -> {
              boolean people = parameters.isEmpty() ? everybody : isEverybody(parameters);
              return (body, release) -> intake.submit(body, people, release);
            }));
    Reply well = Reply.json(200, Map.of("status", "ok"));
    // Anybody may ask, so the cause is only in the log.
    Reply unwell = Reply.unavailable("the store cannot be written");
    get("/healthz", Right.NONE, parameters -> completedFuture(intake.canWrite() ? well : unwell));
  }

  private static boolean isEverybody(Map<String, List<String>> parameters) {
    List<String> values = parameters.getOrDefault("everybody", List.of());
    if (parameters.size() > 1
        || values.size() != 1
        || !List.of("", "true", "false").contains(values.get(0))) {
      throw new Refusal(400, "the only parameter of events is everybody, as true or false");
    }
    return !values.get(0).equals("false");
  }

  /** Adds the addresses of the questions. */
  void add(Questions questions, Workers workers) {
    ask("/", workers, questions::page);
    ask("/v1/report", workers, questions::report);
    ask("/v1/retention", workers, questions::retention);
    ask("/v1/overlap", workers, questions::overlap);
    ask("/v1/status", workers, questions::status);
  }

  void add(Metrics metrics, Workers workers) {
    ask("/metrics", workers, parameters -> metrics.scrape());
  }

  private void ask(String path, Workers workers, Answerer answerer) {
    get(path, Right.READ, parameters -> workers.submit(() -> answerer.answer(parameters)));
  }

  private void get(
      String path,
      Right needs,
      Function<Map<String, List<String>>, CompletableFuture<Reply>> start) {
    routes.put(
        path,
        new Route(HttpMethod.GET, needs, parameters -> bodiless(() -> start.apply(parameters))));
  }

  private static Action bodiless(Supplier<CompletableFuture<Reply>> start) {
    return (body, release) -> {
      release.run();
      return start.get();
    };
  }

  @Override
  public Action admit(HttpRequest head) {
    HttpHeaders headers = head.headers();
    String origin = headers.get(ORIGIN);
    if (origin != null && !origin.endsWith("://" + headers.get(HOST, ""))) {
      throw new Refusal(403, "the pages of other sites may not send requests here");
    }
    var target = new Target(head);
    Right right = tokens.rightOf(headers.get(AUTHORIZATION));
    if (target.path().equals("/") && isBrowsing(head)) {
      return bodiless(() -> completedFuture(pages.live(right)));
    }
    Route route = routes.get(target.path());
    requireRight(route == null ? Right.READ : route.needs, right);
    if (route == null) {
      throw new Refusal(404, "there is no such address; try " + String.join(", ", routes.keySet()));
    }
    HttpMethod method = head.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : head.method();
    if (!method.equals(route.method)) {
      String allowed = route.method.equals(HttpMethod.GET) ? "GET, HEAD" : route.method.name();
      throw new Refusal(Reply.error(405, "this address takes " + allowed).with("allow", allowed));
    } else if (method.equals(HttpMethod.GET) && hasBody(head)) {
      throw new Refusal(400, "a question has no body; put its parameters in the address");
    } else if (!ENCODINGS.contains(
        headers.get(CONTENT_ENCODING, "gzip").toLowerCase(Locale.ROOT))) {
      throw new Refusal(
          Reply.error(415, "of the kinds of compression, only gzip is taken")
              .with("accept-encoding", "gzip"));
    }
    return route.action.apply(target.parameters());
  }

  private static boolean hasBody(HttpRequest head) {
    return HttpUtil.getContentLength(head, 0L) > 0 || HttpUtil.isTransferEncodingChunked(head);
  }

  private static boolean isBrowsing(HttpRequest head) {
    return List.of(HttpMethod.GET, HttpMethod.HEAD).contains(head.method())
        && head.headers().get(ACCEPT, "").contains("text/html")
        && !hasBody(head);
  }

  private static void requireRight(Right needed, Right right) {
    if (right.compareTo(needed) >= 0) {
      return;
    } else if (right == Right.READ) {
      throw new Refusal(403, "this token can only read");
    }
    Reply reply = Reply.error(401, "send the server's token as 'Authorization: Bearer TOKEN'");
    throw new Refusal(reply.with("www-authenticate", AccessTokens.CHALLENGE));
  }

  @Override
  public Reply explain(Throwable failure) {
    return Faults.reply(failure, log);
  }

  @Override
  public void replied(@Nullable HttpRequest head, int status) {
    tally.addReply(head != null && head.uri().startsWith(EVENTS), status);
  }
}
