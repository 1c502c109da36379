package distinctly.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A question with little memory gets the same answer as one with much, or a refusal. */
class LittleMemoryTest {
  private static final LocalDate FIRST = LocalDate.of(2025, 1, 1);
  private static final long LITTLE = 100_000;

  @TempDir Path folder;

  private void fill(int events, int days, IntFunction<String> error) {
    Settings settings = Settings.of("user").withKey("error").withoutSecret();
    try (Batch batch = store(1 << 30).write(settings)) {
      for (int i = 0; i < events; i++) {
        batch.add(FIRST.plusDays(i % days), "u" + i, Map.of("error", error.apply(i)));
      }
      batch.commit();
    }
  }

  private Store store(long memory) {
    return Store.at(folder.resolve("errors.db"), Clock.systemUTC(), memory);
  }

  private List<Count> report(Query query, long memory) {
    try (Snapshot snapshot = store(memory).read()) {
      return snapshot.report(query);
    }
  }

  @Test
  void theLargestKeysAreFoundAmongMoreThanFit() {
    fill(1000, 1, i -> i % 7 == 0 ? "120" + ".0".repeat(i % 2) : i % 301 + "x".repeat(2000));
    Query top = Query.by("error").windows(1).top(5);

    assertThat(report(top, LITTLE)).hasSize(5).isEqualTo(report(top, 1 << 30));
    try (Snapshot snapshot = store(LITTLE).read()) {
      double[] ids = {0};
      snapshot.forEachCount(top, count -> ids[0] += Math.rint(count.ids().value()));
      assertThat(ids[0]).isEqualTo(1000);
    }
  }

  @Test
  void keysThatMayHaveTwinsCountTowardsTheMemory() {
    fill(2000, 1, i -> i + ".0");
    assertThatThrownBy(() -> report(Query.everybody().where("error", "7"), LITTLE))
        .isInstanceOf(Query.TooCostlyException.class);
  }

  @Test
  void aSeriesWhoseSketchesDoNotFitIsTheSame() {
    fill(100_000, 41, i -> "e" + i % 5);
    for (Query query : List.of(Query.by("error"), Query.everybody().whereNot("error", "e0"))) {
      Query series = query.windows(28).daily(FIRST);
      assertThat(report(series, LITTLE)).isNotEmpty().isEqualTo(report(series, 1 << 30));
    }
  }
}
