package distinctly.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlidingWindowTest {
  private int merges;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 28, 365})
  void equalsTheSketchBuiltStraightFromItsDays(int length) {
    var random = new SplittableRandom(length);
    var window = new SlidingWindow(length, Sketch.create(6));
    List<long[]> days = new ArrayList<>();
    while (days.size() < 1200) {
      if (random.nextInt(4) == 0) {
        int quiet = random.nextInt(random.nextInt(20) == 0 ? 2 * length : 3);
        window.skip(quiet);
        for (int day = 0; day < quiet; day++) {
          days.add(new long[0]);
        }
      } else {
        days.add(random.longs(random.nextInt(1 << random.nextInt(8)), 0, 5000).toArray());
        window.advance(sketchOf(days.get(days.size() - 1)));
      }
      Sketch direct = Sketch.create(6);
      for (long[] day : days.subList(Math.max(0, days.size() - length), days.size())) {
        for (long id : day) {
          direct.add(id);
        }
      }
      assertThat(window.union()).isEqualTo(direct);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 28, 365})
  void costsThreeMergesPerStepWhateverItsLength(int length) {
    var window = new SlidingWindow(length, countingMerges());
    for (int day = 0; day < 2000; day++) {
      window.advance(countingMerges());
      window.union();
    }
    assertThat(merges).isBetween(2000, 3 * 2000);
  }

  @Test
  void sharesNoSketchWithItsCaller() {
    Sketch day = sketchOf(99);
    var window = new SlidingWindow(2, day);
    for (long id = 0; id < 6; id++) {
      day.clear();
      day.add(id);
      window.advance(day);
      assertThat(day).isEqualTo(sketchOf(id));
      window.union().add(-1);
      assertThat(window.union()).isEqualTo(sketchOf(Math.max(0, id - 1), id));
    }
  }

  @Test
  void regainsItsPrecisionOnceACoarserStepHasLeft() {
    var window = new SlidingWindow(2, Sketch.create(6));
    window.advance(sketchOf(1).reduce(4));
    window.advance(sketchOf(2));
    assertThat(window.union()).isEqualTo(sketchOf(1, 2).reduce(4));
    window.advance(sketchOf(3));
    assertThat(window.union()).isEqualTo(sketchOf(2, 3));
  }

  @Test
  void staysAsItWasAfterRefusingASketch() {
    var window = new SlidingWindow(1, Sketch.create(6));
    window.advance(sketchOf(1));
    Sketch keyed = Sketch.create(6, Hasher.keyed(new byte[32]));
    assertThatThrownBy(() -> window.advance(keyed)).isInstanceOf(IncompatibleSketchException.class);
    assertThat(window.union()).isEqualTo(sketchOf(1));
  }

  @Test
  void refusesImpossibleLengthsAndSteps() {
    assertThatIllegalArgumentException().isThrownBy(() -> new SlidingWindow(0, Sketch.create()));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new SlidingWindow(1, Sketch.create()).skip(-1));
  }

  private static Sketch sketchOf(long... ids) {
    Sketch sketch = Sketch.create(6);
    for (long id : ids) {
      sketch.add(id);
    }
    return sketch;
  }

  private Sketch countingMerges() {
    return (Sketch)
        Proxy.newProxyInstance(
            Sketch.class.getClassLoader(),
            new Class<?>[] {Sketch.class},
            (self, method, arguments) -> {
              merges += method.getName().equals("merge") ? 1 : 0;
              return self;
            });
  }
}
