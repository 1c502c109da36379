package distinctly.cli.options;

import distinctly.interop.IdType;
import distinctly.interop.SketchKind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Adds which system's sketch to make, and how that system hashes ids. */
public final class DialectOptions extends SizingOptions {
  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description =
          "exaloglog (the default), hll (classic HyperLogLog), or another system's sketch: bhr,"
              + " shll, redis, postgres, datasketches, bigquery or trino.")
  private @Nullable String dialect;

  @Option(
      names = "--id-type",
      paramLabel = "TYPE",
      description =
          "The ids' type in that system: text, long (64 bits) or int (32). Default for a new"
              + " sketch: text.")
  private @Nullable IdType idType;

  @Option(
      names = "--utf16",
      description = "With datasketches, hash text as UTF-16, as Druid does by default.")
  private boolean utf16;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "With postgres, the seed given to hll_hash_text and its like. Default: 0.")
  private @Nullable Integer seed;

  @Override
  SketchKind kind() throws IOException {
    return super.kind().withDialect(dialect).withIdType(idType).withUtf16(utf16).withSeed(seed);
  }
}
