package distinctly.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.server.Client.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Only those with a token get in, and only the writer's token writes. */
class AccessTest extends ServerFixture {
  private Response write(String... headers) throws Exception {
    return exchange(head("POST /v1/events", length(SECOND), String.join("\r\n", headers)), SECOND);
  }

  @Test
  void aWrongTokenNeitherReadsNorWrites() throws Exception {
    startWithData();
    for (String header :
        List.of(
            "Cookie: token=" + TOKEN,
            "Authorization: " + TOKEN,
            "Authorization: Basic " + TOKEN,
            "Authorization: Bearer",
            BEARER + "x",
            BEARER.substring(0, BEARER.length() - 1),
            BEARER.replace("writer", "WRITER"))) {
      assertThat(write(header).refuses(401, "Bearer TOKEN").body()).doesNotContain("secret-");
      exchange(head("GET /v1/report?token=" + TOKEN, header), "").is(401);
    }
    exchange(head("GET /nowhere"), "").is(401);
    exchange(head("GET /v1/report", "authorization: bearer  " + TOKEN), "").is(200);
    assertUnharmed();
  }

  @Test
  void theTokensOfReadersAndBrowsersCannotWrite() throws Exception {
    startWithData();
    for (String token : List.of(READ_TOKEN, tokens.forBrowser())) {
      exchange(head("GET /v1/report", "Authorization: Bearer " + token), "").is(200);
      write("Authorization: Bearer " + token).refuses(403, "can only read");
    }
    assertThatThrownBy(() -> new AccessTokens(TOKEN, TOKEN)).hasMessageContaining("could write");
    assertUnharmed();
  }

  @Test
  void thePagesOfOtherSitesAreRefusedEvenWithTheToken() throws Exception {
    startWithData();
    for (String origin :
        List.of("null", "http://other.test", "http://counts.test:81", "http://my.counts.test")) {
      write(BEARER, "Origin: " + origin).refuses(403, "other sites");
      Response preflight = exchange(head("OPTIONS /v1/events", "Origin: " + origin), "").is(403);
      assertThat(preflight.headers().keySet()).noneMatch(name -> name.startsWith("access-control"));
    }
    exchange(head("GET /v1/report", BEARER, "Origin: https://counts.test"), "").is(200);
    assertUnharmed();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aStoresOwnTokenIsMadeOnceAndMustStayPrivate() throws Exception {
    Path file = AccessTokens.beside(store(), log::add);
    String token = AccessTokens.read(file);
    assertThat(token).hasSize(64);
    assertThat(AccessTokens.read(AccessTokens.beside(store(), log::add))).isEqualTo(token);
    assertThat(log).singleElement().asString().doesNotContain(token);

    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    assertThatThrownBy(() -> AccessTokens.beside(store(), log::add))
        .hasMessageContaining("open to other users");
  }

  @Test
  void serversThatStartAtOnceGetOneToken() throws Exception {
    ExecutorService servers = Executors.newFixedThreadPool(4);
    try {
      for (int round = 0; round < 10; round++) {
        Path store = folder.resolve(round + ".db");
        Callable<String> start = () -> AccessTokens.read(AccessTokens.beside(store, note -> {}));
        for (Future<String> token : servers.invokeAll(Collections.nCopies(4, start))) {
          assertThat(token.get()).isEqualTo(start.call());
        }
      }
    } finally {
      servers.shutdown();
    }
  }

  @Test
  void aTokenFileHoldsOneLongWord() throws Exception {
    Path file = folder.resolve("token");
    assertThat(AccessTokens.read(Files.writeString(file, "\ufeff" + TOKEN + "\r\n")))
        .isEqualTo(TOKEN);
    assertThatThrownBy(() -> AccessTokens.read(Files.writeString(file, TOKEN + "\n" + READ_TOKEN)))
        .hasMessageContaining("one token")
        .hasMessageNotContaining("secret-");
  }
}
