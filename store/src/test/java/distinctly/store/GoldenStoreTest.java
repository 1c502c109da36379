package distinctly.store;

import static distinctly.store.Events.contents;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.core.Hasher;
import distinctly.core.Sketch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Stores of each format, as releases wrote them. Neither they nor the recipe here may ever change.
 */
class GoldenStoreTest {
  /** The files hold the events numbered below this. */
  static final int EVENTS = 6000;

  private static final LocalDate FIRST = LocalDate.of(2024, 12, 14);
  private static final LocalDate LAST = LocalDate.of(2026, 2, 10);

  @TempDir Path folder;

  static Settings settings(String name) {
    Hasher hasher =
        name.equals("secret")
            ? Hasher.keyed("the golden files' secret".getBytes(UTF_8))
            : Hasher.standard();
    return new Settings(
        List.of("client"),
        ZoneId.of("America/Chicago"),
        Sketch.create(6, hasher),
        List.of(List.of("signature"), List.of("release", "signature")),
        Map.of("time", List.of("ts")),
        true);
  }

  /** The stored events fall on every tenth day, so that months and years have unions. */
  private static LocalDate day(int event) {
    return FIRST.plusDays(event < EVENTS ? event % 41 * 10 : event % 85 * 5);
  }

  private static String client(int event) {
    return (event % 2 == 0 ? "" : "clïent-") + event % 4999;
  }

  private static String signature(int event) {
    return event % 7 == 0 ? null : "hang in \"é\"";
  }

  static Store add(Store store, String name, int from, int to) {
    try (Batch batch = store.write(settings(name))) {
      add(batch, from, to);
      batch.commit();
    }
    return store;
  }

  private static void add(Batch batch, int from, int to) {
    for (int event = from; event < to; event++) {
      Map<String, String> values = new HashMap<>();
      values.put("signature", signature(event));
      values.put("release", event < EVENTS ? "120" : "121");
      batch.add(day(event), client(event), values);
    }
  }

  /** Format 2, with the last events in its journal. */
  static void addWithAJournal(Store store) {
    try (Batch batch = add(store, "journal", 0, EVENTS - 500).write(settings("journal"))) {
      add(batch, EVENTS - 500, EVENTS - 20);
      batch.save();
      add(batch, EVENTS - 20, EVENTS);
      batch.save();
    }
  }

  private Store golden(String name) throws IOException {
    Path copy = folder.resolve(name + ".db");
    try (InputStream in = getClass().getResourceAsStream("golden/" + name + ".db")) {
      Files.copy(in, copy);
    }
    return Store.at(copy);
  }

  private Store fresh(String name, int from, int to) {
    return add(Store.at(folder.resolve(name + "-" + from + "-" + to)), name, from, to);
  }

  /** Checks every day's sketches, and windows that are answered from days, months and years. */
  private void assertHolds(Store store, String name, int events) {
    assertThat(contents(store)).isEqualTo(contents(fresh(name, 0, events)));
    try (Snapshot snapshot = store.read()) {
      for (int window : new int[] {28, 100, 365, 500}) {
        Sketch everybody = settings(name).sketch();
        Sketch unsigned = settings(name).sketch();
        IntStream.range(0, events)
            .filter(event -> day(event).isAfter(LAST.minusDays(window)))
            .peek(event -> everybody.add(client(event)))
            .filter(event -> signature(event) == null)
            .forEach(event -> unsigned.add(client(event)));

        Query query = Query.everybody().windows(window).asOf(LAST);
        assertThat(snapshot.union(query)).isEqualTo(everybody);
        assertThat(snapshot.union(query.where("signature", null))).isEqualTo(unsigned);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "secret", "journal"})
  void opens(String name) throws IOException {
    Store store = golden(name);

    assertThat(store.settings()).contains(settings(name));
    assertHolds(store, name, EVENTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "secret", "journal"})
  void takesMoreEventsOnOldAndNewDays(String name) throws IOException {
    assertHolds(add(golden(name), name, EVENTS / 2, EVENTS + 2000), name, EVENTS + 2000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "secret", "journal"})
  void mergesWithANewStoreEitherWay(String name) throws IOException {
    Store old = golden(name);
    Store recent = fresh(name, EVENTS / 2, EVENTS + 2000);

    recent.merge(List.of(old));
    old.merge(List.of(recent));

    assertHolds(recent, name, EVENTS + 2000);
    assertThat(contents(old)).isEqualTo(contents(recent));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "secret"})
  void onlyACommitUpgradesFormat1(String name) throws IOException, SQLException {
    Store store = golden(name);
    byte[] before = Files.readAllBytes(store.file());
    assertHolds(store, name, EVENTS);
    try (Batch abandoned = Store.at(store.file(), Clock.systemUTC(), 0).write(settings(name))) {
      add(abandoned, EVENTS, EVENTS + 10);
    }
    assertThat(store.file()).hasBinaryContent(before);

    try (Batch batch = store.write(settings(name))) {
      add(batch, EVENTS, EVENTS + 200);
      batch.save();
    }
    assertThat(Events.number(store.file(), "PRAGMA user_version")).isEqualTo(2);
    assertHolds(store, name, EVENTS + 200);
  }

  /** Two ids on the first day without a key, then one more with a key on that day and the next. */
  static Store addALateKey(Store store) {
    try (Batch batch = store.write(Settings.of("client").withoutSecret())) {
      batch.add(FIRST, "ann", Map.of());
      batch.add(FIRST, "bob", Map.of());
      batch.commit();
    }
    try (Batch batch = store.write(Settings.of("client").withKey("signature"))) {
      batch.add(FIRST, "cy", Map.of("signature", "hang"));
      batch.add(FIRST.plusDays(1), "cy", Map.of("signature", "hang"));
      batch.commit();
    }
    return store;
  }

  @Test
  void aKeyThatCameLateKeepsItsPartialDays() throws IOException {
    Store store = golden("late-key");

    assertThat(contents(store)).isEqualTo(contents(addALateKey(Store.at(folder.resolve("new")))));
    try (Snapshot snapshot = store.read()) {
      assertThat(snapshot.verify()).isEmpty();
      assertThat(snapshot.partialDays(Query.by("signature"))).containsExactly(FIRST);
    }
  }

  @Test
  void theSecretStillGuardsItsStore() throws IOException {
    Store store = golden("secret");

    assertThatThrownBy(() -> add(store, "plain", 0, 1)).hasMessageContaining("secret");
    assertHolds(store, "secret", EVENTS);
  }
}
