package distinctly.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stores whose keys, filters and days have changed over time. */
class StoreHistoryTest {
  @TempDir Path folder;
  private Path store;

  @BeforeEach
  void name() {
    store = folder.resolve("hangs.db");
  }

  /** Returns a day's events of the clients in a range. */
  private static String events(String day, int from, int to, String os) {
    var rows = new StringBuilder();
    for (int client = from; client < to; client++) {
      rows.append("2025-%s,c%s,%s\n".formatted(day, client, os));
    }
    return rows.toString();
  }

  private static Run ingest(Path into, String rows, Object... options) {
    var fixed = Stream.of("ingest", into, "--id", "client", "--time", "ts");
    return Run.withInput(
        "ts,client,os\n" + rows, Stream.concat(fixed, Stream.of(options)).toArray());
  }

  private JsonNode macs() {
    return Run.json("report", store, "--where", "os=mac", "--window", 7).at("/rows/0");
  }

  private long everybody() {
    return Run.json("report", store, "--window", 7).at("/rows/0/estimate").asLong();
  }

  private void addKeyOnTheSecondDayWithOneLateEvent() {
    ingest(store, events("01-01", 0, 90, "win")).succeeds();
    String second = events("01-02", 100, 104, "mac") + events("01-02", 104, 109, "win");
    ingest(store, events("01-01", 99, 100, "mac") + second, "--key", "os").succeeds();
  }

  @Test
  void aLateKeysShareLeavesOutTheEventsThatItLacksUntilTheyAreIngestedAgain() {
    addKeyOnTheSecondDayWithOneLateEvent();

    assertThat(macs().get("share").asDouble()).isEqualTo(0.5);
    assertThat(macs().get("days_with_data").asInt()).isEqualTo(1);
    assertThat(
            Run.json("report", store, "--where", "os=mac", "--window", 7, "--daily")
                .findValuesAsText("share")
                .stream()
                .map(Double::valueOf))
        .containsExactly(1.0, 0.5);
    assertThat(Run.of("report", store, "--by", "os").err())
        .contains("lacks events of 1 day, 2025-01-01");
    assertThat(Run.json("retention", store, "--where", "os=mac").get("rows")).isEmpty();
    assertThat(Run.of("store", "export", store).err()).contains("os lacks events");
    Run.of("store", "verify", store).succeeds();

    ingest(store, events("01-01", 0, 90, "win")).succeeds();

    assertThat(macs().get("share").asDouble()).isEqualTo(0.05);
    assertThat(macs().get("days_with_data").asInt()).isEqualTo(2);
    Run.of("store", "verify", store).succeeds();
  }

  @Test
  void anOverlapCoversTheDaysThatBothKeysHave() {
    addKeyOnTheSecondDayWithOneLateEvent();

    assertThat(Run.json("overlap", store, "--where-a", "os=mac").findValuesAsText("estimate"))
        .containsExactly("4", "9", "0", "5");
    Run.of("overlap", store, "--where-a", "os=mac", "--as-of", "2025-01-01")
        .fails(2, "lacks events of 2025-01-01");
  }

  @Test
  void mergingAStoreWithoutAKeyKeepsThatKeysShares() {
    Path with = folder.resolve("with.db");
    Path without = folder.resolve("without.db");
    ingest(with, events("01-01", 0, 5, "mac") + events("01-01", 5, 10, "win"), "--key", "os")
        .succeeds();
    ingest(without, events("01-01", 10, 100, "mac")).succeeds();

    Run.of("store", "merge", store, without, with).succeeds();
    Run.of("store", "merge", with, without).succeeds();

    assertThat(everybody()).isEqualTo(100);
    assertThat(macs().get("share").asDouble()).isEqualTo(0.5);
    assertThat(Run.json("report", with, "--where", "os=mac", "--window", 7).at("/rows/0"))
        .isEqualTo(macs());
  }

  @Test
  void aLateEventDoesNotReplaceItsDay() {
    ingest(store, events("01-01", 0, 50, "mac") + events("01-02", 100, 400, "mac")).succeeds();
    String corrected = events("01-01", 0, 1, "mac") + events("01-02", 100, 140, "mac");

    ingest(store, corrected, "--replace-days")
        .fails(1, "2025-01-01", "from 50 to 1", "--where day=2025-01-02");
    assertThat(everybody()).isEqualTo(350);

    ingest(store, corrected, "--replace-days", "--where", "day=2025-01-02").succeeds();
    assertThat(everybody()).isEqualTo(90);
  }

  @Test
  void floodedDaysCanBeReplacedTogether() {
    ingest(store, events("01-01", 0, 300, "mac") + events("01-02", 0, 300, "mac")).succeeds();

    ingest(store, events("01-01", 0, 10, "mac") + events("01-02", 10, 22, "mac"), "--replace-days")
        .succeeds();

    assertThat(everybody()).isEqualTo(22);
  }

  @Test
  void aConditionIsRememberedBesideLaterOnesUnlessItChoosesDays() {
    ingest(store, events("01-01", 0, 1, "mac"), "--where", "os!=bot", "--where", "day=2025-01-01")
        .succeeds();
    String second = events("01-02", 1, 3, "mac") + events("01-02", 3, 9, "bot");

    assertThat(ingest(store, second).succeeds().err()).contains("only records with os!=bot");
    assertThat(everybody()).isEqualTo(3);
    ingest(store, second, "--replace-days", "--where", "day=2025-01-02").succeeds();
    assertThat(everybody()).isEqualTo(3);
    ingest(store, second, "--where", "os=bot").succeeds();
    assertThat(everybody()).isEqualTo(9);
  }

  @Test
  void aMistypedConditionCreatesNoStore() {
    ingest(store, events("01-01", 0, 5, "mac"), "--where", "os=Mca").fails(1, "--where");

    assertThat(store).doesNotExist();
  }

  @Test
  void noOutputFileOverwritesAStore() {
    Path other = folder.resolve("other.db");
    ingest(store, events("01-01", 0, 5, "mac")).succeeds();
    Run.of("store", "backup", store, other).succeeds();

    Run.withInput("a\n", "sketch", "-o", store).fails(2, "is a store");
    Run.of("report", other, "--html", store).fails(2, "is a store");

    assertThat(everybody()).isEqualTo(5);
  }

  @Test
  void aStrayDateSomeMonthsAheadPrunesNoGoodDay() {
    ingest(
            store,
            events("01-01", 0, 200, "mac")
                + events("01-02", 0, 200, "mac")
                + events("11-02", 0, 1, "mac"))
        .succeeds();

    assertThat(Run.of("store", "prune", store, "--keep", "30d").succeeds().err())
        .contains("passed over 2025-11-02", "removed 0 days");
    assertThat(everybody()).isEqualTo(200);
  }

  @Test
  void aPrunedKeysValueLeavesTheFile() throws IOException {
    ingest(
            store,
            events("01-01", 0, 1, "a private value") + events("01-02", 0, 1, "mac"),
            "--key",
            "os")
        .succeeds();

    Run.of("store", "prune", store, "--keep", "1d").succeeds();

    assertThat(Files.readString(store, StandardCharsets.ISO_8859_1)).doesNotContain("private");
  }
}
