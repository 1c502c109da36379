package distinctly.interop;

import distinctly.core.Estimate;
import distinctly.core.Sketch;
import distinctly.core.SketchFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The Jazzer target for every foreign decoder: {@code benchmarks/fuzz dialect}. */
public final class DialectFuzzer {
  private DialectFuzzer() {}

  /** Writes the small vectors into a folder, for the fuzzer to start from. */
  public static void main(String[] args) throws IOException {
    Path corpus = Files.createDirectories(Path.of(args[0]));
    for (Vector vector : Vector.all()) {
      if (vector.bytes().length <= 3000) {
        Files.write(corpus.resolve(vector.file().replace('/', '-')), vector.bytes());
      }
    }
  }

  /** Any bytes are either refused or give a sketch that works. */
  public static void fuzzerTestOneInput(byte[] input) {
    Sketch sketch;
    try {
      sketch = Dialect.read(input);
    } catch (SketchFormatException refused) {
      return;
    }
    check(sketch.sizeInBytes() <= 1000 + 40L * input.length + (1 << 14), "memory");
    Estimate estimate = sketch.estimate();
    check(0 <= estimate.lower() && estimate.lower() <= estimate.value(), "lower bound");
    check(estimate.value() <= estimate.upper(), "upper bound");
    check(sketch.isEmpty() == (estimate.value() == 0), "emptiness");
    check(Dialect.read(sketch.toBytes()).equals(sketch), "round trip");
    check(Sketch.union(sketch, sketch).equals(sketch), "union with itself");

    Dialect dialect = Dialect.of(sketch);
    Sketch folded = dialect.create(dialect.precisionFor(0.5)).merge(sketch);
    folded.addHash(input.length);
    check(Dialect.read(folded.toBytes()).equals(folded), "round trip after a change");
  }

  private static void check(boolean holds, String property) {
    if (!holds) {
      throw new AssertionError(property);
    }
  }
}
