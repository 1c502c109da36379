package distinctly.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.engine.formats.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** A status with its body, and any headers besides those that every reply has. */
@SuppressWarnings("ArrayRecordComponent")
public record Reply(int status, String type, byte[] body, Map<String, String> headers) {
  public static final String JSON = "application/json";
  public static final String HTML = "text/html; charset=utf-8";

  public static Reply of(int status, String type, String text) {
    return new Reply(status, type, text.getBytes(UTF_8), Map.of());
  }

  public static Reply json(int status, Map<String, ?> members) {
    return of(status, JSON, Json.of(members) + "\n");
  }

  public static Reply error(int status, String message) {
    return json(status, Map.of("error", message));
  }

  /** Returns the reply to a request that may well succeed in a moment. */
  public static Reply unavailable(String message) {
    return error(503, message).retryAfter(Duration.ZERO);
  }

  public Reply retryAfter(Duration wait) {
    return with("retry-after", String.valueOf(wait.toSeconds() + 1));
  }

  public Reply with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Reply(status, type, body, more);
  }
}
