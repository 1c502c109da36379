package distinctly.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sketches that release 1.0.0 wrote. Neither they nor the recipes here may ever change. */
class GoldenSketchTest {
  enum Layout {
    EXALOGLOG_RAW_TOKENS(0x10, 12, 200),
    EXALOGLOG_RAW_REGISTERS(0x11, 8, 20_000),
    EXALOGLOG_CODED_TOKENS(0x12, 12, 1000),
    EXALOGLOG_CODED_REGISTERS(0x13, 12, 100_000),
    HYPERLOGLOG_PAIRS(0x20, 14, 200),
    HYPERLOGLOG_RAW_REGISTERS(0x21, 8, 20_000),
    HYPERLOGLOG_OFFSETS(0x22, 14, 100_000);

    final int tag;
    final int precision;
    final int ids;

    Layout(int tag, int precision, int ids) {
      this.tag = tag;
      this.precision = precision;
      this.ids = ids;
    }
  }

  enum Hash {
    STANDARD,
    KEYED,
    CUSTOM;

    Hasher hasher() {
      return switch (this) {
        case STANDARD -> Hasher.standard();
        case KEYED -> Hasher.keyed("the golden files' secret".getBytes(UTF_8));
        case CUSTOM -> new Polynomial();
      };
    }
  }

  /** A user's own hash, which owes nothing to the library's. */
  record Polynomial() implements Hasher {
    @Override
    public long hash(byte[] id, int offset, int length) {
      long hash = length;
      for (int i = offset; i < offset + length; i++) {
        hash = (hash + id[i]) * 0x9E3779B97F4A7C15L;
        hash ^= hash >>> 29;
      }
      return hash * 0x9E3779B97F4A7C15L;
    }

    @Override
    public long hash(long id) {
      return hash(Long.toString(id));
    }
  }

  record Golden(Layout layout, Hash hash) {
    String file() {
      return (layout + "-" + hash + ".sketch").toLowerCase(Locale.ROOT).replace('_', '-');
    }

    byte[] bytes() throws IOException {
      try (InputStream in = Golden.class.getResourceAsStream("golden/" + file())) {
        return in.readAllBytes();
      }
    }

    /** Returns a sketch made today, of the ids with these numbers. */
    Sketch of(int from, int to) {
      Sketch empty =
          layout.name().startsWith("EXALOGLOG")
              ? Sketch.create(layout.precision, hash.hasher())
              : HyperLogLog.create(layout.precision, hash.hasher());
      return add(empty, from, to);
    }

    byte[] write(Sketch sketch) {
      return layout.name().contains("RAW") ? sketch.toRawBytes() : sketch.toBytes();
    }
  }

  static Stream<Golden> goldens() {
    return Arrays.stream(Layout.values())
        .flatMap(layout -> Arrays.stream(Hash.values()).map(hash -> new Golden(layout, hash)));
  }

  /** Adds ids of every sort that has a way of its own to its hash. */
  private static Sketch add(Sketch sketch, int from, int to) {
    CompositeId parts = new CompositeId();
    for (int i = from; i < to; i++) {
      switch (i % 5) {
        case 0 -> sketch.add(i);
        case 1 -> sketch.add("-" + i);
        case 2 -> sketch.add("0" + i);
        case 3 -> sketch.add("Zoë" + "x".repeat(i % 301) + i);
        default -> sketch.addHash(parts.append("a").append("" + i).finish(sketch.hasher()));
      }
    }
    return sketch;
  }

  @ParameterizedTest
  @MethodSource("goldens")
  void opens(Golden golden) throws IOException {
    byte[] bytes = golden.bytes();
    Sketch old = Sketch.fromBytes(bytes);

    assertThat(bytes).startsWith(0xD1, 0x5C, 1, golden.layout.tag);
    assertThat(old).isEqualTo(golden.of(0, golden.layout.ids));
    Estimate estimate = old.estimate(0.9999);
    assertThat((double) golden.layout.ids).isBetween(estimate.lower(), estimate.upper());
  }

  @ParameterizedTest
  @MethodSource("goldens")
  void isStillWhatItsIdsGive(Golden golden) throws IOException {
    assertThat(golden.write(golden.of(0, golden.layout.ids))).isEqualTo(golden.bytes());
  }

  @ParameterizedTest
  @MethodSource("goldens")
  void takesMoreIds(Golden golden) throws IOException {
    Sketch old = Sketch.fromBytes(golden.bytes());
    Sketch resumed = golden.hash == Hash.STANDARD ? old : golden.of(0, 0).merge(old);
    int end = golden.layout.ids + 10_000;

    assertThat(add(resumed, golden.layout.ids / 2, end)).isEqualTo(golden.of(0, end));
  }

  @ParameterizedTest
  @MethodSource("goldens")
  void mergesWithANewSketchOfItsHashAlone(Golden golden) throws IOException {
    Sketch old = Sketch.fromBytes(golden.bytes());
    int ids = golden.layout.ids;

    assertThat(Sketch.union(old, golden.of(ids / 2, 2 * ids))).isEqualTo(golden.of(0, 2 * ids));
    for (Hash other : Hash.values()) {
      if (other != golden.hash) {
        assertThatThrownBy(() -> old.merge(new Golden(golden.layout, other).of(0, 1)))
            .isInstanceOf(IncompatibleSketchException.class);
      }
    }
  }
}
