package distinctly.store;

import static distinctly.store.Events.SETTINGS;
import static distinctly.store.Events.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import distinctly.core.Estimate;
import distinctly.core.Overlap;
import distinctly.core.Share;
import distinctly.core.Sketch;
import distinctly.grammar.Condition;
import distinctly.store.Events.Event;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
  private static final int DAYS = 480;
  private static final List<Event> EVENTS = Events.random(1, 20_000, DAYS);
  private static Snapshot snapshot;

  @TempDir Path folder;

  @BeforeAll
  static void fill(@TempDir Path shared) {
    snapshot = Events.store(shared.resolve("events.db"), EVENTS).read();
  }

  @AfterAll
  static void close() {
    snapshot.close();
  }

  private static Sketch direct(Count count, Predicate<Event> wanted) {
    return Events.sketch(EVENTS, e -> e.within(count.date(), count.window()) && wanted.test(e));
  }

  @Test
  void aConditionNeedNotHoldForTheSpellingInWhichAKeyIsShown() {
    List<Event> events =
        List.of(
            new Event(START, "a", "x", "120"),
            new Event(START, "b", "x", "120.0"),
            new Event(START, "c", "y", "120"));
    List<Condition> plain = List.of(Condition.parse("release~^120$"));
    try (Snapshot twins = Events.store(folder.resolve("twins.db"), events).read()) {
      assertThat(twins.report(Query.by("release").where(plain).windows(1).daily(START)))
          .extracting(count -> count.key().toString(), count -> Math.round(count.ids().value()))
          .containsExactly(tuple("release=120.0", 2L));
      Query shares = Query.by("release", "signature").where(plain).shareOf("release").windows(1);
      assertThat(twins.report(shares))
          .extracting(count -> Math.round(100 * count.share().value()))
          .containsExactly(50L, 50L);
    }
  }

  @Test
  void anyWindowHasTheBytesOfASketchBuiltFromItsEvents() {
    var random = new Random(2);
    for (int i = 0; i < 150; i++) {
      LocalDate last = START.plusDays(random.nextInt(DAYS + 40) - 20);
      int window = 1 + random.nextInt(i % 2 == 0 ? 60 : 600);
      String signature = "s" + random.nextInt(12);
      Query query = Query.everybody().windows(1 + window / 3, window).asOf(last);

      assertThat(snapshot.union(query).toBytes())
          .isEqualTo(Events.sketch(EVENTS, e -> e.within(last, window)).toBytes());
      assertThat(snapshot.union(query.where("signature", signature)).toBytes())
          .isEqualTo(
              Events.sketch(EVENTS, e -> e.within(last, window) && e.signature().equals(signature))
                  .toBytes());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 41, 42, 100, 407, 479, 500})
  void eachKeyHasItsCountAndItsShareOfEverybody(int day) {
    List<Count> counts = snapshot.report(Query.by("signature").asOf(START.plusDays(day)));

    assertThat(counts).hasSizeGreaterThan(20);
    for (Count count : counts) {
      Sketch part = direct(count, e -> e.signature().equals(count.key().value("signature")));
      assertThat(count.ids()).isEqualTo(part.estimate());
      assertThat(count.share()).isEqualTo(Share.of(part, direct(count, e -> true)));
      assertThat(count.daysWithData())
          .isEqualTo(
              EVENTS.stream()
                  .filter(e -> e.within(count.date(), count.window()))
                  .map(Event::day)
                  .distinct()
                  .count());
    }
  }

  @Test
  void aShareCanBeOfACoarserKey() {
    List<Count> counts = snapshot.report(Query.by("release", "signature").shareOf("release"));

    assertThat(counts).hasSize(3 * 12 * 3);
    for (Count count : counts) {
      Predicate<Event> release = e -> e.release().equals(count.key().value("release"));
      Sketch part =
          direct(count, release.and(e -> e.signature().equals(count.key().value("signature"))));
      assertThat(count.share()).isEqualTo(Share.of(part, direct(count, release)));
    }
  }

  @Test
  void conditionsOnOtherColumnsUniteTheKeysThatMeetThem() {
    List<Count> counts =
        snapshot.report(Query.by("Signature").whereNot("RELEASE", "r1").shareOf("release"));

    assertThat(counts).hasSize(12 * 3);
    for (Count count : counts) {
      Predicate<Event> release = e -> !e.release().equals("r1");
      Sketch part =
          direct(count, release.and(e -> e.signature().equals(count.key().value("signature"))));
      assertThat(count.ids()).isEqualTo(part.estimate());
      assertThat(count.share()).isEqualTo(Share.of(part, direct(count, release)));
    }
  }

  @Test
  void topKeepsTheLargestInTheLongestWindow() {
    List<Count> all = snapshot.report(Query.by("signature"));

    assertThat(all.stream().filter(count -> count.window() == 365))
        .isSortedAccordingTo(Comparator.comparing(count -> -Math.round(count.ids().value())));
    assertThat(snapshot.report(Query.by("signature").top(2))).isEqualTo(all.subList(0, 6));
  }

  @Test
  void aSeriesHasEachDaysReportWhetherOrNotItHasEvents() {
    Query query = Query.by("release").windows(1, 7, 90);
    LocalDate first = START.plusDays(380);

    List<Count> series = snapshot.series(query, first);

    List<Count> reports = new ArrayList<>();
    first
        .datesUntil(snapshot.newestDay().plusDays(1))
        .forEach(day -> reports.addAll(snapshot.report(query.asOf(day))));
    assertThat(series).anyMatch(count -> count.daysWithData() == 0);
    assertThat(series).hasSameSizeAs(reports).containsAll(reports);
  }

  @Test
  void aSeriesKeepsAKeyThatHasGoneQuiet() {
    Store store =
        Events.store(
            folder.resolve("quiet.db"),
            List.of(
                new Event(START, "a", "old", "r"), new Event(START.plusDays(9), "a", "new", "r")));
    try (Snapshot quiet = store.read()) {
      assertThat(quiet.report(Query.by("signature").windows(7, 28)))
          .extracting(c -> c.key().value("signature"), c -> Math.round(c.ids().value()))
          .containsExactly(tuple("new", 1L), tuple("new", 1L), tuple("old", 0L), tuple("old", 1L));
      assertThat(quiet.report(Query.by("signature").windows(7))).hasSize(1);
      assertThat(quiet.series(Query.by("signature").windows(7), START)).hasSize(2 * 10);
    }
  }

  @Test
  void aKeyAddedLaterIsAShareOfEverybodyOnItsOwnDays() {
    Store store = Store.at(folder.resolve("late.db"));
    Settings before = Settings.of("client");
    Events.commit(store.write(before), List.of(new Event(START, "a", "s", "r")));
    Events.commit(
        store.write(before.withKey("signature")),
        List.of(new Event(START.plusDays(1), "b", "s", "r")));

    try (Snapshot late = store.read()) {
      Count count = late.report(Query.by("signature")).get(0);
      assertThat(count.share().value()).isEqualTo(1);
      assertThat(count.daysWithData()).isEqualTo(1);
      assertThat(late.days(Query.by("signature"))).containsExactly(START.plusDays(1));
      assertThat(late.report(Query.everybody()).get(0).daysWithData()).isEqualTo(2);
    }
  }

  @Test
  void manyKeysAreRankedAndUnitedAsFewAre() {
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < 21_000; i++) {
      events.add(new Event(START, "c" + i, "s" + i, "r"));
    }
    events.add(new Event(START, "c1", "s20999", "r"));
    Store store = Store.at(folder.resolve("many.db"));
    Events.commit(
        store.write(
            Settings.of("client")
                .withoutSecret()
                .withSketch(SETTINGS.sketch())
                .withKey("signature")),
        events);

    try (Snapshot many = store.read()) {
      List<Count> counts = many.report(Query.by("signature").windows(1));
      assertThat(counts).hasSize(21_000);
      assertThat(counts.get(0).key()).isEqualTo(Key.of("signature", "s20999"));
      assertThat(many.report(Query.by("signature").windows(1).top(2)))
          .isEqualTo(counts.subList(0, 2));
      assertThat(many.union(Query.everybody().whereNot("signature", "s7")))
          .isEqualTo(Events.sketch(events, e -> !e.signature().equals("s7")));
    }
  }

  @Test
  void anUnknownValueCountsNothingAndAnUnknownColumnListsTheKeys() {
    assertThat(snapshot.report(Query.by("signature").where("signature", "nope"))).isEmpty();
    assertThat(snapshot.report(Query.everybody().where("signature", "nope")))
        .extracting(Count::ids)
        .containsExactly(Estimate.ZERO, Estimate.ZERO, Estimate.ZERO);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snapshot.report(Query.by("country")))
        .withMessageEndingWith("with country; its keys are: signature; release; release,signature");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> snapshot.report(Query.by("signature").shareOf("release")));
  }

  @Test
  void retentionIsTheOverlapOfTwoDaysAndStopsAtTheLastDay() {
    LocalDate last = START.plusDays(30);

    List<Retention> rows = snapshot.retention(Query.everybody().asOf(last), START, 7, 1);

    assertThat(rows).hasSizeGreaterThan(30);
    for (Retention row : rows) {
      LocalDate later = row.date().plusDays(row.after());
      Overlap overlap =
          Overlap.of(
              Events.sketch(EVENTS, e -> e.day().equals(row.date())),
              Events.sketch(EVENTS, e -> e.day().equals(later)));
      assertThat(later).isBeforeOrEqualTo(last);
      assertThat(row.returned()).isEqualTo(overlap.both());
      assertThat(row.share()).isEqualTo(overlap.shareOfA());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"9999-12-31", "1970-01-01", "1969-12-31", "0001-01-01", "2026-06-01"})
  void aWildDateIsNotTheNewestDay(String wild) {
    Store store = Events.store(folder.resolve("wild.db"), Events.random(3, 200, 10));
    try (Batch batch = store.write(SETTINGS)) {
      batch.add(LocalDate.parse(wild), "broken clock", Map.of());
      batch.commit();
    }
    try (Snapshot doubtful = store.read()) {
      assertThat(doubtful.days()).contains(LocalDate.parse(wild));
      assertThat(doubtful.believableDays()).doesNotContain(LocalDate.parse(wild));
      assertThat(doubtful.newestDay()).isEqualTo(START.plusDays(9));
      assertThat(doubtful.verify()).isEmpty();
    }
  }

  @Test
  void anOrdinaryDayAfterALongPauseIsTheNewestDay() {
    LocalDate resumed = START.plusYears(2);
    Store store =
        Events.store(
            folder.resolve("pause.db"),
            List.of(new Event(START, "a", "s", "r"), new Event(resumed, "b", "s", "r")));
    try (Snapshot paused = store.read()) {
      assertThat(paused.believableDays()).containsExactly(START, resumed);
    }
  }
}
