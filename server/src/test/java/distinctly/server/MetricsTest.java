package distinctly.server;

import static org.assertj.core.api.Assertions.assertThat;

import distinctly.store.Key;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What a scrape holds. */
class MetricsTest extends ServerFixture {
  private static List<String> names(String text) {
    return Pattern.compile("distinctly_(\\w+)")
        .matcher(text)
        .results()
        .map(name -> name.group(1))
        .distinct()
        .toList();
  }

  @Test
  void theManualListsEveryMetricAndTheRulesUseNoOther() throws Exception {
    startWithData();
    List<String> real = names(get("/metrics").body());
    assertThat(names(Files.readString(PrometheusTest.MANUAL))).hasSameElementsAs(real);
    assertThat(names(Files.readString(PrometheusTest.RULES))).isSubsetOf(real);
  }

  @Test
  void eachWindowHasItsOwnIdsAndSharesAreOfAllWhoWereActive() throws Exception {
    start();
    post(users(100, 103, Map.of("page", "/", "ts", now.minus(Duration.ofDays(2)).toString())));
    post(users(0, 10, Map.of("page", "/")));
    now = now.plus(Duration.ofMinutes(30));
    post(users(5, 10, Map.of("page", "/")));
    post("?everybody", users(0, 20, Map.of()));

    assertThat(metrics())
        .containsEntry("ids{key=\"\",window=\"5m\"}", 20.0)
        .containsEntry("ids{key=\"page\",page=\"/\",window=\"5m\"}", 5.0)
        .containsEntry("ids{key=\"page\",page=\"/\",window=\"60m\"}", 10.0)
        .containsEntry("ids{key=\"page\",page=\"/\",window=\"1d\"}", 10.0)
        .containsEntry("ids{key=\"page\",page=\"/\",window=\"7d\"}", 13.0)
        .hasEntrySatisfying(
            "share{key=\"page\",page=\"/\",window=\"5m\"}",
            share -> assertThat(share).isBetween(0.249, 0.251))
        .containsEntry("window_coverage_ratio{window=\"5m\"}", 1.0)
        .containsEntry("window_coverage_ratio{window=\"60m\"}", 0.5)
        .containsEntry("window_coverage_ratio{window=\"1d\"}", 1.0);
  }

  @Test
  void onlyTheLargestKeysHaveSeries() throws Exception {
    start();
    var events = new StringBuilder();
    for (int page = 0; page < 150; page++) {
      events.append(
          users(0, page < 50 ? 1 : 2, Map.of("page", page < 50 ? "/small" + page : "/" + page)));
    }
    post(events.toString()).is(200);
    assertThat(metrics().keySet())
        .filteredOn(series -> series.contains("key=\"page\""))
        .hasSize(3600)
        .noneMatch(series -> series.contains("small"));
  }

  @Test
  void countersStartAtZeroAndTellEventsFromOtherRequests() throws Exception {
    start();
    assertThat(metrics())
        .containsEntry("replies_total{code=\"503\",request=\"events\"}", 0.0)
        .containsEntry("ids{key=\"\",window=\"5m\"}", 0.0)
        .containsEntry("day_windows_up", 1.0);
    post(FIRST + SECOND + "{\"page\":\"/\"}\n").is(200);
    exchange(head("POST /v1/events"), "").is(401);
    assertThat(metrics())
        .containsEntry("replies_total{code=\"200\",request=\"events\"}", 1.0)
        .containsEntry("replies_total{code=\"401\",request=\"events\"}", 1.0)
        .containsEntry("replies_total{code=\"200\",request=\"other\"}", 1.0)
        .containsEntry("records_total{outcome=\"stored\"}", 2.0)
        .containsEntry("records_total{outcome=\"missing\"}", 1.0)
        .containsEntry("commits_total", 1.0)
        .containsEntry("writable", 1.0);
  }

  @Test
  void aStoreThatCannotBeReadLeavesTheMinutesAndIsLoggedOnce() throws Exception {
    startWithData();
    try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + store())) {
      other.createStatement().execute("ALTER TABLE keys RENAME TO lost");
      for (int scrape = 0; scrape < 2; scrape++) {
        assertThat(metrics())
            .containsEntry("day_windows_up", 0.0)
            .containsEntry("ids{key=\"\",window=\"5m\"}", 1.0)
            .doesNotContainKey("ids{key=\"\",window=\"1d\"}");
      }
      assertThat(log).singleElement().asString().contains("lacks the windows of days", "damaged");
      other.createStatement().execute("ALTER TABLE lost RENAME TO keys");
    }
    assertThat(metric("day_windows_up")).isOne();
  }

  @Test
  void everyColumnGetsALabelOfItsOwn() {
    List<String> columns = List.of("errorCode", "error.code", "__name__", "Job", "7", "é", "ü");
    assertThat(Exposition.labels("5m", new Key(columns, columns)))
        .containsOnlyKeys(
            "window",
            "key",
            "error_code",
            "key_error_code",
            "name",
            "key_job",
            "key_7",
            "key_",
            "key_key_")
        .containsValues(columns.toArray(String[]::new));
  }
}
