package distinctly.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.server.Client.Response;
import distinctly.server.http.Reply;
import distinctly.store.Query;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Past each limit on size, time and number, a client is told so, and nothing is harmed. */
class OverloadTest extends ServerFixture {
  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private Response post(byte[] packed) throws IOException {
    return exchange(events("Content-Encoding: gzip", "Content-Length: " + packed.length), packed);
  }

  /** Keeps the server from writing, as another writer does, until it is closed. */
  private Connection lockStore() throws SQLException {
    Connection other = DriverManager.getConnection("jdbc:sqlite:" + store());
    other.createStatement().execute("BEGIN IMMEDIATE");
    return other;
  }

  @Test
  void aBodyMayHaveTheLimitAndNoMore() throws Exception {
    bodyBytes = 100 * FIRST.length();
    startWithData();
    String chunk = Integer.toHexString(FIRST.length()) + "\r\n%s\r\n";
    String chunked = events("Transfer-Encoding: chunked");
    post(FIRST.repeat(100)).is(200);
    exchange(chunked, chunk.formatted(FIRST).repeat(100) + "0\r\n\r\n").is(200);

    post(SECOND.repeat(100) + "\n").refuses(413, "smaller parts");
    exchange(chunked, chunk.formatted(SECOND).repeat(101)).refuses(413, "smaller parts");
    // A client that sends all of a body before it reads must still learn why.
    post(SECOND.repeat(500_000)).refuses(413, "smaller parts");
    assertUnharmed();
  }

  @Test
  void aBodyThatUnpacksToTooMuchOrIsUnsoundStoresNothing() throws Exception {
    startWithData();
    post(gzip(FIRST)).is(200);
    post(gzip(SECOND + " ".repeat(bodyBytes))).refuses(413, "when it is unpacked");
    byte[] whole = gzip(SECOND.repeat(1000));
    post(Arrays.copyOf(whole, whole.length - 4)).is(400);
    post(SECOND + "{\"user\":\"secret-cy\n".repeat(1000)).is(400);
    post("?everybody=perhaps", SECOND).refuses(400, "everybody");
    assertUnharmed();
  }

  @Test
  void aHeadThatTricklesInGetsNoMoreTime() throws Exception {
    startWithData();
    Client slow = connect().send(HEALTH + "POST /v1/events HTTP/1.1\r\n" + BEARER);
    slow.reply().is(200);
    outwait(USUAL.head().dividedBy(10), () -> slow.send("x").hasReply());
    slow.reply().refuses(408, "in time");
    assertThat(slow.rest()).isEmpty();
    assertUnharmed();
  }

  @Test
  void aBodyHasItsTimeAndNoMore() throws Exception {
    startWithData();
    Client slow = announce(SECOND + " ".repeat(100_000)).send(SECOND);
    Client justInTime = announce(FIRST);
    pass(USUAL.transfer());
    justInTime.send(FIRST).reply().is(200);
    outwait(USUAL.transfer().dividedBy(10), () -> slow.send(" ").hasReply());
    slow.reply().refuses(408, "in time");
    assertUnharmed();
  }

  @Test
  void connectionsThatAreSilentIdleOrRefusedAreClosedInTime() throws Exception {
    start();
    Client silent = connect();
    Client idle = connect().send(HEALTH);
    idle.reply().is(200);
    connect().send(head("GET /metrics")).reply().is(401);

    pass(USUAL.head().plusMillis(1));
    assertThat(silent.rest()).isEmpty();
    idle.send(HEALTH).reply().is(200);
    outwait(USUAL.idle(), () -> metric("connections") == 1);
    assertThat(idle.rest()).isEmpty();
  }

  @Test
  void readersThatStallHoldLimitedMemoryForALimitedTime() throws Exception {
    heldBytes = 32 << 20;
    start();
    for (int page = 0; page < 16; page++) {
      post(users(0, 1, Map.of("page", page + "x".repeat(1 << 15)))).is(200);
    }
    String series = "/v1/report?by=page&daily&window=1&from=";
    get(series + "2026-02-01").refuses(413, "ask for less");

    String large = series + "2026-03-01";
    List<Client> stalled = List.of(connect(), connect());
    for (Client client : stalled) {
      await(client.send(head("GET " + large, BEARER))::hasReply);
    }
    get(large).refuses(503, "large answers");
    post(FIRST).is(200);

    outwait(USUAL.transfer(), () -> metric("connections") == 1);
    assertThatThrownBy(stalled.get(0)::reply).isInstanceOf(EOFException.class);
    get(large).is(200);
  }

  @Test
  void aConnectionBeyondTheLimitIsToldToComeBack() throws Exception {
    connections = 8;
    startWithData();
    await(() -> metric("connections") == 1);
    List<Client> open = new ArrayList<>();
    await(
        () -> {
          Client client = connect();
          if (client.send(HEALTH).reply().status() == 200) {
            open.add(client);
          } else {
            client.close(); // An earlier one had not been closed yet.
          }
          return open.size() == connections;
        });
    for (int i = 0; i < 3; i++) {
      connect().send(events(length(SECOND)) + SECOND).reply().refuses(503, "8 connections");
    }
    assertThat(connect().rest()).as("beyond those that are being told").isEmpty();
    open.get(0).send(HEALTH).reply().is(200);

    for (Client client : open.subList(1, connections)) {
      client.close();
    }
    Client last = open.get(0);
    await(
        () -> last.send(head("GET /metrics", BEARER)).reply().body().contains("_connections 4\n"));
    assertUnharmed();
  }

  @Test
  void aFullQueueRefusesEventsWhileQuestionsAreAnswered() throws Exception {
    heldBytes = 1 << 18;
    startWithData();
    String body = FIRST.repeat(3000);
    List<Client> queued = new ArrayList<>();
    try (Connection lock = lockStore()) {
      Response reply;
      do {
        Client client = connect().send(events(length(body), "Expect: 100-continue"));
        reply = client.reply();
        if (reply.status() == 100) {
          queued.add(client.send(body));
        }
      } while (reply.status() == 100 && queued.size() < 50);
      reply.refuses(503, "too many events are waiting");
      assertThat(everybody()).isOne();
      assertThat(queued.get(0).hasReply()).as("acknowledged before the commit").isFalse();
    }
    for (Client client : queued) {
      client.reply().is(200);
    }
    assertUnharmed();
  }

  @Test
  void eventsThatCannotBeCommittedInTimeAreToBeSentAgain() throws Exception {
    startWithData();
    try (Connection lock = lockStore()) {
      Client client = connect().send(HEALTH + events(length(SECOND)) + SECOND);
      client.reply().is(200); // So the server has the events too.
      outwait(USUAL.answer(), client::hasReply);
      client.reply().refuses(503, "no answer within the limit of 20 seconds");
    }
    post(SECOND).is(200);
    assertThat(everybody()).isEqualTo(2);
    assertThat(metric("queued_bytes")).isZero();
  }

  @Test
  void questionsBeyondTheQueueAreRefusedAtOnce() throws Exception {
    var gate = new Semaphore(0);
    List<CompletableFuture<Reply>> replies = new ArrayList<>();
    try (var workers = new Workers("test", 1)) {
      for (int i = 0; i < 1 + 256 + 1; i++) {
        replies.add(
            workers.submit(
                () -> {
                  gate.acquire();
                  return Reply.json(200, Map.of());
                }));
      }
      Reply refused = replies.remove(257).getNow(null);
      assertThat(refused.status()).isEqualTo(503);
      assertThat(refused.headers()).containsKey("retry-after");
      gate.release(257);
      assertThat(replies).allMatch(reply -> reply.join().status() == 200);
    }
  }

  @Test
  void newKeysBeyondTheLimitWaitAsLongAsTheyAreTold() throws Exception {
    newKeys = 2;
    startWithData();
    String two = users(0, 1, Map.of("page", "/a")) + users(1, 2, Map.of("page", "/b"));
    post(two + users(2, 3, Map.of("page", "/c"))).refuses(413, "2 new keys");
    Response refused = post(two).refuses(429, "2 an hour");
    assertUnharmed();

    long wait = Long.parseLong(refused.headers().get("retry-after"));
    now = now.plusSeconds(wait - 2);
    post(two).is(429);
    now = now.plusSeconds(2);
    post(two).is(200);
    assertThat(everybody()).isEqualTo(3);
  }

  @Test
  void aServerWhosePortIsTakenLetsGoOfItsStore() throws Exception {
    start();
    Path other = folder.resolve("other.db");
    var setup = new Server.Setup(address(), tokens, false, null, clock, memory, log::add);

    assertThatThrownBy(
            () -> new Server(engine.store(other), engine.ingest(other, data).feed(1), setup))
        .hasMessageContaining("cannot listen");
    assertThat(folder.resolve("other.db-shm")).doesNotExist();
  }

  @Test
  void closingFinishesTheRequestsThatHaveBegunAndTakesNoOthers() throws Exception {
    startWithData();
    String third = users(0, 1, Map.of());
    Client idle = connect().send(HEALTH);
    idle.reply().is(200);
    Client sending = announce(third);
    Client queued = announce(SECOND);
    CompletableFuture<Void> closed;
    try (Connection lock = lockStore()) {
      String late = users(1, 2, Map.of());
      queued.send(SECOND + events(length(late)) + late);
      closed = CompletableFuture.runAsync(handOver()::close);
      assertThat(idle.rest()).isEmpty();
      sending.send(third);
      assertThat(closed).isNotDone();
    }
    for (Client client : List.of(queued, sending)) {
      assertThat(client.reply().is(200).headers()).containsEntry("connection", "close");
    }
    assertThat(closed).succeedsWithin(PATIENCE);
    assertThat(engine.ask(store(), Query.everybody()).report().rows().get(0).ids().lower())
        .isEqualTo(3);
  }
}
