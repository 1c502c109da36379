package distinctly.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The report page can be used with a mouse, a finger or a keyboard alone. */
class HtmlControlsTest {
  @RegisterExtension static final Browser BROWSER = new Browser();

  private static final String PLOT = ".overall .u-over";
  private static final LocalDate LAST = Visits.FIRST.plusDays(364);
  private static Path page;

  @BeforeAll
  static void write(@TempDir Path folder) throws IOException {
    var visits = new Visits(folder).add(0, 364, "/p/1,FR", 0, 4).add(0, 364, "/p/1,DE", 0, 2);
    for (int path = 10; path < 40; path++) {
      visits.add(300, 300, "/p/" + path + ",FR", 0, 1);
    }
    page = visits.ingest("path,country").page("--by=path,country");
  }

  private static LocalDate date() {
    return LocalDate.parse(BROWSER.each(".overall input", "e.value").get(0));
  }

  /** Returns how many days each chart spans. */
  private static List<Integer> spans() {
    return BROWSER
        .value("[...charts].map(chart => chart.plot().scales.x).map(x => x.max - x.min)")
        .valueStream()
        .map(span -> span.asInt())
        .toList();
  }

  @Test
  void aDragZoomsButASlipDoesNotAndChoosingARowKeepsTheRange() throws IOException {
    BROWSER.open(page, 1280, false);
    assertThat(BROWSER.text(".overall .help")).contains("drag to zoom");

    BROWSER.drag(PLOT, 0.5, 2);
    assertThat(spans()).containsExactly(365);
    assertThat(date()).isBetween(LAST.minusDays(183), LAST.minusDays(180));

    BROWSER.drag(PLOT, 0.5, 100);
    int zoomed = spans().get(0);
    assertThat(zoomed).isBetween(30, 45);
    BROWSER.click(".row");
    assertThat(spans()).containsExactly(zoomed, zoomed);

    BROWSER.click(".overall [aria-label=Range] button:last-child");
    assertThat(spans()).containsExactly(365, 365);
  }

  @Test
  void aFingerReachesEveryDate() throws IOException {
    BROWSER.open(page, 390, true);

    BROWSER.tap(PLOT, 0.5);
    LocalDate touched = date();
    assertThat(touched).isBetween(LAST.minusDays(184), LAST.minusDays(180));
    BROWSER.tap("[aria-label='Later date']", 0.5);
    assertThat(date()).isEqualTo(touched.plusDays(1));

    BROWSER.tap("[aria-label=Range] button", 0.5);
    assertThat(spans()).containsExactly(7);
    assertThat(date()).isEqualTo(touched.plusDays(1));
    BROWSER.swipe(PLOT, 0.5, 0.02);
    assertThat(date()).isEqualTo(touched.minusDays(2));
    BROWSER.tap("[aria-label='Earlier date']", 0.5);
    assertThat(date()).isEqualTo(touched.minusDays(3));
    assertThat(BROWSER.each(".marker", "Math.round(parseFloat(e.style.left))"))
        .as("the range follows the date")
        .containsExactly("7");
    BROWSER.value(
        "Object.assign(document.querySelector('input'), {value: '2025-02-01'})"
            + ".dispatchEvent(new Event('change'))");
    assertThat(BROWSER.each(".canvas", "e.ariaValueText").get(0)).startsWith("1 Feb 2025.");

    BROWSER.tap(".row", 0.5);
    assertThat(BROWSER.text(".detail h3")).isEqualTo("/p/1 · FR");
    assertThat(BROWSER.each(".chart button, .pages button", "e.offsetHeight >= 44"))
        .containsOnly("true");
    BROWSER.tap(".cohorts .shaded", 0.5);
    assertThat(BROWSER.text(".cohorts .said")).contains("100.0% (100.0% – 100.0%) were seen in");
    assertThat(BROWSER.value("document.documentElement.scrollWidth").asInt()).isEqualTo(390);
  }

  @Test
  void theKeyboardStepsThroughTheChart() throws IOException {
    BROWSER.open(page, 1280, false);

    BROWSER.tabTo("Date in the chart: Day by day");
    BROWSER.press("ArrowLeft");
    BROWSER.press("PageDown");
    assertThat(date()).isEqualTo(LAST.minusDays(8));
    BROWSER.press("Home");
    assertThat(BROWSER.each(":focus", "e.ariaValueText").get(0))
        .startsWith("6 Jan 2025. That day: 4 (4 – 4). 7 days: 4 (data on 1 of 7 days).");
    BROWSER.press("End");
    assertThat(date()).isEqualTo(LAST);

    BROWSER.click(".cohorts .shaded");
    BROWSER.press("ArrowDown");
    BROWSER.press("ArrowRight");
    assertThat(BROWSER.text(".cohorts .said"))
        .contains("Of the ids of 27 Oct – 2 Nov", "seen in 10 – 16 Nov");
  }

  @Test
  void everyButtonKeepsTheFocus() throws IOException {
    BROWSER.open(page, 1280, false);

    for (String label :
        List.of(
            "28 days",
            "Later date",
            "Exact",
            "7-day change",
            "path",
            "/p/1",
            "Share",
            "Next",
            "First seen")) {
      BROWSER.tabTo(label);
      BROWSER.press("Enter");
      assertThat(BROWSER.focus()).isEqualTo(label);
      if (label.equals("Share")) {
        assertThat(BROWSER.text(".detail .reading strong")).contains("%");
      }
    }
    assertThat(BROWSER.text(".pages span")).startsWith("26–32 of 32 values.");
  }

  @Test
  void filtersToOneValueAndToOneKeyOfTwoColumns() throws IOException {
    BROWSER.open(page, 1280, false);

    BROWSER.type("[aria-label='Filter path']", "/p/1");
    assertThat(BROWSER.texts(".row")).hasSize(12);
    BROWSER.click(".filters button");
    assertThat(BROWSER.text(".row .key")).isEqualTo("/p/1 | FR | /p/1 | DE");
    BROWSER.type("[aria-label='Filter country']", "DE");
    assertThat(BROWSER.text(".row .key")).isEqualTo("/p/1 | DE");
    assertThat(BROWSER.text(".pages span")).startsWith("1–1 of 1 matching, among 32 values.");
  }

  /** Returns all that the page says, and the state of its controls. */
  private static List<?> shown() {
    return List.of(
        BROWSER.texts("header, .headlines, .overall, .keys, .periods table"),
        spans(),
        BROWSER.each("button, th", "[e.ariaPressed, e.ariaExpanded, e.ariaSort]"),
        BROWSER.each("input", "e.value"));
  }

  /** Opens the page's address anew, expects the same view, and returns the fragment. */
  private static String sendOn(int width) throws IOException {
    String address = BROWSER.address();
    List<?> before = shown();
    BROWSER.open(address, width, false);
    assertThat(shown()).isEqualTo(before);
    assertThat(BROWSER.address()).isEqualTo(address);
    return URI.create(address).getFragment();
  }

  @Test
  void theAddressHoldsTheView() throws IOException {
    BROWSER.open(page, 1280, false);
    assertThat(BROWSER.address()).doesNotContain("#");

    BROWSER.click("[aria-label=Range] button:nth-child(2)");
    BROWSER.click("[aria-label='Earlier date']");
    BROWSER.click(".reading:last-child");
    BROWSER.click("th.key button");
    BROWSER.type("[aria-label='Filter country']", "FR");
    BROWSER.click(".filters button");
    BROWSER.click(".row");
    BROWSER.click("[aria-label=Measure] button:last-child");
    BROWSER.click(".cohorts .switch button:last-child");
    assertThat(sendOn(1280).split("&"))
        .containsExactlyInAnyOrder(
            "days=28",
            "day=2026-01-04",
            "lines=1,7,365",
            "sort.path,country=key1",
            "order.path,country=up",
            "filter.path,country=",
            "filter.path,country=FR",
            "exact.path,country=true",
            "open=path,country",
            "key=/p/1",
            "key=FR",
            "measure=share",
            "cohort=active");
    assertThat(BROWSER.each(".detail", "e.getBoundingClientRect().bottom < innerHeight + 1"))
        .as("the key is in sight")
        .containsExactly("true");
  }

  @Test
  void theAddressHoldsPastDatesAndWhatAPhoneChooses() throws IOException {
    BROWSER.open(page.toUri() + "#days=7&to=2025-06-30", 390, false);
    assertThat(spans()).containsExactly(7);
    assertThat(date()).isEqualTo("2025-06-30");

    BROWSER.click("[aria-label=Window] button");
    BROWSER.click("th.key button");
    BROWSER.click(".pages button:last-child");
    BROWSER.click(".row:last-child");
    BROWSER.click(".detail [aria-label='Earlier date']");

    assertThat(sendOn(390))
        .contains("to=2025-06-30", "window.path,country=7d", "page.path,country=2")
        .contains("key=/p/39", "key-day=2025-12-29");
  }

  @Test
  void aMalformedViewHarmsNothing() throws IOException {
    BROWSER.open(page, 1280, false);
    List<?> usual = shown();

    for (String view :
        List.of(
            "%&=&%ff%00&__proto__=1&constructor&token=secret",
            "days=-1&to=2025-02-30&day=NaN&measure=3&lines=x&cohort=novelty&open=path,country",
            "days=1e9&to=9999-12-31&day=275760-09-13&open=nothing&key=1&key-day=",
            "sort.path,country=length&window.path,country=key1&page.path,country=0.5")) {
      BROWSER.go(page.toUri() + "#" + view);
      assertThat(BROWSER.address()).doesNotContain("secret");
      assertThat(shown()).as(view).isEqualTo(usual);
    }

    BROWSER.go(page.toUri() + "#days=1&to=0001-01-01&page.path,country=999&lines=");
    BROWSER.address();
    assertThat(date()).isEqualTo(Visits.FIRST);
    assertThat(BROWSER.text(".pages span")).startsWith("26–32 of 32 values.");
  }

  @Test
  void aLinkToAKeyThatThePageLacksSaysSo() throws IOException {
    BROWSER.open(page.toUri() + "#open=path,country&key=<img src=x>&key=", 1280, false);

    assertThat(BROWSER.text(".detail"))
        .startsWith("<img src=x> · (missing) Close This value is not among");
    BROWSER.click(".detail button");
    assertThat(BROWSER.texts(".detail")).isEmpty();
    assertThat(BROWSER.address()).doesNotContain("#");
  }

  @Test
  void aSmallKeyIsChartedByItsTrend() throws IOException {
    BROWSER.open(page, 1280, false);
    BROWSER.type("[aria-label='Filter path']", "/p/39");
    BROWSER.click(".row");

    for (int week = 0; week < 9; week++) {
      BROWSER.click(".detail [aria-label='Earlier date']");
    }

    assertThat(BROWSER.text(".detail .chart h2")).isEqualTo("In steps of 7 days");
    assertThat(BROWSER.text(".detail .reading")).isEqualTo("7 days 1 1 – 1");
  }
}
