package distinctly.interop;

import distinctly.core.Hasher;
import distinctly.core.Sketch;
import distinctly.core.SketchFormatException;
import distinctly.interop.bhr.BhrFormat;
import distinctly.interop.bigquery.BigQueryFormat;
import distinctly.interop.common.ForeignHasher;
import distinctly.interop.common.ForeignSketch;
import distinctly.interop.common.Format;
import distinctly.interop.common.Traits.Feature;
import distinctly.interop.datasketches.DataSketchesFormat;
import distinctly.interop.postgres.PostgresFormat;
import distinctly.interop.redis.RedisFormat;
import distinctly.interop.shll.ShllFormat;
import distinctly.interop.trino.TrinoFormat;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sketch of another system. */
final class ForeignDialect extends Dialect {
  private static final List<Format> FORMATS =
      List.of(
          BhrFormat.DEFAULT,
          ShllFormat.DEFAULT,
          RedisFormat.DEFAULT,
          PostgresFormat.DEFAULT,
          DataSketchesFormat.DEFAULT,
          BigQueryFormat.DEFAULT,
          TrinoFormat.DEFAULT);

  private final Format format;
  private final ForeignHasher hasher;

  ForeignDialect(Format format, ForeignHasher hasher) {
    this.format = format;
    this.hasher = hasher;
  }

  static List<Dialect> defaults() {
    List<Dialect> dialects = new ArrayList<>();
    for (Format format : FORMATS) {
      dialects.add(new ForeignDialect(format, ForeignHasher.of(format, false)));
    }
    return dialects;
  }

  static @Nullable Format formatOf(byte[] bytes) {
    for (Format format : FORMATS) {
      if (format.recognises(bytes)) {
        return format;
      }
    }
    return null;
  }

  static Sketch readAny(byte[] bytes) {
    Format format = formatOf(bytes);
    if (format != null) {
      return readAs(format, bytes);
    }
    throw new SketchFormatException(
        bytes.length == 0
            ? "not a sketch: it is empty"
            : "not a sketch of any known dialect: it starts with the bytes "
                + HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(bytes.length, 8)));
  }

  private static Sketch readAs(Format format, byte[] bytes) {
    try {
      return format.read(bytes);
    } catch (SketchFormatException e) {
      throw new SketchFormatException(
          "not a valid " + format.traits().name() + " sketch: " + e.getMessage());
    }
  }

  @Override
  Sketch readUnrecognised(byte[] bytes) {
    return readAs(format, bytes);
  }

  @Override
  Sketch adopt(Sketch stored) {
    return ((ForeignSketch) stored).hashedBy(hasher);
  }

  @Override
  public String name() {
    return format.traits().name();
  }

  @Override
  public Sketch create() {
    return create(format.precision());
  }

  @Override
  public Sketch create(int precision) {
    return ForeignSketch.empty(format.at(format.traits().checkPrecision(precision)), hasher);
  }

  @Override
  public int precisionFor(double standardError) {
    return classicPrecisionFor(
        standardError, format.traits().minPrecision(), format.traits().maxPrecision());
  }

  @Override
  public Dialect withHasher(Hasher hasher) {
    if (!hasher.equals(Hasher.standard())) {
      throw new IllegalArgumentException(
          "a " + name() + " sketch must use that system's hash, which takes no secret");
    }
    return this;
  }

  @Override
  public Dialect withIdType(IdType type) {
    if (!has(Feature.LONG_IDS)) {
      return this;
    }
    IdType hashed = type == IdType.INT && !has(Feature.INT_IDS) ? IdType.LONG : type;
    return new ForeignDialect(format, hasher.with(hashed, utf16(), seed()));
  }

  @Override
  public Dialect withUtf16() {
    return has(Feature.UTF16)
        ? new ForeignDialect(format, hasher.with(idType(), true, seed()))
        : super.withUtf16();
  }

  @Override
  public Dialect withSeed(int seed) {
    if (!has(Feature.SEED)) {
      return super.withSeed(seed);
    }
    if (seed < 0) {
      // The extension itself warns that a negative seed is not portable.
      throw new IllegalArgumentException("the seed must not be negative, but is " + seed);
    }
    return new ForeignDialect(format, hasher.with(idType(), utf16(), seed));
  }

  private boolean has(Feature feature) {
    return format.traits().has(feature);
  }

  @Override
  public @Nullable IdType idType() {
    return hasher.idType();
  }

  @Override
  public boolean utf16() {
    return hasher.utf16();
  }

  @Override
  public int seed() {
    return hasher.seed();
  }
}
