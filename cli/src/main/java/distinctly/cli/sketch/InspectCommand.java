package distinctly.cli.sketch;

import distinctly.cli.console.Console;
import distinctly.cli.console.Subcommand;
import distinctly.cli.output.OutputOptions;
import distinctly.core.Estimator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code inspect}. */
@Command(
    description = "Show the count, dialect and size of sketches, whichever system wrote them.",
    footer = {
      "  distinctly inspect days/*.sketch",
      "  redis-cli --raw GET visitors | distinctly inspect -",
      "  distinctly inspect clients.json --estimator classic"
    })
public final class InspectCommand implements Subcommand {
  static final String SKETCHES = "Sketch files: raw, hex or base64. - is standard input.";

  @Parameters(paramLabel = "SKETCH", arity = "1..*", description = SKETCHES)
  private List<Path> sketches = new ArrayList<>();

  @Option(
      names = "--estimator",
      paramLabel = "NAME",
      description =
          "Estimate from the classic registers with improved, ml, classic, linear or loglog."
              + " Default: the most accurate way for each sketch.")
  private @Nullable Estimator estimator;

  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    output.print(console.engine.inspect(console.data(sketches), estimator), console);
  }
}
