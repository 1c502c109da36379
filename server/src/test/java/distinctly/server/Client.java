package distinctly.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** One connection, on which a test sends just the bytes that it chooses. */
final class Client implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();

  final Socket socket = new Socket();
  private final InputStream in;

  /** A reply, whose headers have names in lower case. */
  record Response(int status, Map<String, String> headers, String body) {
    JsonNode json() throws IOException {
      return JSON.readTree(body);
    }

    Response is(int expected) {
      assertThat(status)
          .as(() -> body.substring(0, Math.min(500, body.length())))
          .isEqualTo(expected);
      return this;
    }

    /** Checks an error's status and words, and that it says when to retry if that could help. */
    Response refuses(int expected, String words) throws IOException {
      assertThat(is(expected).json().get("error").asText()).contains(words);
      assertThat(headers.containsKey("retry-after")).isEqualTo(status == 429 || status == 503);
      return this;
    }
  }

  Client(InetSocketAddress server) throws IOException {
    socket.setReceiveBufferSize(1 << 16); // so that a reply which is not read does not fit
    socket.setSoTimeout((int) ServerFixture.PATIENCE.toMillis());
    socket.setTcpNoDelay(true);
    socket.connect(server);
    in = new BufferedInputStream(socket.getInputStream());
  }

  Client send(String text) throws IOException {
    return send(text.getBytes(UTF_8));
  }

  Client send(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
    return this;
  }

  boolean hasReply() throws IOException {
    return in.available() > 0;
  }

  /** Reads a reply up to its body. */
  Response head() throws IOException {
    String first = line();
    assertThat(first).startsWith("HTTP/1.1 ");
    Map<String, String> headers = new HashMap<>();
    for (String line = line(); !line.isEmpty(); line = line()) {
      String[] parts = line.split(": ", 2);
      headers.put(parts[0].toLowerCase(Locale.ROOT), parts[1]);
    }
    return new Response(Integer.parseInt(first.split(" ")[1]), headers, "");
  }

  Response reply() throws IOException {
    Response head = head();
    int length = Integer.parseInt(head.headers.getOrDefault("content-length", "0"));
    byte[] body = in.readNBytes(length);
    if (body.length < length) {
      throw new EOFException("the reply was cut short");
    }
    return new Response(head.status, head.headers, new String(body, UTF_8));
  }

  /** Waits for the server to end the connection, and returns what it sent before. */
  String rest() throws IOException {
    return new String(in.readAllBytes(), UTF_8);
  }

  private String line() throws IOException {
    var line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw new EOFException("the connection ended after '" + line + "'");
      }
      line.append((char) c);
    }
    return line.toString().strip();
  }

  /** Ends the connection as a crash does. */
  void reset() throws IOException {
    socket.setSoLinger(true, 0);
    close();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
