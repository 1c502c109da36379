package distinctly.cli;

import distinctly.core.Estimate;
import distinctly.core.Estimator;
import distinctly.core.Sketch;
import distinctly.interop.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show the count, dialect and size of sketches, whichever system wrote them.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  distinctly inspect days/*.sketch",
      "  redis-cli --raw GET visitors | distinctly inspect -",
      "  distinctly inspect clients.json --estimator classic"
    })
final class InspectCommand implements Subcommand {
  static final String SKETCHES = "Sketch files: raw, hex or base64. - is standard input.";

  private record Row(String file, String dialect, int precision, int bytes, Estimate estimate) {}

  @Parameters(paramLabel = "SKETCH", arity = "1..*", description = SKETCHES)
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--estimator",
      paramLabel = "NAME",
      order = 1,
      description =
          "Estimate from the classic registers with improved, ml, classic, linear or loglog."
              + " Default: the most accurate way for each sketch.")
  private @Nullable Estimator estimator;

  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (Path path : files) {
      SketchFile file = SketchFile.read(path, console);
      Sketch sketch = file.sketch();
      String dialect = Dialect.of(sketch).name();
      rows.add(
          new Row(path.toString(), dialect, sketch.precision(), file.size(), count(sketch, path)));
    }
    output.print(
        new Results<>(rows)
            .text("file", Row::file)
            .text("dialect", Row::dialect)
            .integer("precision", Row::precision)
            .integer("bytes", Row::bytes)
            .estimate(Row::estimate),
        console);
  }

  private Estimate count(Sketch sketch, Path path) {
    Estimate best = sketch.estimate();
    if (Double.isInfinite(best.upper())) {
      throw new IllegalArgumentException(
          path + ": every register is full, so the count is beyond what this sketch can tell");
    }
    Estimate estimate = estimator == null ? best : estimator.estimate(sketch);
    if (Double.isInfinite(estimate.upper())) {
      throw new IllegalArgumentException(
          "%s: the count is too large for the estimator %s; choose another"
              .formatted(path, estimator));
    }
    return estimate;
  }
}
