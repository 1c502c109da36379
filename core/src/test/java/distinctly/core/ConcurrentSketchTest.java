package distinctly.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConcurrentSketchTest {
  private static final int THREADS = 4;
  private static final ExecutorService POOL = Executors.newFixedThreadPool(THREADS);

  @AfterAll
  static void stop() {
    POOL.shutdownNow();
  }

  @ParameterizedTest
  @MethodSource("distinctly.core.SketchContract#samples")
  void racingThreadsBuildTheBytesOfASerialSketch(SketchContract.Sample sample) throws Exception {
    long[] hashes = sample.hashes();
    Sketch serial = Sketch.create(sample.precision());
    serial.addHashes(hashes, 0, hashes.length);
    for (int round = 0; round < 5; round++) {
      var shared = ConcurrentSketch.create(sample.precision(), Hasher.standard());
      var start = new CyclicBarrier(THREADS);
      List<Callable<Object>> writers = new ArrayList<>();
      for (int thread = 0; thread < THREADS; thread++) {
        // Pairs of threads race on the same hashes; the pairs race on the same registers.
        int first = thread % 2;
        writers.add(
            () -> {
              start.await();
              Sketch own = Sketch.create(sample.precision());
              for (int i = first; i < hashes.length; i += 2) {
                shared.addHash(hashes[i]);
                own.addHash(hashes[i]);
              }
              Sketch seen = shared.snapshot();
              assertThat(Sketch.union(seen, own)).as("has its own adds").isEqualTo(seen);
              assertThat(Sketch.union(seen, serial)).as("has nothing else").isEqualTo(serial);
              return seen;
            });
      }
      for (Future<Object> writer : POOL.invokeAll(writers)) {
        writer.get();
      }
      assertArrayEquals(serial.toBytes(), shared.snapshot().toBytes());
    }
  }

  @Test
  void idsAreHashedAsInAnySketchAndSnapshotsAreIndependent() {
    var shared = ConcurrentSketch.create();
    shared.add("42");
    shared.add(42);
    shared.add(new byte[] {'4', '2'}, 0, 2);
    Sketch snapshot = shared.snapshot();
    shared.add(43);

    assertThat(snapshot).isEqualTo(List.of("42").stream().collect(Sketch.collector()));
  }

  @Test
  void anImpossiblePrecisionIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ConcurrentSketch.create(25, Hasher.standard()));
  }
}
