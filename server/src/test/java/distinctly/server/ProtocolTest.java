package distinctly.server;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.server.Client.Response;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The server speaks HTTP/1.1 to any client, and refuses what is not that. */
class ProtocolTest extends ServerFixture {
  private static final String CHUNKED = "Transfer-Encoding: chunked";

  private static String chunks(String body) {
    return body.replaceAll("(?s).", "1\r\n$0\r\n");
  }

  @Test
  void requestsThatAreSentAheadAreAnsweredInOrderHoweverMany() throws Exception {
    start();
    var all = new StringBuilder();
    for (int user = 0; user < 3; user++) {
      String event = users(user, user + 1, Map.of("page", "/" + "x".repeat(1000)));
      all.append(events(CHUNKED)).append(chunks(event)).append("0\r\n\r\n");
      all.append(HEALTH.repeat(600)).append(head("GET /v1/report", BEARER));
    }
    Client client = connect().send(all.toString());
    client.socket.shutdownOutput();

    for (int user = 0; user < 3; user++) {
      assertThat(client.reply().is(200).json().get("stored").asInt()).isOne();
      for (int i = 0; i < 600; i++) {
        assertThat(client.reply().is(200).body()).contains("ok");
      }
      assertThat(client.reply().json().at("/rows/0/estimate").asInt()).isEqualTo(user + 1);
    }
    assertThat(client.rest()).isEmpty();
  }

  @Test
  void aRequestMayComeByteByByteAndHaveTrailers() throws Exception {
    start();
    Client client = connect();
    for (char c :
        ("\r\n" + events(CHUNKED) + chunks(FIRST) + "0\r\nSum: 1\r\n\r\n").toCharArray()) {
      client.send(String.valueOf(c));
    }
    client.reply().is(200);
    assertThat(everybody()).isOne();
  }

  @Test
  void headGetsTheHeadersOfGetAndNoBody() throws Exception {
    startWithData();
    Client client = connect();
    client.send(
        head("HEAD /v1/report", BEARER) + head("GET /v1/report", BEARER) + head("HEAD /metrics"));

    Response bare = client.head().is(200);
    assertThat(bare.headers())
        .containsEntry("content-length", String.valueOf(client.reply().is(200).body().length()))
        .containsEntry("cache-control", "no-store")
        .containsEntry("x-content-type-options", "nosniff");
    assertThat(ZonedDateTime.parse(bare.headers().get("date"), RFC_1123_DATE_TIME).getYear())
        .isGreaterThan(2025);
    client.head().is(401);
    assertThat(client.rest()).isEmpty();
  }

  @Test
  void onlyABodyThatWillBeTakenIsAskedFor() throws Exception {
    start();
    announce(FIRST).send(FIRST).reply().is(200);
    String expect = "Expect: 100-continue";
    exchange(head("POST /v1/events", length(FIRST), expect), "").is(401);
    exchange(events("Content-Length: 9999999999", expect), "").refuses(413, "8 MiB");
  }

  @Test
  void aConnectionEndsWhenItsClientOrItsVersionSaysSo() throws Exception {
    startWithData();
    String next = events(length(SECOND)) + SECOND;
    for (String last :
        List.of("GET /healthz HTTP/1.0\r\n\r\n", head("GET /healthz", "Connection: close"))) {
      Client client = connect().send(last + next);
      assertThat(client.reply().is(200).headers()).containsEntry("connection", "close");
      assertThat(client.rest()).isEmpty();
    }
    Client old = connect().send("GET /healthz HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n");
    assertThat(old.reply().headers()).containsEntry("connection", "keep-alive");
    old.send(HEALTH).reply().is(200);
    assertUnharmed();
  }

  @Test
  void aWholeUrlIsTakenAndItsHostCounts() throws Exception {
    startWithData();
    String report = "GET HTTP://other.test:80/v1/report?window=3";
    Response reply = connect().send(head(report, BEARER, "Origin: http://other.test:80")).reply();
    assertThat(reply.is(200).json().at("/rows/0/window").asInt()).isEqualTo(3);
    connect().send(head(report, BEARER, "Origin: http://counts.test")).reply().is(403);
    assertThat(
            connect()
                .send(head("GET http://other.test?title=Hello", BEARER))
                .reply()
                .is(200)
                .body())
        .contains("Hello");
  }

  @Test
  void parametersAreUtf8EscapedOrNot() throws Exception {
    start();
    String page = "/é;\ufffd😀";
    post(users(0, 2, Map.of("page", page))).is(200);
    for (String sent : List.of(page, escape(page))) {
      assertThat(get("/v1/report?where=page=" + sent).json().at("/rows/0/estimate").asInt())
          .isEqualTo(2);
    }
    get("/v1/report?where=page=%E9").refuses(400, "UTF-8");
    get("/v1/report?fail-above=1%").refuses(400, "%25");
  }

  @Test
  void malformedRequestsEndTheirConnectionsAndStoreNothing() throws Exception {
    startWithData();
    String whole = chunks(SECOND) + "0\r\n\r\n";
    String plain = events(length(SECOND)) + SECOND;
    List<Map.Entry<Integer, String>> cases =
        List.of(
            Map.entry(400, BEARER + "\r\n\r\n"),
            Map.entry(400, "\u0016\u0003\u0001 a handshake of TLS\r\n"),
            Map.entry(400, plain.replace("\r\n", "\n")),
            Map.entry(400, plain.replace("Host: counts.test\r\n", "")),
            Map.entry(400, events(length(SECOND), "Host: other.test") + SECOND),
            Map.entry(400, events(length(SECOND), "no colon in " + TOKEN) + SECOND),
            Map.entry(400, events("Content-Length : " + SECOND.length()) + SECOND),
            Map.entry(400, events("Content-Length: -1") + SECOND),
            Map.entry(400, events("Content-Length: 99999999999999999999") + SECOND),
            Map.entry(400, events(length(SECOND), "Content-Length: 0") + SECOND),
            Map.entry(400, events(length(whole), CHUNKED) + whole),
            Map.entry(400, events("Transfer-Encoding: gzip") + SECOND),
            Map.entry(400, events(CHUNKED).replace("HTTP/1.1", "HTTP/1.0") + whole),
            Map.entry(400, events(CHUNKED) + chunks(SECOND) + "secret-\r\n\r\n"),
            Map.entry(400, events(CHUNKED) + chunks(SECOND) + "1\r\nxx\r\n0\r\n\r\n"),
            Map.entry(400, head("GET /v1/report", BEARER, length(SECOND)) + SECOND),
            Map.entry(404, head("OPTIONS *", BEARER)),
            Map.entry(404, head("GET /../visits.db", BEARER)),
            Map.entry(405, plain.replace("POST", "PUT")),
            Map.entry(414, head("GET /?" + "x".repeat(17_000), BEARER)),
            Map.entry(414, head("GET /v1/report?" + "by=page&".repeat(101), BEARER)),
            Map.entry(415, events(length(SECOND), "Content-Encoding: br") + SECOND),
            Map.entry(431, head("GET /healthz", "Cookie: " + "x".repeat(17_000))),
            Map.entry(431, head("GET /healthz", "a:\r\n".repeat(99) + "a:")),
            Map.entry(501, events("Transfer-Encoding: deflate, chunked") + whole),
            Map.entry(505, "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"));
    for (Map.Entry<Integer, String> each : cases) {
      try (Client client = connect().send(each.getValue() + plain)) {
        Response reply = client.reply();
        assertThat(reply.status()).as("%.200s", each.getValue()).isEqualTo(each.getKey());
        assertThat(reply.json().get("error").asText()).doesNotContain("secret-");
        assertThat(client.rest()).isEmpty();
      }
    }
    assertUnharmed();
  }

  @Test
  void aRequestThatIsCutAnywhereStoresNothing() throws Exception {
    startWithData();
    String body = SECOND + SECOND;
    String chunk = Integer.toHexString(SECOND.length()) + "\r\n" + SECOND + "\r\n";
    for (String request :
        List.of(events(length(body)) + body, events(CHUNKED) + chunk + "0\r\n\r\n")) {
      for (int cut = 0; cut < request.length(); cut++) {
        try (Client client = connect().send(request.substring(0, cut))) {
          client.socket.shutdownOutput();
          if (cut > request.indexOf('\n')) {
            client.reply().refuses(400, "cut short");
          }
          assertThat(client.rest()).isEmpty();
        }
      }
    }
    announce(body).send(SECOND).reset();
    assertUnharmed();
  }
}
