package distinctly.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShareTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @CsvSource({
    "exaloglog, 6, 3, 5000, 0.2",
    "exaloglog, 6, 2500, 5000, 0.1",
    "exaloglog, 6, 4750, 5000, 0.06",
    "exaloglog, 6, 4960, 5000, 0.04",
    "exaloglog, 8, 190, 200, 0.08",
    "hll, 8, 4000, 5000, 0.16",
    "hll, 10, 99, 100, 0.04"
  })
  void coversTheTruthWithoutBeingWide(String kind, int p, int partSize, int size, double widest) {
    int runs = 1000;
    int covered = 0;
    double width = 0;
    double truth = (double) partSize / size;
    for (int run = 0; run < runs; run++) {
      Sketch part = grow(OverlapTest.create(kind, p), partSize);
      Share share = Share.of(part, grow(part.copy(), size - partSize));
      assertThat(List.of(0.0, share.lower(), share.value(), share.upper(), 1.0)).isSorted();
      covered += share.lower() <= truth && truth <= share.upper() ? 1 : 0;
      width += (share.upper() - share.lower()) / truth;
    }
    assertThat(covered / (double) runs).isGreaterThan(0.93);
    assertThat(width / runs).isLessThan(2 * widest);
  }

  @Test
  void isOneForEqualSketchesYetAllowsForIdsThatLeftNoTrace() {
    Sketch all = grow(Sketch.create(), 1_000_000);
    Share share = Share.of(all.copy(), all);
    assertThat(share.value()).isEqualTo(1);
    assertThat(share.upper()).isEqualTo(1);
    assertThat(share.lower()).isBetween(0.999, 0.9999);
  }

  @Test
  void isTheTrueFractionOfASmallSet() {
    Sketch part = grow(Sketch.create(), 90);
    Sketch whole = grow(part.copy(), 1663);
    double truth = 90.0 / 1753;
    assertThat(Share.of(part, whole))
        .isEqualTo(new Share(truth, truth, truth))
        .isEqualTo(Share.of(part.estimate(), whole.estimate()));
  }

  @Test
  void isZeroForAnEmptyPart() {
    assertThat(Share.of(Sketch.create(), grow(Sketch.create(), 9))).isEqualTo(new Share(0, 0, 0));
    assertThat(Share.of(Sketch.create(), Sketch.create())).isEqualTo(new Share(0, 0, 0));
  }

  @Test
  void refusesUnlikeSketches() {
    assertThatThrownBy(() -> Share.of(Sketch.create(), HyperLogLog.create(12)))
        .isInstanceOf(IncompatibleSketchException.class);
  }

  private Sketch grow(Sketch sketch, int count) {
    random.longs(count).forEach(sketch::addHash);
    return sketch;
  }
}
