package distinctly.benchmarks.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** {@code distinctly serve} with its defaults, which takes JSON Lines. */
final class Serve extends Contender {
  private static final byte[] USER = ascii("{\"user\":\"");
  private static final byte[] PAGE = ascii("\",\"page\":\"");
  private static final String LENGTH = "content-length: ";

  /** The end of a request's line, and the headers of every request. */
  private final String headers;

  private final ByteBuffer body = ByteBuffer.allocate(Load.BUFFER_BYTES);

  Serve(Path folder, String javaOptions) throws IOException, InterruptedException {
    super(
        folder,
        List.of(
            "env",
            "JAVA_OPTS=" + System.getenv().getOrDefault("JAVA_OPTS", "") + " " + javaOptions,
            System.getProperty("launcher", "./distinctly"),
            "serve",
            folder + "/visits.db",
            "--id",
            "user",
            "--time",
            "ts",
            "--key",
            "page",
            "--listen",
            "127.0.0.1:PORT"));
    String token = Files.readString(folder.resolve("visits.db.token")).strip();
    headers = " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token + "\r\n";
  }

  @Override
  int add(ByteBuffer out, Visits visits, int count, LocalDate day) {
    long now = System.currentTimeMillis() / 1000;
    long second = Math.min(now, day.plusDays(1).atStartOfDay().toEpochSecond(ZoneOffset.UTC) - 1);
    byte[] end = ascii("\",\"ts\":" + second + "}\n");
    body.clear();
    for (int i = 0; i < count; i++) {
      visits
          .putId(body.put(USER), visits.user())
          .put(PAGE)
          .put(Visits.name(visits.page()))
          .put(end);
    }
    out.put(ascii("POST /v1/events" + headers + LENGTH + body.position() + "\r\n\r\n"));
    out.put(body.flip());
    return 1;
  }

  @Override
  Requests counts(Visits visits, LocalDate last) {
    return out -> get(out, "/v1/report?window=" + DAYS + "&where=page=/page/" + visits.page());
  }

  int get(ByteBuffer out, String target) {
    out.put(ascii("GET " + target + headers + "\r\n"));
    return 1;
  }

  @Override
  boolean isAnswered(byte[] in, int length, int replies) throws IOException {
    String head = new String(in, 0, Math.min(length, 400), US_ASCII);
    int end = head.indexOf("\r\n\r\n");
    if (end < 0) {
      return false;
    } else if (!head.startsWith("HTTP/1.1 200")) {
      throw new IOException(head);
    }
    int size = head.indexOf(LENGTH) + LENGTH.length();
    return length == end + 4 + Integer.parseInt(head, size, head.indexOf('\r', size), 10);
  }
}
