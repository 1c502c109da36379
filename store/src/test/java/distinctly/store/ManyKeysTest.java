package distinctly.store;

import static distinctly.store.Events.SETTINGS;
import static distinctly.store.Events.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.grammar.CalendarUnit;
import distinctly.store.Events.Event;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Questions about some days are answered without the many keys of another. */
class ManyKeysTest {
  private static final LocalDate CROWDED = START.minusDays(3);
  private static final int OTHERS = 21_000;
  private static final List<Event> EVENTS = new ArrayList<>(Events.random(3, 1500, 30));

  private static Store plain;
  private static Store crowded;

  /** The same, but whatever reads one of that day's keys fails. */
  private static Store mined;

  @BeforeAll
  static void fill(@TempDir Path folder) throws SQLException {
    EVENTS.add(new Event(START, "a", "early", "120"));
    EVENTS.add(new Event(START.plusDays(28), "b", "late", "120.0"));
    List<Event> all = new ArrayList<>();
    for (int i = 0; i < OTHERS; i++) {
      all.add(new Event(CROWDED, "c" + i, "other " + i, "r0"));
    }
    crowded = Events.store(folder.resolve("crowded.db"), all);
    try (Batch batch = crowded.write(SETTINGS)) {
      Events.add(batch, EVENTS.subList(0, 1000));
      batch.commit();
    }
    try (Batch batch = crowded.write(SETTINGS)) {
      Events.add(batch, EVENTS.subList(1000, EVENTS.size()));
      batch.save();
    }
    mined = Store.at(folder.resolve("mined.db"));
    crowded.backup(mined.file());
    Events.sql(mined.file(), "UPDATE keys SET hash = hash + 1 WHERE value LIKE '%other%'");
    all.replaceAll(event -> new Event(CROWDED, event.client(), "other", "r0"));
    all.addAll(EVENTS);
    plain = Events.store(folder.resolve("plain.db"), all);
  }

  static Stream<Query> queries() {
    Query week = Query.by("signature").windows(1, 7);
    return Stream.of(
        week,
        week.top(3).sort(Query.Order.CHANGE),
        week.figures(Query.Figure.values()),
        week.daily(START.plusDays(4)),
        week.every(CalendarUnit.WEEK, START),
        week.where("release", "r1"),
        week.where("signature", "s2"),
        week.where("release", "120").windows(30),
        week.only(List.of(Key.of("signature", "early"), Key.of("signature", "s1"))),
        week.groupedBy(List.of("release", "signature")).shareOf("signature"),
        Query.everybody().windows(7).whereNot("signature", "s0"));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void aQuestionReadsOnlyTheKeysOfItsDays(Query query) {
    try (Snapshot few = plain.read();
        Snapshot many = mined.read()) {
      assertThat(many.report(query)).isNotEmpty().isEqualTo(few.report(query));
      assertThat(many.union(query.windows(9))).isEqualTo(few.union(query.windows(9)));
      assertThat(many.notes(query, START)).isEqualTo(few.notes(query, START));
      assertThat(many.retention(query, START, 1)).isEqualTo(few.retention(query, START, 1));
    }
  }

  @Test
  void theCrowdedDayStillHasAllItsKeys() {
    Query query = Query.by("signature").windows(1).asOf(CROWDED);
    try (Snapshot sound = crowded.read();
        Snapshot damaged = mined.read()) {
      assertThat(sound.report(query)).hasSize(OTHERS);
      assertThatThrownBy(() -> damaged.report(query)).hasMessageContaining("was altered");
    }
  }

  @Test
  void aValueOfOtherDaysIsNotCalledUnknown() {
    Query query = Query.by("release").windows(1);
    try (Snapshot snapshot = crowded.read()) {
      assertThat(snapshot.notes(query.where("signature", "other 7"), START)).isEmpty();
      assertThat(snapshot.notes(query.where("signature", "nowhere"), START)).hasSize(1);
    }
  }
}
