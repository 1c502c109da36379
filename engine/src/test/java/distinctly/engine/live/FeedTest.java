package distinctly.engine.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.engine.Data;
import distinctly.engine.Engine;
import distinctly.engine.Ingest;
import distinctly.engine.live.RecentIds.RecentCount;
import distinctly.grammar.Condition;
import distinctly.input.result.InputException;
import distinctly.input.result.TooLargeException;
import distinctly.store.Key;
import distinctly.store.StoreException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a feed stores, what it refuses, and what it remembers of the last minutes. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FeedTest {
  private static final String HEADER = "ts,user,page,release\n";
  private static final long MEMORY = 64 << 20;

  /** Not a whole number of hours from UTC. It is 00:07:30 there at first. */
  private static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");

  private final Random random = new Random(Long.getLong("distinctly.seed", 1));
  private volatile Instant now = Instant.parse("2026-03-01T18:37:30Z");
  private final InstantSource clock = () -> now;
  private final Engine engine = new Engine(clock.withZone(ZONE), MEMORY);

  @TempDir Path folder;
  private Feed feed;

  private record Event(Instant time, String user, String page) {
    @Override
    public String toString() {
      return time + "," + user + "," + page + ",\n";
    }
  }

  private Ingest ingest(Engine engine, String store, String rows) {
    Data data = Data.from("events", new ByteArrayInputStream((HEADER + rows).getBytes(UTF_8)));
    data.id("user").reading(options -> options.time("ts").zone(ZONE));
    return engine.ingest(folder.resolve(store), data).noSecret(true).key("page");
  }

  private void start(int newKeys) {
    feed = ingest(engine, "fed.db", "").feed(newKeys);
  }

  @AfterEach
  void close() {
    feed.close();
  }

  private void add(String rows) {
    feed.add((HEADER + rows).getBytes(UTF_8), false, now);
  }

  private void save(String rows) {
    add(rows);
    assertThat(feed.save()).isTrue();
  }

  private static String rows(int from, int to, IntFunction<String> row) {
    return IntStream.range(from, to).mapToObj(row).collect(joining("\n", "", "\n"));
  }

  private static String pages(int from, int to) {
    return rows(from, to, page -> ",ann,/" + page + ",");
  }

  private String export(String store) throws IOException {
    var rows = new StringWriter();
    engine.exportRows(folder.resolve(store), Engine.RowForm.JSONL, rows);
    return rows.toString();
  }

  @ParameterizedTest
  @CsvSource({"200000", "64000000"})
  void theStoreHasTheSavedDeliveriesAndNothingOfAnyOther(long memory) throws IOException {
    feed = ingest(new Engine(clock.withZone(ZONE), memory), "fed.db", "").key("release").feed(9999);
    var saved = List.of(new StringBuilder(), new StringBuilder());
    var unsaved = List.of(new StringBuilder(), new StringBuilder());
    for (int round = 0; round < 120; round++) {
      int people = random.nextInt(5) == 0 ? 1 : 0;
      boolean refused = random.nextInt(6) == 0;
      String rows =
          rows(
              0,
              refused ? 1500 : 1 + random.nextInt(40),
              row ->
                  "%s,u%s,%s,%s"
                      .formatted(
                          now.minusSeconds(random.nextInt(1 << random.nextInt(19))),
                          random.nextInt(5000),
                          people == 1 ? "" : "/" + random.nextInt(refused ? 99 : 12),
                          random.nextInt(3)));
      if (refused) {
        assertThatThrownBy(() -> add(rows + "malformed\n".repeat(99)))
            .isInstanceOf(InputException.class);
      } else {
        feed.add((HEADER + rows).getBytes(UTF_8), people == 1, now);
        unsaved.get(people).append(rows);
      }
      int next = random.nextInt(12);
      if (next == 0) {
        feed.close();
      } else if (next < 5) {
        feed.save();
        saved.get(0).append(unsaved.get(0));
        saved.get(1).append(unsaved.get(1));
      }
      if (next < 5) {
        unsaved.forEach(text -> text.setLength(0));
      }
    }
    ingest(engine, "whole.db", saved.get(0).toString()).key("release").run();
    ingest(engine, "whole.db", saved.get(1).toString()).everybody(true).run();

    assertThat(export("fed.db")).contains("--everybody", "/11").isEqualTo(export("whole.db"));
  }

  @Test
  void aFailedSaveDropsItsDeliveriesAndTheFeedGoesOn() throws IOException {
    start(9);
    save(",ann,/a,\n");
    for (String ending : List.of("", "-wal", "-shm")) {
      Files.delete(folder.resolve("fed.db" + ending));
    }
    add(",bob,/a,\n");
    assertThatThrownBy(feed::save).isInstanceOf(StoreException.class);
    assertThat(feed.save()).isFalse();

    save(",cy,/a,\n");

    ingest(engine, "whole.db", now + ",cy,/a,\n").run();
    assertThat(export("fed.db")).isEqualTo(export("whole.db"));
    assertThat(recent(5)).containsEntry(Key.EVERYBODY, 2L);
  }

  @Test
  void eachDeliveryLearnsTheOutcomeOfTheSaveThatHadIt() throws IOException {
    start(9);
    var first = feed.add((HEADER + ",ann,/a,\n").getBytes(UTF_8), false, now);
    assertThat(first).isNotDone();
    feed.save();
    assertThat(first.join().records()).isEqualTo(1);

    Files.delete(folder.resolve("fed.db"));
    var second = feed.add((HEADER + ",bob,/a,\n").getBytes(UTF_8), false, now);
    assertThatThrownBy(feed::save).isInstanceOf(StoreException.class);
    assertThatThrownBy(second::join).hasCauseInstanceOf(StoreException.class);

    var third = feed.add((HEADER + ",cy,/a,\n").getBytes(UTF_8), false, now);
    feed.close();
    assertThat(third).isCancelled();
  }

  @Test
  void aRefusedFirstDeliveryLeavesTheStoreToOtherWriters() throws IOException {
    start(1);
    assertThatThrownBy(() -> add(pages(0, 2))).isInstanceOf(TooLargeException.class);
    assertThat(feed.save()).isFalse();

    ingest(engine, "fed.db", now + ",ann,/other,\n").run();

    assertThat(export("fed.db")).contains("/other").doesNotContain("\"/0\"");
  }

  private void assertMustWait(String rows, Duration wait) {
    assertThatThrownBy(() -> add(rows))
        .isInstanceOfSatisfying(
            Feed.TooSoonException.class, soon -> assertThat(soon.wait).isEqualTo(wait));
  }

  @Test
  void newKeysAreLimitedAndComeBackOverTheHour() throws IOException {
    ingest(engine, "fed.db", rows(100, 200, page -> now + ",bob,/" + page + ",")).run();
    start(10);
    assertThatThrownBy(() -> add(pages(0, 11))).isInstanceOf(TooLargeException.class);
    add(pages(0, 8));
    save(pages(0, 8) + pages(100, 200));
    // Asking again must not make the keys seem known, nor use up what is left.
    assertMustWait(pages(0, 13), Duration.ofMinutes(18));
    assertMustWait(pages(0, 13), Duration.ofMinutes(18));
    save(pages(0, 10));
    assertThat(export("fed.db")).contains("\"/9\"").doesNotContain("\"/10\"");

    now = now.plus(Duration.ofMinutes(18));
    save(pages(0, 13));
    assertMustWait(pages(13, 14), Duration.ofMinutes(6));

    now = now.plus(Duration.ofHours(5));
    save(pages(20, 30));
    assertMustWait(pages(30, 31), Duration.ofMinutes(6));
  }

  @Test
  void aLongKeyCountsAsSeveral() {
    start(10);
    save(",ann," + "x".repeat(4500) + ",\n");
    assertMustWait(pages(0, 1), Duration.ofMinutes(6));
  }

  private static String days(int from, int to) {
    return rows(from, to, day -> LocalDate.of(2020, 1, 1).plusDays(day) + ",ann,/,");
  }

  @Test
  void newDaysAreLimitedToo() {
    start(9);
    assertThatThrownBy(() -> add(days(0, Feed.NEW_DAYS + 1))).isInstanceOf(TooLargeException.class);
    save(days(0, Feed.NEW_DAYS));
    save(days(0, 5));
    assertMustWait(days(-5, 0), Duration.ofHours(5).dividedBy(Feed.NEW_DAYS));
  }

  @Test
  void theNewDaysOfADroppedDeliveryAreNotCountedAgain() {
    start(10);
    add(days(0, Feed.NEW_DAYS));
    feed.close();

    save(days(0, Feed.NEW_DAYS));
  }

  @Test
  void aNewDayCountsOnceHoweverManyDeliveriesBringItToOneSave() {
    start(9);
    for (int delivery = 0; delivery <= Feed.NEW_DAYS; delivery++) {
      feed.add("{\"user\":1}".getBytes(UTF_8), false, now);
    }
    assertThat(feed.save()).isTrue();
  }

  @Test
  void aDeliveryMayNotHaveManyKeysOnManyDays() throws IOException {
    feed = ingest(engine, "fed.db", "").key("release").feed(9999);
    IntFunction<String> row =
        i -> LocalDate.of(2020, 1, 1).plusDays(i % 600) + ",ann,%s,%<s".formatted(i / 600);
    assertThatThrownBy(() -> add(rows(0, 60_000, row))).isInstanceOf(TooLargeException.class);
    assertThat(feed.save()).isFalse();

    save(rows(0, 60_000, i -> row.apply(i % 2)));
    assertThat(export("fed.db")).contains("2020-01-02").doesNotContain("2020-01-03");
  }

  @Test
  void aGivenFilterSparesThePeopleWhoLackItsColumnsAsARememberedOneDoes() {
    for (int run = 0; run < 3; run++) {
      Data data = Data.in().id("user");
      if (run != 1) {
        data.reading(options -> options.where(Condition.parse("level=error")).humans(true));
      }
      feed = engine.ingest(folder.resolve("fed.db"), data).noSecret(true).feed(9);
      feed.add("{\"user\":1}".getBytes(UTF_8), true, now);
      feed.add("user\n2\n".getBytes(UTF_8), true, now);
      feed.add("user,level\n3,info\n".getBytes(UTF_8), true, now);
      feed.add("{\"user\":4}".getBytes(UTF_8), false, now);
      feed.finish();
      assertThat(recent(5)).as("run %s", run).isEqualTo(Map.of(Key.EVERYBODY, 2L));
    }
  }

  private Map<Key, Long> recent(int minutes) {
    Map<Key, Long> ids = new HashMap<>();
    for (RecentCount count : feed.recent().counts(Integer.MAX_VALUE)) {
      if (count.minutes() == minutes) {
        ids.put(count.key(), Math.round(count.ids().value()));
      }
    }
    return ids;
  }

  @ParameterizedTest(name = "{0} minutes old")
  @CsvSource({
    "-1440, 0, 0",
    "-6, 0, 0",
    "-5, 1, 1",
    "0, 1, 1",
    "5, 1, 1",
    "6, 0, 1",
    "62, 0, 1",
    "63, 0, 0",
    "1440, 0, 0"
  })
  void anEventsOwnTimeChoosesItsWindowsButItIsAlwaysStored(int age, long inFive, long inSixty)
      throws IOException {
    start(9);
    Instant time = now.minusSeconds(60L * age);
    add(new Event(time, "ann", "/a").toString());
    assertThat(recent(60)).as("before the save").isEqualTo(Map.of(Key.EVERYBODY, 0L));
    feed.save();

    assertThat(recent(5)).containsEntry(Key.EVERYBODY, inFive);
    assertThat(recent(60)).containsEntry(Key.EVERYBODY, inSixty);
    assertThat(export("fed.db")).contains(LocalDate.ofInstant(time, ZONE).toString());
  }

  @Test
  void sharesAreOfEverybodyWhoWasActiveAndOnlyTheLargestKeysAreListed() {
    start(9);
    add(",ann,/a,\n,bob,/a,\n,cy,/b,\n");
    feed.add("user\nann\ndee\n".getBytes(UTF_8), true, now);
    feed.save();

    assertThat(recent(5))
        .isEqualTo(Map.of(Key.EVERYBODY, 4L, Key.of("page", "/a"), 2L, Key.of("page", "/b"), 1L));
    assertThat(feed.recent().counts(1))
        .map(count -> count.key() + " " + Math.round(100 * count.share().value()))
        .containsExactly("everybody 100", "page=/a 50", "everybody 100", "page=/a 50");
  }

  @Test
  void theSpellingsOfAWholeNumberAreOneKey() {
    start(9);
    save(",ann,404,\n,bob,404.0,\n,ann,404.0,\n,cy,404.5,\n");

    assertThat(recent(5))
        .isEqualTo(
            Map.of(Key.EVERYBODY, 3L, Key.of("page", "404.0"), 2L, Key.of("page", "404.5"), 1L));
  }

  @ParameterizedTest
  @CsvSource({"2026-03-29T01:01:30Z", "2026-10-25T01:01:30Z"})
  void anEventFromJustBeforeTheClocksChangedIsStillRecent(Instant justAfter) {
    now = justAfter;
    Data data = Data.in().id("user").reading(o -> o.time("ts").zone(ZoneId.of("Europe/Paris")));
    feed = engine.ingest(folder.resolve("fed.db"), data).noSecret(true).feed(9);
    for (int age : new int[] {0, 3, 30}) {
      save(new Event(now.minusSeconds(60 * age), "aged " + age, "/").toString());
    }

    assertThat(recent(5)).containsEntry(Key.EVERYBODY, 2L);
    assertThat(recent(60)).containsEntry(Key.EVERYBODY, 3L);
  }

  /** Saves some events of the last hour or so, and lets a little time pass. */
  private void live(List<Event> all, int count, int pages) {
    var rows = new StringBuilder();
    for (int i = 0; i < count; i++) {
      Instant time = now.minusSeconds(random.nextInt(1 + (random.nextInt(4) == 0 ? 5000 : 60)));
      all.add(
          new Event(
              time, "u" + random.nextInt(400), "/" + (int) Math.pow(pages, random.nextDouble())));
      rows.append(all.get(all.size() - 1));
    }
    save(rows.toString());
    now = now.plusSeconds(random.nextInt(1 + random.nextInt(500)));
  }

  /** A window reaches back to a whole minute or, if it is long, to a multiple of five. */
  private Map<Key, Long> truth(List<Event> events, int minutes) {
    long step = minutes == 5 ? 60 : 300;
    long start = (now.getEpochSecond() - 60L * minutes) / step * step;
    Map<Key, Set<String>> users = new HashMap<>(Map.of(Key.EVERYBODY, new HashSet<>()));
    for (Event event : events) {
      if (event.time.getEpochSecond() >= start) {
        users.get(Key.EVERYBODY).add(event.user);
        users.computeIfAbsent(Key.of("page", event.page), key -> new HashSet<>()).add(event.user);
      }
    }
    Map<Key, Long> counts = new HashMap<>();
    users.forEach((key, ids) -> counts.put(key, (long) ids.size()));
    return counts;
  }

  @Test
  void idsLeaveTheWindowsAsTheyAge() {
    start(99);
    List<Event> events = new ArrayList<>();
    for (int round = 0; round < 90; round++) {
      live(events, 1 + random.nextInt(5), 6);
      now = now.plus(Duration.ofHours(round == 70 ? 2 : 0));
      // Slices must also age while nobody asks.
      if (round == 70 || random.nextBoolean()) {
        assertThat(recent(5)).as("at %s", now).isEqualTo(truth(events, 5));
        assertThat(recent(60)).as("at %s", now).isEqualTo(truth(events, 60));
      }
    }
  }

  @Test
  void intervalsHoldAfterSmallKeysAreForgotten() {
    feed = ingest(new Engine(clock.withZone(ZONE), 2 << 20), "fed.db", "").feed(9999);
    List<Event> events = new ArrayList<>();
    int tooLow = 0;
    for (int round = 0; round < 40; round++) {
      live(events, 150, 800);
      Map<Integer, Map<Key, Long>> truths = Map.of(5, truth(events, 5), 60, truth(events, 60));
      for (RecentCount count : feed.recent().counts(Integer.MAX_VALUE)) {
        double ids = truths.get(count.minutes()).get(count.key());
        assertThat(ids).as("%s", count).isBetween(count.ids().lower(), count.ids().upper());
        tooLow += count.ids().value() < ids - 0.5 ? 1 : 0;
      }
      assertThat(recent(60)).containsKey(Key.of("page", "/1"));
    }
    assertThat(tooLow).as("counts that had lost ids").isGreaterThan(100);
  }
}
