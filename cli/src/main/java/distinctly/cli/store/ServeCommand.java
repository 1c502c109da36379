package distinctly.cli.store;

import distinctly.cli.console.Console;
import distinctly.engine.flags.OptionValues;
import distinctly.engine.live.Feed;
import distinctly.grammar.Dates;
import distinctly.server.AccessTokens;
import distinctly.server.Server;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code serve}. */
@Command(
    description = "Take events and answer questions over HTTP, until Ctrl-C or SIGTERM.",
    footer = {
      "  distinctly serve visits.db --id user --key page",
      "  distinctly serve visits.db --keep 400d --read-token-file grafana.token",
      "",
      "POST /v1/events takes JSON, CSV or log lines. GET /v1/report, /v1/retention, /v1/overlap and"
          + " /v1/status answer as those commands do, / is the page, and /metrics is for Prometheus."
    })
public final class ServeCommand extends StoreSubcommand {
  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Where to listen. Default: 127.0.0.1:7878.")
  private String listen = "127.0.0.1:7878";

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "The token that clients must send. Default: STORE.token, made at random.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--read-token-file",
      paramLabel = "FILE",
      description = "A further token, which can only ask.")
  private @Nullable Path readTokenFile;

  @Option(
      names = "--keep",
      paramLabel = "DAYS",
      description = "Remove older days as new ones come, and keep this many: 400d. Default: all.")
  private @Nullable String keep;

  @Option(names = "--force", description = "Let --keep remove over half of the store's days.")
  private boolean force;

  @Option(
      names = "--max-new-keys",
      paramLabel = "N",
      description =
          "How many values of keys may be new in an hour. Default: " + Feed.NEW_KEYS + ".")
  private @Nullable Integer maxNewKeys;

  @Option(
      names = "--everybody",
      description = "Bodies list all who were active, not events, unless a request says otherwise.")
  private boolean everybody;

  @Mixin private IngestOptions events = new IngestOptions();

  @Override
  public void run(Console console) throws IOException {
    InetSocketAddress address = address(listen);
    Integer days = OptionValues.parse(keep, Dates::days);
    int newKeys = maxNewKeys == null ? Feed.NEW_KEYS : maxNewKeys;
    if (newKeys < 1) {
      throw new IllegalArgumentException("--max-new-keys takes a number from 1 up");
    } else if (force && days == null) {
      throw new IllegalArgumentException("--force only applies to --keep");
    }
    String readToken = readTokenFile == null ? null : AccessTokens.read(readTokenFile);
    String token = tokenFile == null ? null : AccessTokens.read(tokenFile);
    Feed feed = events.ingest(console, file, List.of()).feed(newKeys);
    token = token == null ? AccessTokens.read(AccessTokens.beside(file, console::note)) : token;
    var tokens = new AccessTokens(token, readToken);
    long memory = Runtime.getRuntime().maxMemory();
    var setup =
        new Server.Setup(
            address, tokens, everybody, days, Clock.systemUTC(), memory, console::note);
    var stop = new Semaphore(0);
    try (var server = new Server(console.engine.store(file).forced(force), feed, setup)) {
      // Not sooner, or a signal could not end the wait for another writer's turn.
      console.stopOnSignal(stop::release);
      announce(console, server.address(), tokens);
      stop.acquireUninterruptibly();
    }
    console.note("stopped; every acknowledged event is in " + file);
  }

  private static InetSocketAddress address(String text) {
    Matcher parts = Pattern.compile("(\\[.+]|[^:]+):(\\d{1,5})").matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new IllegalArgumentException(
          "--listen takes HOST:PORT, such as 127.0.0.1:7878 or [::1]:7878, not '" + text + "'");
    }
    var address = new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2)));
    if (address.isUnresolved()) {
      throw new IllegalArgumentException("--listen names the unknown host " + parts.group(1));
    }
    return address;
  }

  private static void announce(Console console, InetSocketAddress address, AccessTokens tokens) {
    InetAddress host = address.getAddress();
    if (!host.isLoopbackAddress()) {
      console.note(
          "other machines can connect, and nothing is encrypted; put a TLS proxy in front");
    }
    String name = host.isAnyLocalAddress() ? "localhost" : host.getHostAddress();
    name = host instanceof Inet6Address && name.contains(":") ? "[" + name + "]" : name;
    String url = "http://" + name + ":" + address.getPort();
    console.note("listening on " + url);
    // Anything but a terminal may be a log.
    if (console.errIsTerminal) {
      console.note("to see the page, open " + url + "/#token=" + tokens.forBrowser());
    }
  }
}
