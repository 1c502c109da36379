package distinctly.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code serve} in a JVM of its own, on a free port. Closing this kills it. */
final class ServeProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final Process process;
  private final Path store;
  private final StringBuffer log = new StringBuffer();
  private final Thread logReader = new Thread(this::readLog);

  ServeProcess(Path store, Object... flags) throws IOException {
    this(List.of(), store, flags);
  }

  ServeProcess(List<String> jvmOptions, Path store, Object... flags) throws IOException {
    // A killed JVM would leave its native code in the temporary folder.
    List<String> words = new ArrayList<>(List.of("-Ddistinctly.cache=" + store.getParent()));
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx256m"));
    words.addAll(jvmOptions);
    words = new ArrayList<>(Run.java(words.toArray(String[]::new)));
    words.addAll(List.of("serve", store.toString(), "--listen=127.0.0.1:0"));
    words.addAll(Stream.of(flags).map(String::valueOf).toList());
    this.store = store;
    process = new ProcessBuilder(words).redirectErrorStream(true).start();
    logReader.start();
  }

  private void readLog() {
    try (InputStream in = process.getInputStream()) {
      byte[] bytes = new byte[1 << 13];
      for (int count; (count = in.read(bytes)) >= 0; ) {
        log.append(new String(bytes, 0, count, UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until something holds, and fails if the server ends first. */
  void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      assertThat(logReader.isAlive() && System.nanoTime() < deadline)
          .as("waiting for %s, with the log:%n%s", what, log)
          .isTrue();
      Thread.sleep(5);
    }
  }

  /** Waits for a whole line that has a match, and returns the match. */
  Matcher awaitLog(String regex) throws Exception {
    Matcher match = Pattern.compile(regex + ".*\n").matcher("");
    await(regex, () -> match.reset(log.toString()).find());
    return match;
  }

  /** Returns the server's address, once it listens. */
  URI url() throws Exception {
    return URI.create(awaitLog("listening on (\\S+)").group(1));
  }

  /** Returns the token that the server made. */
  String token() throws Exception {
    url();
    return Files.readString(Path.of(store + ".token")).strip();
  }

  /** Sends a question or, with a body, events. */
  HttpResponse<String> send(String token, String target, String body) throws Exception {
    var request = HttpRequest.newBuilder(url().resolve(target)).timeout(PATIENCE);
    request.header("Authorization", "Bearer " + token);
    if (body != null) {
      request.POST(BodyPublishers.ofString(body));
    }
    return CLIENT.send(request.build(), BodyHandlers.ofString());
  }

  HttpResponse<String> get(String target) throws Exception {
    return send(token(), target, null);
  }

  HttpResponse<String> post(String body) throws Exception {
    return send(token(), "/v1/events", body);
  }

  /** Returns the body of a reply that must be a success. */
  static String ok(HttpResponse<String> reply) {
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return reply.body();
  }

  /** Returns whether Linux lists a lock of the server's on the store's file. */
  boolean locksStore() throws IOException {
    String lock =
        ".* %s \\S+:%s .*".formatted(process.pid(), Files.getAttribute(store, "unix:ino"));
    return Files.readAllLines(Path.of("/proc/locks")).stream().anyMatch(line -> line.matches(lock));
  }

  /** Makes every write to a file fail, as on a full disk, or work again. */
  void setDiskFull(boolean full) throws Exception {
    url();
    String limit = "--fsize=" + (full ? "0:" : "unlimited:");
    Run.process(List.of("prlimit", limit, "--pid"), process.pid()).succeeds();
  }

  /** Sends SIGTERM. Unlike the process's own method, this leaves its output open. */
  void signal() {
    process.toHandle().destroy();
  }

  /** Sends SIGTERM, and returns all that the server printed. */
  String stop() throws InterruptedException {
    signal();
    logReader.join(PATIENCE.toMillis());
    assertThat(logReader.isAlive()).as("running, with the log:%n%s", log).isFalse();
    assertThat(process.waitFor()).as("%s", log).isEqualTo(128 + 15);
    return log.toString();
  }

  @Override
  public void close() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }
}
