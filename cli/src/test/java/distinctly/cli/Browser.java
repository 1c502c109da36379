package distinctly.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Chromium, driven over a pipe with real mouse, touch and key events. Each action returns once the
 * page has been drawn again. A test fails if its page throws, or asks for anything but itself.
 */
final class Browser implements AfterEachCallback, AfterAllCallback {
  private static final Path CHROMIUM = Path.of("/usr/bin/chromium");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int WIDEST_PHONE = 500;
  private static final Map<String, Integer> KEY_CODES =
      Map.of(
          "Tab", 9,
          "Enter", 13,
          "PageDown", 34,
          "End", 35,
          "Home", 36,
          "ArrowLeft", 37,
          "ArrowRight", 39,
          "ArrowDown", 40);

  /** The protocol's pipes are descriptors 3 and 4. The time limit ends a test that hangs. */
  private static final String START =
      """
      profile=$(mktemp -d)
      timeout 900 "$0" --headless --no-sandbox --disable-gpu --remote-debugging-pipe \
        --disable-background-networking \
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \
        --user-data-dir="$profile" 3<&0 4>&1 </dev/null >/dev/null 2>&1
      rm -rf "$profile"
      """;

  private final List<String> faults = new ArrayList<>();
  private final Set<String> pages = new HashSet<>();
  private Process process;
  private String session;
  private boolean loaded;
  private int calls;

  /** Opens a page. At a phone's width, the screen is one for touch. */
  void open(Path page, int width, boolean dark) throws IOException {
    open(page.toUri().toString(), width, dark);
  }

  void open(String url, int width, boolean dark) throws IOException {
    assumeTrue(Files.isExecutable(CHROMIUM), "Chromium is not installed");
    if (process == null) {
      start();
    }
    boolean phone = width <= WIDEST_PHONE;
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", phone));
    call("Emulation.setTouchEmulationEnabled", Map.of("enabled", phone));
    var scheme = Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light");
    call("Emulation.setEmulatedMedia", Map.of("features", List.of(scheme)));
    go("about:blank");
    mouse("mouseMoved", "none", 0, 0);
    go(url);
  }

  /** Leaves the page, and forgets what it stored and the way there. Its port may be used again. */
  void forget() {
    if (process != null) {
      value("location.protocol === 'http:' && localStorage.clear()");
      go("about:blank");
      call("Page.resetNavigationHistory", Map.of());
    }
  }

  /** Goes to an address as if it were typed. If only its fragment is new, nothing is loaded. */
  void go(String url) {
    pages.add(withoutParameters(url));
    loaded = false;
    JsonNode reply = call("Page.navigate", Map.of("url", url));
    assertThat(reply.get("errorText")).as(url).isNull();
    if (reply.has("loaderId")) {
      awaitLoad();
    }
    settle();
  }

  /** Presses a button that loads a page. */
  void submit(String selector) {
    value("document.querySelector(`" + selector + "`).focus()");
    loaded = false;
    key("Enter");
    awaitLoad();
  }

  private void awaitLoad() {
    if (!loaded) {
      readUntil(message -> loaded);
    }
  }

  private static String withoutParameters(String url) {
    return url.replaceFirst("[?#].*", "");
  }

  /** Returns the address, once the page has written its view there. */
  String address() {
    await("location.hash.slice(1) === String(view)");
    return value("location.href").asText();
  }

  /** Returns the addresses that the Back and Forward buttons lead to, and the present one. */
  List<String> history() {
    return call("Page.getNavigationHistory", Map.of()).findValuesAsText("url");
  }

  /** Waits until a script's value is true. */
  void await(String script) {
    String waiting =
        """
        (async () => {
          const end = Date.now() + 150_000;
          while (!(%1$s) && Date.now() < end) await new Promise(requestAnimationFrame);
          return Boolean(%1$s);
        })()""";
    assertThat(value(waiting.formatted(script)).asBoolean())
        .as(() -> script + " in " + text("main"))
        .isTrue();
  }

  private void start() throws IOException {
    process = new ProcessBuilder("sh", "-c", START, CHROMIUM.toString()).start();
    JsonNode target = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
            .get("sessionId")
            .asText();
    List.of("Page", "Runtime", "Network", "Log").forEach(part -> call(part + ".enable", Map.of()));
    call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
  }

  /** Returns the value of a script. */
  JsonNode value(String script) {
    JsonNode reply =
        call(
            "Runtime.evaluate",
            Map.of("expression", script, "returnByValue", true, "awaitPromise", true));
    assertThat(reply.get("exceptionDetails")).as(script).isNull();
    return reply.at("/result/value");
  }

  /** Returns a script's value for each visible element, {@code e}, that a selector matches. */
  List<String> each(String selector, String script) {
    String all = "[...document.querySelectorAll(`%s`)].filter(e => e.checkVisibility())";
    return value((all + ".map(e => String(%s))").formatted(selector, script))
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  /** Returns the visible text of elements, with one plain space for each run of any. */
  List<String> texts(String selector) {
    return each(selector, "e.innerText.replace(/\\s+/g, ' ').trim()");
  }

  String text(String selector) {
    return String.join(" | ", texts(selector));
  }

  /** Returns the label of the element that has the keyboard's focus. */
  String focus() {
    return value("document.activeElement.ariaLabel ?? document.activeElement.textContent").asText();
  }

  /** Presses Tab until the element with a label has the focus. */
  void tabTo(String label) {
    for (int tabs = 0; tabs < 100 && !focus().equals(label); tabs++) {
      press("Tab");
    }
    assertThat(focus()).isEqualTo(label);
  }

  void press(String key) {
    key(key);
    settle();
  }

  private void key(String key) {
    int code = KEY_CODES.get(key);
    for (String type : List.of("keyDown", "keyUp")) {
      String text = key.equals("Enter") ? "\r" : "";
      call(
          "Input.dispatchKeyEvent",
          Map.of("type", type, "key", key, "windowsVirtualKeyCode", code, "text", text));
    }
  }

  /** Replaces the text of a field. */
  void type(String selector, String text) {
    click(selector);
    value("document.activeElement.select()");
    insert(text);
  }

  /** Types at the caret. */
  void insert(String text) {
    call("Input.insertText", Map.of("text", text));
    settle();
  }

  void click(String selector) {
    drag(selector, 0.5, 0);
  }

  /** Presses the mouse at a fraction of an element's width, and lets go some pixels further. */
  void drag(String selector, double across, int pixels) {
    double[] at = place(selector, across);
    mouse("mouseMoved", "none", at[0], at[1]);
    mouse("mousePressed", "left", at[0], at[1]);
    mouse("mouseMoved", "left", at[0] + pixels, at[1]);
    mouse("mouseReleased", "left", at[0] + pixels, at[1]);
    settle();
  }

  private void mouse(String type, String button, double x, double y) {
    call(
        "Input.dispatchMouseEvent",
        Map.of("type", type, "button", button, "x", x, "y", y, "clickCount", 1));
  }

  /** Taps an element at a fraction of its width, and waits for the click that this makes. */
  void tap(String selector, double across) {
    double[] at = place(selector, across);
    value("void (window.tapped = new Promise(done => addEventListener('click', () => done())))");
    touch("touchStart", at);
    touch("touchEnd");
    value("tapped");
    settle();
  }

  /** Moves a finger across an element, between two fractions of its width. */
  void swipe(String selector, double from, double to) {
    touch("touchStart", place(selector, from));
    touch("touchMove", place(selector, (from + to) / 2));
    touch("touchMove", place(selector, to));
    touch("touchEnd");
    settle();
  }

  private void touch(String type, double[]... fingers) {
    List<?> points = List.of(fingers).stream().map(at -> Map.of("x", at[0], "y", at[1])).toList();
    call("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
  }

  private double[] place(String selector, double across) {
    String element = "document.querySelector(`" + selector + "`)";
    value(element + ".scrollIntoView({block: 'center'})");
    settle();
    JsonNode box = value(element + ".getBoundingClientRect().toJSON()");
    return new double[] {
      box.get("x").asDouble() + across * box.get("width").asDouble(),
      box.get("y").asDouble() + box.get("height").asDouble() / 2
    };
  }

  private void settle() {
    value("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }

  private JsonNode call(String method, Map<String, ?> parameters) {
    int id = ++calls;
    var request = JSON.createObjectNode().put("id", id).put("method", method);
    request.set("params", JSON.valueToTree(parameters));
    if (session != null) {
      request.put("sessionId", session);
    }
    try {
      process.getOutputStream().write((request + "\0").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    JsonNode reply = readUntil(message -> message.path("id").asInt() == id);
    assertThat(reply.get("error")).as(method).isNull();
    return reply.get("result");
  }

  private JsonNode readUntil(Predicate<JsonNode> wanted) {
    while (true) {
      JsonNode message = read();
      notice(message.path("method").asText(), message.path("params"));
      if (wanted.test(message)) {
        return message;
      }
    }
  }

  private JsonNode read() {
    try {
      var bytes = new ByteArrayOutputStream();
      for (int b; (b = process.getInputStream().read()) != 0; bytes.write(b)) {
        if (b < 0) {
          throw new EOFException("Chromium has ended");
        }
      }
      return JSON.readTree(bytes.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void notice(String event, JsonNode details) {
    String url = details.at("/request/url").asText();
    // Chromium's own date field takes its icon from a data URL.
    boolean foreign = !pages.contains(withoutParameters(url)) && !url.startsWith("data:");
    // The live page must cope with a request that fails, which Chromium logs all the same.
    boolean error =
        details.at("/entry/level").asText().equals("error")
            && !details.at("/entry/source").asText().equals("network");
    if (event.equals("Page.loadEventFired")) {
      loaded = true;
    } else if (event.equals("Runtime.exceptionThrown")
        || error
        || (event.equals("Network.requestWillBeSent") && foreign)) {
      faults.add(details.toString());
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    List<String> found = List.copyOf(faults);
    faults.clear();
    pages.clear();
    assertThat(found).as("errors and requests of the page").isEmpty();
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException, InterruptedException {
    if (process != null) {
      // Chromium ends when its pipe closes.
      process.getOutputStream().close();
      process.waitFor();
    }
  }
}
