package distinctly.engine.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.engine.formats.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;

/** Puts a page's data, styles and scripts into one file. */
public final class Template {
  private static final String UPLOT = "uplot/";
  private static final String UPLOT_JAR = "META-INF/resources/webjars/uplot/1.6.30/";

  private static final String NO_NETWORK =
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';"
          + " script-src 'unsafe-inline'; style-src 'unsafe-inline'\">";

  /** Without it, a browser would ask the server for an icon, and be refused. */
  private static final String NO_ICON = "<link rel=\"icon\" href=\"data:,\">";

  private Template() {}

  /** Returns the page that holds some data, and needs nothing else. */
  public static String saved(Map<String, ?> data) throws IOException {
    // Without a < in it, nothing in the data can end its script element.
    String json = Json.of(data).replace("<", "\\u003c");
    return fill("report.html", Map.of("head", NO_NETWORK, "data", json, "tail", ""));
  }

  /**
   * Returns the page without data. It asks its own address for the {@link #saved} page again and
   * again, and draws the data of that. Whoever serves it must send a security policy.
   */
  public static String live() throws IOException {
    String tail = fill("live.html", Map.of());
    return fill("report.html", Map.of("head", NO_ICON, "data", "null", "tail", tail));
  }

  /** Returns a resource, with a text or another resource in place of each line like @name@. */
  private static String fill(String template, Map<String, String> texts) throws IOException {
    var page = new StringBuilder();
    for (String line : resource(template).lines().toList()) {
      if (line.startsWith("@")) {
        String name = line.replace("@", "");
        page.append(texts.containsKey(name) ? texts.get(name) : resource(name));
      } else {
        page.append(line);
      }
      page.append('\n');
    }
    return page.toString();
  }

  private static String resource(String name) throws IOException {
    // On the module path, a class finds only the resources of its own module.
    try (InputStream in =
        name.startsWith(UPLOT)
            ? Template.class.getClassLoader().getResourceAsStream(name.replace(UPLOT, UPLOT_JAR))
            : Template.class.getResourceAsStream(name)) {
      byte[] bytes = Objects.requireNonNull(in, name).readAllBytes();
      // A browser does the same before it hashes a script.
      return new String(bytes, UTF_8).replace("\r\n", "\n");
    }
  }
}
