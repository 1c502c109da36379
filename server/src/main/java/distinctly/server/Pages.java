package distinctly.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import distinctly.engine.page.Template;
import distinctly.server.AccessTokens.Right;
import distinctly.server.http.Reply;
import java.io.IOException;
import java.util.Base64;
import java.util.regex.Pattern;

/**
 * The replies that are HTML. A browser cannot send a token with a link, so it gets the live page,
 * which has no figures. That page's script has the token, and fetches the saved page for them.
 */
final class Pages {
  private final Reply live;
  private final String browserToken;

  Pages(AccessTokens tokens) throws IOException {
    String html = Template.live();
    String policy =
        ("default-src 'none'; script-src %s; style-src %s; connect-src 'self'; img-src data:;"
                + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                + " require-trusted-types-for 'script'")
            .formatted(hashes("script", html), hashes("style", html));
    live = html(html, policy);
    browserToken = tokens.forBrowser();
  }

  /** Returns the reply with a page that has its figures, and a policy of its own. */
  static Reply saved(String html) {
    return html(html, "frame-ancestors 'none'");
  }

  /** Returns the live page, with a status that says whether the request could have had figures. */
  Reply live(Right right) {
    return switch (right) {
      case NONE ->
          new Reply(401, live.type(), live.body(), live.headers())
              .with("www-authenticate", AccessTokens.CHALLENGE);
      case READ -> live;
      // The page keeps this one in place of the token that was typed into it.
      case WRITE -> live.with("read-token", browserToken);
    };
  }

  private static Reply html(String html, String policy) {
    return Reply.of(200, Reply.HTML, html)
        .with("content-security-policy", policy)
        .with("vary", "accept");
  }

  /** Names the content of each element of a kind, so that a browser runs no other. */
  private static String hashes(String tag, String html) {
    return Pattern.compile("(?s)<%s>(.*?)</%s>".formatted(tag, tag))
        .matcher(html)
        .results()
        .map(element -> AccessTokens.sha256().digest(element.group(1).getBytes(UTF_8)))
        .map(hash -> "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'")
        .collect(joining(" "));
  }
}
