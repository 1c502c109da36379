package distinctly.cli;

import static distinctly.cli.ServeProcess.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command {@code serve}, as a process beside other commands. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeTest {
  private static final String TOKEN = "a-token-that-may-write";
  private static final String READ_TOKEN = "a-token-that-may-only-read";

  @TempDir Path folder;
  private Path store;

  /** Ten days, with the ids from 0 up to 50. */
  @BeforeEach
  void makeAStore() throws IOException {
    store =
        new Visits(folder)
            .add(0, 9, "/a,de", 0, 30)
            .add(3, 9, "/b,fr", 20, 50)
            .ingest("path", "path,country")
            .store();
  }

  private static String event(int day, Object id) {
    return "{\"t\":\"%s\",\"id\":\"%s\",\"path\":\"/a\",\"country\":\"fr\"}\n"
        .formatted(Visits.FIRST.plusDays(day), id);
  }

  private static int everybody(Path store) {
    return Run.json("report", store, "--window=365").at("/rows/0/estimate").asInt();
  }

  private static int everybody(ServeProcess server) throws Exception {
    String report = ok(server.get("/v1/report?window=365"));
    return new ObjectMapper().readTree(report).at("/rows/0/estimate").asInt();
  }

  private void assertAnswersAsTheCommandsDo(ServeProcess server) throws Exception {
    for (String question :
        List.of(
            "report",
            "report by=path top=1 window=1,7 compare new stickiness",
            "report where=path=/a where=country!=de as-of=2025-01-15 daily from=2025-01-13",
            "report by=path,country every=week sort=change share-of=path",
            "retention every=week cohort=first-seen",
            "overlap set=a:path=/a set=b:path=/b count=a&b",
            "overlap where-a=country=de where-b=country=fr where=path=/a window=7",
            "status")) {
      String[] words = question.split(" ");
      List<Object> command =
          new ArrayList<>(words[0].equals("status") ? List.of("store") : List.of());
      command.addAll(List.of(words[0], store, "--output=json"));
      var target = new StringJoiner("&", "/v1/" + words[0] + "?", "");
      for (String flag : List.of(words).subList(1, words.length)) {
        command.add("--" + flag);
        target.add(URLEncoder.encode(flag, UTF_8).replaceFirst("%3D", "="));
      }
      assertThat(ok(server.get(target.toString())))
          .as(question)
          .isEqualTo(Run.of(command.toArray()).succeeds().out());
    }
  }

  @Test
  void itAndTheCommandsGiveTheSameAnswersAndSeeEachOthersWrites() throws Exception {
    try (var server = new ServeProcess(store)) {
      ok(server.post(event(9, "ann")));
      assertAnswersAsTheCommandsDo(server);
      // Without it, an older SQLite would remove the log that the server goes on writing to.
      assertThat(server.locksStore()).as("the lock after every kind of question").isTrue();
      ok(server.post(event(9, "bob")));
      assertThat(everybody(store)).isEqualTo(52);

      Path copy = folder.resolve("copy.db");
      Run.of("store", "backup", store, copy).succeeds();
      assertThat(everybody(copy)).isEqualTo(52);

      Run.withInput(event(0, "cy"), "ingest", store).succeeds();
      assertThat(everybody(server)).isEqualTo(53);
      ok(server.post(event(0, "dee")));
      assertThat(everybody(server)).isEqualTo(54);

      Run.of("store", "prune", store, "--keep=9d").succeeds();
      assertThat(everybody(server)).isEqualTo(52);
      ok(server.post(event(10, "eve")));
      assertAnswersAsTheCommandsDo(server);
    }
    assertThat(everybody(store)).isEqualTo(53);
    Run.of("store", "verify", store).succeeds();
  }

  @Test
  void aSignalLetsABegunRequestEndAndLeavesOneFile() throws Exception {
    byte[] body = event(9, "ann").getBytes(UTF_8);
    try (var server = new ServeProcess(store);
        var idle = new Socket(server.url().getHost(), server.url().getPort());
        var busy = new Socket(server.url().getHost(), server.url().getPort())) {
      String head =
          "POST /v1/events HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n"
              + "Expect: 100-continue\r\nContent-Length: %s\r\n\r\n";
      busy.getOutputStream().write(head.formatted(server.token(), body.length).getBytes(UTF_8));
      var replies = new BufferedReader(new InputStreamReader(busy.getInputStream(), UTF_8));
      assertThat(replies.readLine()).contains("100 Continue");

      server.signal();
      idle.getInputStream().readAllBytes(); // Its end shows that the server is stopping.
      busy.getOutputStream().write(body);

      assertThat(replies.lines()).contains("HTTP/1.1 200 OK", "connection: close");
      assertThat(server.stop()).endsWith("every acknowledged event is in " + store + "\n");
    }
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("visits.db-"));
    assertThat(Run.journalRows(store)).isZero();
    assertThat(everybody(store)).isEqualTo(51);
  }

  @Test
  void aSignalEndsAStartThatWaitsForAnotherWriter() throws Exception {
    try (var writer = DriverManager.getConnection("jdbc:sqlite:" + store);
        var sql = writer.createStatement()) {
      sql.execute("BEGIN IMMEDIATE");
      try (var server = new ServeProcess(store)) {
        server.awaitLog("made the token");
        server.await("the store to be opened", server::locksStore);
        assertThat(server.stop()).doesNotContain("listening");
      }
    }
  }

  @Test
  void onAFullDiskItRefusesEventsAnswersQuestionsAndRecovers() throws Exception {
    try (var server = new ServeProcess(store)) {
      ok(server.post(event(9, "ann")));
      server.setDiskFull(true);

      for (String id : List.of("bob", "cy")) {
        HttpResponse<String> refusal = server.post(event(9, id));
        assertThat(refusal.statusCode()).isEqualTo(503);
        assertThat(refusal.body()).contains("disk is full");
        assertThat(refusal.headers().firstValue("Retry-After")).isPresent();
      }
      assertThat(server.get("/healthz").statusCode()).isEqualTo(503);
      assertThat(everybody(server)).isEqualTo(51);
      assertThat(ok(server.get("/metrics"))).contains("writable 0", "day_windows_up 1");

      server.setDiskFull(false);
      server.await("health", () -> server.get("/healthz").statusCode() == 200);
      ok(server.post(event(9, "bob")));
      assertThat(everybody(server)).isEqualTo(52);
      assertThat(server.stop()).containsOnlyOnce("events are refused").contains("written again\n");
    }
    Run.of("store", "verify", store).succeeds();
  }

  private int days() {
    return Run.json("report", store, "--window=365").at("/rows/0/days_with_data").asInt();
  }

  @Test
  void keepRemovesOldDaysButMostOfThemOnlyByForce() throws Exception {
    try (var server = new ServeProcess(store, "--keep=2d")) {
      server.awaitLog("--keep removed nothing[\\s\\S]*--force");
      ok(server.post(event(9, "ann")));
      assertThat(days()).isEqualTo(10);
    }
    try (var server = new ServeProcess(store, "--keep=2d", "--force")) {
      server.awaitLog("--keep removed 8 days");
      assertThat(days()).isEqualTo(2);
      assertThat(everybody(server)).isEqualTo(51);
    }
  }

  @Test
  void aNewStoresTokenIsPrivateAndTheLogHasNoTokenAndNoId() throws Exception {
    Path fresh = folder.resolve("new.db");
    try (var server = new ServeProcess(fresh, "--id=id", "--key=path", "--where=id!=private-0")) {
      assertThat(server.get("/v1/report").statusCode()).isEqualTo(404);
      ok(server.post(event(0, "private-1")));
      for (String body : List.of("{\"id\":\"private-2\",\"day\":\"private-3\"}", "private-4\n5")) {
        assertThat(server.post(body).statusCode()).isEqualTo(400);
      }
      assertThat(server.send(TOKEN, "/v1/events", event(0, "private-6")).statusCode())
          .isEqualTo(401);
      assertThat(server.get("/v1/report?where=id=private-7").statusCode()).isEqualTo(400);
      assertThat(everybody(server)).isOne();

      assertThat(Files.getPosixFilePermissions(folder.resolve("new.db.token")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      assertThat(server.stop())
          .contains("made the token", "arrival time")
          .doesNotContain(server.token(), TOKEN, "token=", "private-");
    }
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text + "\n");
  }

  @Test
  void aTerminalGetsALinkWhoseTokenCanOnlyRead() throws Exception {
    try (var server =
        new ServeProcess(
            List.of("-Ddistinctly.terminals=err"),
            store,
            "--token-file=" + file("write", TOKEN),
            "--read-token-file=" + file("read", READ_TOKEN),
            "--max-new-keys=1",
            "--everybody")) {
      String linked = server.awaitLog("open " + server.url() + "/#token=(\\w+)").group(1);
      for (String token : List.of(linked, READ_TOKEN)) {
        ok(server.send(token, "/", null));
        assertThat(server.send(token, "/v1/events", event(9, "ann")).statusCode()).isEqualTo(403);
      }
      ok(server.send(TOKEN, "/v1/events", event(9, "bob")));
      String another = event(9, "cy").replace("fr", "it");
      assertThat(server.send(TOKEN, "/v1/events", another).statusCode()).isEqualTo(429);
      assertThat(server.stop()).doesNotContain(TOKEN, READ_TOKEN);
    }
    assertThat(Run.of("store", "export", store).out()).contains("--everybody");
    assertThat(folder.resolve("visits.db.token")).doesNotExist();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      value = {
        "--listen=7878 | 2 | --listen takes HOST:PORT",
        "--listen=127.0.0.1:65536 | 2 | --listen takes HOST:PORT",
        "--keep=1y | 2 | a number of days",
        "--keep=0d | 2 | a number of days",
        "--force | 2 | --keep",
        "--max-new-keys=0 | 2 | from 1 up",
        "--id=other | 1 | not from other",
        "--key=id | 2 | the id",
        "--format=parquet | 2 | live events are text",
        "--where=day=today | 2 | give that date",
        "--replace-days | 2 | Unknown option",
        "events.csv | 2 | Unmatched argument",
        "--token-file=@absent | 1 | no such file",
        "--token-file=@short | 2 | openssl rand",
        "--read-token-file=@spaced | 2 | without spaces",
        "--token-file=@good --read-token-file=@good | 2 | could write"
      })
  void aMistakeIsNamedAndMakesNoToken(String flags, int status, String message) throws IOException {
    file("short", "1234");
    file("spaced", "Bearer " + TOKEN);
    file("good", TOKEN);
    String all = flags.startsWith("--listen") ? flags : flags + " --listen=127.0.0.1:0";
    Stream<String> words = Stream.of(all.split(" ")).map(word -> word.replace("@", folder + "/"));

    Run run = Run.of(Stream.concat(Stream.of("serve", store), words).toArray());

    assertThat(run.fails(status, message).err()).doesNotContain(TOKEN);
    assertThat(folder.resolve("visits.db.token")).doesNotExist();
  }

  @Test
  void itDoesNotStartWithoutAnIdAPortOrAPrivateToken() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String listen = "--listen=127.0.0.1:" + taken.getLocalPort();
      Run.of("serve", folder.resolve("new.db"), listen).fails(2, "needs --id");
      Run.of("serve", store, listen).fails(1, "cannot listen on 127.0.0.1:" + taken.getLocalPort());

      Files.setPosixFilePermissions(
          folder.resolve("visits.db.token"), PosixFilePermissions.fromString("rw-r--r--"));
      Run.of("serve", store, listen).fails(1, "open to other users");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "bash, curl, sh, send.sh",
    "python, python3, python3, send.py",
    "js, node, node, send.mjs"
  })
  void theManualsRecipeRetriesAFailureButNotARefusal(
      String language, String needs, String runner, String name) throws Exception {
    assumeTrue(
        Run.process(List.of("sh", "-c", "command -v " + needs)).status() == 0, "no " + needs);
    Path manual = Path.of(System.getProperty("distinctly.root"), "docs", "server.md");
    String recipe = ManualTest.blocks(manual, language);
    assertThat(recipe).containsOnlyOnce("://").contains("http://127.0.0.1:7878");
    Files.delete(store);
    try (var server = new ServeProcess(store, "--id=user", "--key=page")) {
      file(name, recipe.replace("http://127.0.0.1:7878", server.url().toString()));
      List<String> program = List.of("env", "-C", folder.toString(), "no_proxy=*", runner, name);
      server.setDiskFull(true);
      var sending = new FutureTask<>(() -> Run.process(program));
      new Thread(sending).start();
      server.awaitLog("events are refused");
      server.setDiskFull(false);

      assertThat(sending.get().succeeds().out()).containsPattern("stored\\W+2");
      assertThat(everybody(server)).isEqualTo(2);

      String token = server.token();
      file("visits.db.token", TOKEN);
      Run refused = Run.process(program);
      assertThat(refused.status()).isNotZero();
      assertThat(refused.out() + refused.err()).contains("Bearer TOKEN");
      assertThat(ok(server.send(token, "/metrics", null))).containsPattern("code=\"401\".*} 1\n");
    }
  }
}
