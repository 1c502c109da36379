package distinctly.store;

import static distinctly.store.Events.SETTINGS;
import static distinctly.store.Events.START;
import static distinctly.store.Events.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.grammar.CalendarUnit;
import distinctly.interop.Dialect;
import distinctly.interop.IdType;
import distinctly.store.Events.Event;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A store that was saved to is, to everything that uses it, one that was committed to. */
class JournalTest {
  private static final List<Event> EVENTS = Events.random(11, 4000, 80);

  @TempDir Path folder;

  private Store committed(List<Event> events) {
    return Events.store(folder.resolve(UUID.randomUUID().toString()), events);
  }

  /** Has the first events in its tables, and the last in its journal. */
  private Store saved() throws SQLException {
    Store store = committed(EVENTS.subList(0, 2000));
    try (Batch batch = store.write(SETTINGS)) {
      save(batch, EVENTS.subList(1500, 3000));
      save(batch, EVENTS.subList(3000, 4000));
    }
    assertThat(rows(store)).isPositive();
    return store;
  }

  private static void save(Batch batch, List<Event> events) {
    Events.add(batch, events);
    batch.save();
  }

  private static long rows(Store store) throws SQLException {
    return Events.number(store.file(), "SELECT count(*) FROM journal");
  }

  private static List<Object> answers(Store store) {
    Query all = Query.by("signature", "release").figures(Query.Figure.values());
    try (Snapshot snapshot = store.read()) {
      return List.of(
          contents(store),
          snapshot.holdings(),
          snapshot.report(all.shareOf("release")),
          snapshot.report(Query.by("release").where("signature", "s3").daily(START)),
          snapshot.report(Query.by("signature").every(CalendarUnit.MONTH, START)),
          snapshot.retention(Query.everybody().where("release", "r1"), START, 1, 7));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1 << 20, 1 << 24, 1 << 30})
  void savesEqualOneCommitHoweverOftenTheJournalIsMerged(long memory) throws SQLException {
    Store store = Store.at(folder.resolve("saved.db"), Clock.systemUTC(), memory);
    var random = new Random(memory);
    boolean shrank = false;
    try (Batch batch = store.write(SETTINGS)) {
      for (int from = 0, to; from < EVENTS.size(); from = to) {
        to = Math.min(EVENTS.size(), from + 1 + random.nextInt(1 + random.nextInt(400)));
        long before = from == 0 ? 0 : rows(store);
        save(batch, EVENTS.subList(Math.max(0, from - 3), to));
        shrank |= rows(store) <= before;
      }
    }
    assertThat(shrank).isEqualTo(memory < 1 << 30);
    assertThat(answers(Store.at(store.file()))).isEqualTo(answers(committed(EVENTS)));
  }

  @Test
  void aSaveLeavesTheStoredSketchesAloneAndACommitMergesIt() throws SQLException {
    Store store = committed(EVENTS);
    String size =
        "SELECT sum(length(sketch)) FROM (SELECT * FROM daily UNION SELECT * FROM yearly)";
    long before = Events.number(store.file(), size);
    List<Event> events = new ArrayList<>(EVENTS);
    events.add(new Event(START, "newcomer", "new", "r0"));
    try (Batch batch = store.write(SETTINGS)) {
      Events.add(batch, events.subList(4000, 4001));
      assertThat(batch.save()).containsExactly(START);
      assertThat(batch.save()).isEmpty();
      assertThat(Events.number(store.file(), size)).isEqualTo(before);
      assertThat(Events.number(store.file(), "SELECT sum(length(cells)) FROM journal"))
          .isLessThan(100);
      Events.add(batch, List.of(new Event(START, "never saved", "s0", "r0")));
    }
    assertThat(answers(store)).isEqualTo(answers(committed(events)));

    store.write(SETTINGS).commit();
    assertThat(rows(store)).isZero();
    assertThat(answers(store)).isEqualTo(answers(committed(events)));
  }

  @Test
  void aBatchCarriesOnAfterOthersHaveRemovedItsKeysAndDays() {
    Store store = committed(EVENTS);
    Event gone = new Event(START.plusDays(200), "a", "first", "r0");
    Event other = new Event(START.plusDays(201), "b", "second", "r0");
    try (Batch batch = store.write(SETTINGS)) {
      save(batch, List.of(gone));
      store.keepOnly(START, START.plusDays(100));
      Events.commit(store.write(SETTINGS), List.of(other)); // It gets the number of the first.
      save(batch, List.of(gone));
    }
    List<Event> events = new ArrayList<>(EVENTS);
    events.addAll(List.of(gone, other));
    assertThat(contents(store)).isEqualTo(contents(committed(events)));
  }

  @Test
  void backupsAndMergesHaveTheJournal() throws SQLException {
    Store store = saved();
    Store copy = Store.at(folder.resolve("copy.db"));
    store.backup(copy.file());
    Store merged = Store.at(folder.resolve("merged.db"));
    merged.merge(List.of(store));
    assertThat(List.of(answers(copy), answers(merged))).containsOnly(answers(committed(EVENTS)));
  }

  @Test
  void pruningAndReplacingDiscardTheJournalsDays() throws SQLException {
    Store pruned = saved();
    try (Batch batch = pruned.write(SETTINGS)) {
      save(batch, List.of(new Event(START, "a", "only in the journal", "r0")));
    }
    pruned.keepOnly(START.plusDays(20), LocalDate.MAX);
    List<Event> kept = EVENTS.stream().filter(e -> !e.day().isBefore(START.plusDays(20))).toList();
    assertThat(answers(pruned)).isEqualTo(answers(committed(kept)));

    Store replaced = saved();
    List<Event> events = new ArrayList<>(List.of(new Event(START, "a", "s0", "r0")));
    assertThatThrownBy(() -> Events.commit(replaced.replaceDays(SETTINGS), events))
        .hasMessageContaining("only part of " + START);
    Events.commit(replaced.forced().replaceDays(SETTINGS), events);
    EVENTS.stream().filter(e -> !e.day().equals(START)).forEach(events::add);
    assertThat(answers(replaced)).isEqualTo(answers(committed(events)));
    try (Batch batch = replaced.replaceDays(SETTINGS)) {
      assertThatThrownBy(batch::save).isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void aKeyThatComesLateIsPartialUntilTheJournalHasAllItsEvents() {
    Store store = Store.at(folder.resolve("late.db"));
    List<Event> events = EVENTS.stream().filter(e -> e.day().equals(START)).toList();
    try (Batch batch =
        store.write(Settings.of("client").withoutSecret().withSketch(SETTINGS.sketch()))) {
      save(batch, events);
    }
    try (Batch batch = store.write(SETTINGS)) {
      for (int count : new int[] {1, events.size()}) {
        save(batch, events.subList(0, count));
        try (Snapshot snapshot = store.read()) {
          assertThat(snapshot.partialDays(Query.by("signature"))).hasSize(count == 1 ? 1 : 0);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void savesLeaveTheSameDaysPartialAsCommits(long seed) {
    var random = new Random(seed);
    Settings keyless = Settings.of("client").withoutSecret().withSketch(SETTINGS.sketch());
    Store saved = Store.at(folder.resolve("saved.db"), Clock.systemUTC(), 1 << 20);
    Store whole = Store.at(folder.resolve("whole.db"));
    List<Event> events = Events.random(seed, 40, 3);
    Set<Integer> partialDays = new HashSet<>();
    try (Batch keyed = saved.write(SETTINGS);
        Batch plain = saved.write(keyless)) {
      for (int step = 0; step < 50; step++) {
        int kind = step == 0 ? 0 : random.nextInt(6);
        // Ids keep coming, first without their keys and then, bit by bit, with them.
        int known = 1 + step * events.size() / 70;
        List<Event> some = events.subList(kind == 1 ? known - 1 : random.nextInt(known), known);
        Batch kept = kind == 1 ? plain : keyed;
        try (Batch once = whole.write(kind == 1 ? keyless : SETTINGS)) {
          for (Batch batch : List.of(kept, once)) {
            Events.add(batch, some);
            if (kind == 2 && step > 30) {
              batch.addToEverybody(some.get(0).day(), "idle " + step, Map.of("release", "r0"));
            }
          }
          kept.save();
          once.commit();
        }
        try (Snapshot found = saved.read();
            Snapshot expected = whole.read()) {
          assertThat(found.holdings()).as("step %s", step).isEqualTo(expected.holdings());
          partialDays.add(found.partialDays(Query.by("signature")).size());
        }
      }
    }
    assertThat(partialDays).hasSizeGreaterThan(1);
    assertThat(contents(saved)).isEqualTo(contents(whole));
  }

  @ParameterizedTest
  @MethodSource("distinctly.interop.Dialect#names")
  void everyDialectCanBeSaved(String name) {
    Settings settings = SETTINGS.withSketch(Dialect.named(name).withIdType(IdType.TEXT).create());
    List<Event> events = Events.random(1, 6000, 3);
    Store whole = Store.at(folder.resolve("whole.db"));
    Events.commit(whole.write(settings), events);
    Store store = Store.at(folder.resolve("saved.db"));
    Events.commit(store.write(settings), events.subList(0, 100));
    try (Batch batch = store.write(settings)) {
      save(batch, events.subList(100, 3000));
      save(batch, events.subList(3000, 6000));
      assertThat(contents(store)).isEqualTo(contents(whole));
      batch.commit();
    }
    assertThat(contents(store)).isEqualTo(contents(whole));
  }

  @ParameterizedTest
  @ValueSource(strings = {"substr(cells, 1, length(cells) - 1)", "x''", "zeroblob(40)"})
  void aDamagedRowIsNamedAndItsDayCanBeReplaced(String damage) throws SQLException {
    Store store = saved();
    Events.sql(
        store.file(),
        "UPDATE journal SET cells = " + damage + " WHERE day = " + START.toEpochDay());
    String place = "the journal for the day " + START;
    try (Snapshot snapshot = store.read()) {
      assertThat(snapshot.verify()).singleElement().asString().contains(place);
      assertThatThrownBy(() -> snapshot.report(Query.everybody()))
          .hasMessageContainingAll(place, "--replace-days");
    }
    assertThatThrownBy(() -> store.write(SETTINGS).commit()).hasMessageContaining(place);

    Events.commit(
        store.replaceDays(SETTINGS), EVENTS.stream().filter(e -> e.day().equals(START)).toList());
    assertThat(contents(store)).isEqualTo(contents(committed(EVENTS)));
  }

  private static void damage(Store store, LocalDate day) throws SQLException {
    Events.sql(store.file(), "UPDATE journal SET cells = x'00' WHERE day = " + day.toEpochDay());
  }

  @Test
  void aDamagedRowLeavesOtherDaysReadableAndGuarded() throws SQLException {
    Store store = saved();
    LocalDate damaged = START.plusDays(2);
    damage(store, damaged);
    List<Event> again = new ArrayList<>(List.of(new Event(START, "late", "s0", "r0")));
    EVENTS.stream().filter(e -> e.day().equals(damaged)).forEach(again::add);

    assertThatThrownBy(() -> Events.commit(store.replaceDays(SETTINGS), again))
        .hasMessageContaining("only part of " + START);
    try (Snapshot snapshot = store.read()) {
      assertThat(snapshot.union(Query.everybody().windows(1).asOf(START)))
          .isEqualTo(Events.sketch(EVENTS, e -> e.day().equals(START)));
    }
  }

  @Test
  void everyDamagedDayIsNamedAndPruningThemLeavesNoKeyBehind() throws SQLException {
    Store store = saved();
    List<LocalDate> days = List.of(START.minusDays(2), START.minusDays(1));
    for (LocalDate day : days) {
      try (Batch batch = store.write(SETTINGS)) {
        save(batch, List.of(new Event(day, "a", "only on " + day, "r0")));
      }
      damage(store, day);
    }
    try (Snapshot snapshot = store.read()) {
      assertThat(snapshot.verify())
          .zipSatisfy(days, (fault, day) -> assertThat(fault).contains("the day " + day));
    }
    store.forced().keepOnly(START, LocalDate.MAX);
    assertThat(answers(store)).isEqualTo(answers(committed(EVENTS)));
  }

  @Test
  void aSaveToAStoreThatWasRemovedIsNotAcknowledged() throws IOException {
    Store store = committed(EVENTS);
    try (Batch batch = store.write(SETTINGS)) {
      batch.save();
      Files.delete(store.file());
      assertThatThrownBy(batch::save).hasMessageContaining("moved, replaced or removed");
      assertThatThrownBy(batch::save).hasMessageContaining("has ended");
    }
  }

  @Test
  void theLogThatAReaderHeldUpIsEmptied() {
    Store store = committed(EVENTS.subList(0, 10));
    File log = new File(store.file() + "-wal");
    try (Batch batch = store.write(SETTINGS)) {
      try (Snapshot reader = store.read()) {
        batch.add(START, "a", Map.of("signature", "x".repeat(9 << 20)));
        batch.save();
        assertThat(reader.report(Query.by("signature").where("release", ""))).isEmpty();
      }
      assertThat(log.length()).isGreaterThan(16 << 20);
      save(batch, EVENTS.subList(10, 20));
      assertThat(log.length()).isLessThan(1 << 20);
    }
  }
}
