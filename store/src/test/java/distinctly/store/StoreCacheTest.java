package distinctly.store;

import static distinctly.store.Events.SETTINGS;
import static distinctly.store.Events.START;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.grammar.CalendarUnit;
import distinctly.grammar.Condition;
import distinctly.store.Events.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever happens to a store, a cached snapshot answers as a fresh one does. */
class StoreCacheTest {
  /** The first day of January. The days before it make a month and a year of their own. */
  private static final LocalDate NEW_YEAR = START.plusDays(42);

  private static final Query OF_A_KEY = Query.everybody().where("signature", "s1").windows(365);
  private static final Query BY_RELEASE = Query.by("release").windows(1, 7, 365);
  private static final Query LATE_KEY = Query.everybody().where("signature", "s14");

  private static final List<Function<Snapshot, Object>> QUESTIONS =
      List.of(
          store -> store.report(OF_A_KEY),
          store -> store.report(Query.everybody().windows(1, 7).figures(Query.Figure.values())),
          store -> store.report(OF_A_KEY.windows(3).figures(Query.Figure.values())),
          store -> store.report(BY_RELEASE),
          store -> store.report(BY_RELEASE.where("release", "120")),
          store -> store.report(Query.by("signature").top(3).sort(Query.Order.CHANGE).windows(2)),
          store -> store.report(Query.by("signature", "release").top(8)),
          StoreCacheTest::sharesOfReleases,
          store -> store.report(OF_A_KEY.where(List.of(Condition.parse("day>=" + NEW_YEAR)))),
          store -> store.series(BY_RELEASE, NEW_YEAR),
          store -> store.report(Query.by("release").every(CalendarUnit.MONTH, START)),
          store -> store.union(Query.everybody().whereNot("signature", "s0")),
          store -> List.of(store.union(LATE_KEY), store.notes(LATE_KEY, START)),
          store -> store.retention(Query.everybody().where("release", "121"), NEW_YEAR, 1),
          store -> List.of(store.holdings(), store.settings(), store.notes(BY_RELEASE, START)),
          store -> store.otherFilters(LocalDate.MIN, LocalDate.MAX));

  @TempDir Path folder;
  private Path file;
  private Path original;

  /** Has so little memory that its saves merge the journal now and then. */
  private Store writing;

  private final List<Batch> writers = new ArrayList<>();
  private List<Event> lastSaved = List.of();
  private Random random = new Random(0);

  /** How far keys and days have grown. */
  private int age;

  /** This is refused while only some of the days have their active ids. */
  private static Object sharesOfReleases(Snapshot store) {
    try {
      return store.report(Query.by("signature", "release").shareOf("release").windows(2));
    } catch (IllegalArgumentException refusal) {
      return refusal.getMessage();
    }
  }

  @BeforeEach
  void makeAStoreOfFormat1() throws IOException, SQLException {
    file = folder.resolve("live.db");
    original = folder.resolve("original.db");
    List<Event> events = new ArrayList<>();
    for (int day = -4; day < 4; day++) {
      events.addAll(events(NEW_YEAR.plusDays(day), 150));
    }
    Events.store(original, events);
    Events.sql(original, "DROP TABLE journal");
    Events.sql(original, "DROP INDEX keys_with_twins");
    Events.sql(original, "PRAGMA user_version = 1");
    writing = Store.at(file, Clock.systemUTC(), 1 << 20).forced();
    restore();
  }

  @AfterEach
  void closeWriters() {
    writers.forEach(Batch::close);
    writers.clear();
  }

  /** Puts another file in the store's place, as restoring a backup does. */
  private void restore() throws IOException {
    closeWriters();
    for (String ending : List.of("", "-wal", "-shm")) {
      Files.deleteIfExists(Path.of(file + ending));
    }
    Files.copy(original, file);
    Settings fewerKeys = Settings.of("client").withoutSecret().withSketch(SETTINGS.sketch());
    writers.add(writing.write(SETTINGS));
    writers.add(writing.write(SETTINGS));
    writers.add(writing.write(fewerKeys.withKey("signature")));
  }

  private List<Event> events(LocalDate day, int count) {
    List<String> releases = List.of("120", "121", "122", "120.0", "121.0", "120.00", "123");
    List<Event> events = new ArrayList<>();
    while (events.size() < count) {
      events.add(
          new Event(
              day,
              "client-" + random.nextInt(2000),
              "s" + random.nextInt(4 + age / 8),
              releases.get(random.nextInt(Math.min(releases.size(), 2 + age / 20)))));
    }
    return events;
  }

  private void save(int writer, List<Event> events) {
    Events.add(writers.get(writer), events);
    writers.get(writer).save();
    lastSaved = events;
  }

  /** Mostly only the journal grows, since that is when the cache has the most to get wrong. */
  private void change() throws IOException {
    LocalDate day = NEW_YEAR.plusDays(random.nextInt(-4, 4 + age++ / 30));
    List<Event> events = events(day, 1 + random.nextInt(1 + random.nextInt(60)));
    Batch first = writers.get(0);
    switch (random.nextInt(40)) {
      case 0 -> Events.commit(writing.write(SETTINGS), events);
      case 1 -> Events.commit(writing.replaceDays(SETTINGS), events);
      case 2 -> writing.keepOnly(NEW_YEAR.minusDays(random.nextInt(4)), NEW_YEAR.plusDays(3));
      case 3 -> writing.remember(Map.of("where", List.of("env=" + random.nextInt(3))));
      case 4 -> first.remember(Map.of("time", List.of("ts" + random.nextInt(3))));
      case 5 -> restore();
      case 6, 7 -> save(2, events);
      case 8 -> first.addToEverybody(day, "idle-" + age, Map.of());
      case 9 -> first.addToEverybody(day, "idle-" + age, Map.of("release", "121"));
      case 10, 11 -> save(0, lastSaved);
      case 12 -> writing.checkWritable();
      default -> save(random.nextInt(2), events);
    }
  }

  private void assertAgree(Snapshot cached, Snapshot fresh, int question) {
    assertThat(QUESTIONS.get(question).apply(cached))
        .as("question %s after change %s", question, age)
        .isEqualTo(QUESTIONS.get(question).apply(fresh));
  }

  /** Some questions are left out each time, so that their sketches fall behind by many changes. */
  private void ask(Store cached) {
    try (Snapshot kept = cached.read();
        Snapshot fresh = Store.at(file).read()) {
      for (int question = 0; question < QUESTIONS.size(); question++) {
        if (random.nextInt(4) == 0) {
          assertAgree(kept, fresh, question);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 6000", "3, 60000", "4, 100000000"})
  void cachedAnswersEqualFreshOnes(long seed, long bytes) throws IOException {
    random = new Random(seed + Long.getLong("distinctly.seed", 0));
    try (var cache = new StoreCache(2, bytes)) {
      Store cached = Store.at(file).cachedIn(cache);
      while (age < 110) {
        ask(cached);
        if (random.nextInt(8) > 0) {
          change();
          continue;
        }
        // An open snapshot stays as it is, and makes the next one use the cache's other half.
        try (Snapshot kept = cached.read();
            Snapshot fresh = Store.at(file).read()) {
          assertAgree(kept, fresh, 0);
          save(0, events(NEW_YEAR, 20));
          ask(cached);
          assertAgree(kept, fresh, random.nextInt(QUESTIONS.size()));
        }
      }
    }
  }

  @Test
  void aJournalThatGrowsBackToItsWeightIsNotTakenForTheOldOne() {
    try (var cache = new StoreCache(1, 1 << 20)) {
      for (int round = 0; round < 3; round++) {
        Events.commit(writing.write(SETTINGS), events(NEW_YEAR, 100));
        save(0, List.of(new Event(NEW_YEAR, "the same", "s1", "120")));
        assertThat(count(Store.at(file).cachedIn(cache))).isEqualTo(count(Store.at(file)));
      }
    }
  }

  @Test
  void storedSketchesAreNotReadAgainWhileOnlyTheJournalGrows() throws SQLException {
    try (var cache = new StoreCache(1, 1 << 20)) {
      Store cached = Store.at(file).cachedIn(cache);
      save(0, events(NEW_YEAR, 20));
      count(cached);
      save(1, events(NEW_YEAR, 50));
      List<Count> expected = count(Store.at(file));
      for (String table : List.of("daily", "monthly", "yearly")) {
        Events.sql(file, "DELETE FROM " + table);
      }
      assertThat(count(cached)).isEqualTo(expected).isNotEqualTo(count(Store.at(file)));
    }
  }

  @Test
  void oneCacheKeepsStoresApart() {
    save(0, events(NEW_YEAR, 100));
    try (var cache = new StoreCache(2, 1 << 20)) {
      for (Path each : List.of(file, original, file, original)) {
        assertThat(count(Store.at(each).cachedIn(cache))).isEqualTo(count(Store.at(each)));
      }
    }
  }

  private static List<Count> count(Store store) {
    try (Snapshot snapshot = store.read()) {
      return snapshot.report(OF_A_KEY);
    }
  }
}
