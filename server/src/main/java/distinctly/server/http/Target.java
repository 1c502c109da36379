package distinctly.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The path and the parameters in a request's address. */
public final class Target {
  private static final int MOST_PARAMETERS = 100;

  private final QueryStringDecoder decoder;

  public Target(HttpRequest head) {
    // Netty drops the parameters beyond its limit in silence, so its limit is one higher.
    decoder = new QueryStringDecoder(head.uri(), ISO_8859_1, true, MOST_PARAMETERS + 1, true);
  }

  /** Returns the path as it was sent. */
  public String path() {
    return decoder.rawPath();
  }

  /** Returns each parameter's values, or refuses the request. */
  public Map<String, List<String>> parameters() {
    Map<String, List<String>> parameters = new LinkedHashMap<>();
    int count = 0;
    for (Map.Entry<String, List<String>> raw : unescaped().entrySet()) {
      parameters.put(utf8(raw.getKey()), raw.getValue().stream().map(Target::utf8).toList());
      count += raw.getValue().size();
    }
    if (count > MOST_PARAMETERS) {
      throw new Refusal(414, "the address has more than " + MOST_PARAMETERS + " parameters");
    }
    return parameters;
  }

  private Map<String, List<String>> unescaped() {
    try {
      return decoder.parameters();
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          400, "the address has a % that starts no escape; write a percent sign as %25");
    }
  }

  /** Takes a character for each byte, whether that was escaped or, as by curl, sent as typed. */
  private static String utf8(String bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1))).toString();
    } catch (CharacterCodingException e) {
      throw new Refusal(400, "a parameter is not text in UTF-8");
    }
  }
}
