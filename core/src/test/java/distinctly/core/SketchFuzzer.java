package distinctly.core;

import java.nio.ByteBuffer;

/** The Jazzer target for {@link Sketch#fromBytes}: {@code benchmarks/fuzz sketch}. */
public final class SketchFuzzer {
  private SketchFuzzer() {}

  /** Puts a valid start and checksum around the input, so that it reaches the decoders. */
  static byte[] sealed(byte[] fromKindOn) {
    ByteBuffer out = ByteBuffer.allocate(fromKindOn.length + 7);
    return Envelope.seal(out.putShort((short) 0xD15C).put((byte) 1).put(fromKindOn));
  }

  /** Any bytes are either refused or give a sketch that works. */
  public static void fuzzerTestOneInput(byte[] input) {
    Sketch sketch;
    try {
      sketch = Sketch.fromBytes(sealed(input));
    } catch (SketchFormatException refused) {
      return;
    }
    Estimate estimate = sketch.estimate();
    check(0 <= estimate.lower() && estimate.lower() <= estimate.value(), "lower bound");
    check(estimate.value() <= estimate.upper(), "upper bound");
    check(sketch.isEmpty() == (estimate.value() == 0), "emptiness");
    check(Sketch.fromBytes(sketch.toBytes()).equals(sketch), "coded round trip");
    check(Sketch.fromBytes(sketch.toRawBytes()).equals(sketch), "raw round trip");
    check(Sketch.union(sketch, sketch).equals(sketch), "union with itself");

    Sketch reduced = sketch.reduce(Math.min(4, sketch.precision()));
    reduced.addHash(input.length);
    check(Sketch.fromBytes(reduced.toBytes()).equals(reduced), "round trip after a change");
  }

  private static void check(boolean holds, String property) {
    if (!holds) {
      throw new AssertionError(property);
    }
  }
}
