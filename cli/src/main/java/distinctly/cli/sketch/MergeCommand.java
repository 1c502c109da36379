package distinctly.cli.sketch;

import distinctly.cli.console.Console;
import distinctly.cli.console.Subcommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command {@code merge}. */
@Command(
    description = "Unite sketches of one dialect. An id that is in several counts once.",
    footer = {
      "  distinctly merge days/*.sketch -o month.sketch",
      "  distinctly merge eu.hex us.hex --as psql -o world.hex"
    })
public final class MergeCommand implements Subcommand {
  @Parameters(paramLabel = "SKETCH", arity = "1..*", description = InspectCommand.SKETCHES)
  private List<Path> sketches = new ArrayList<>();

  @Mixin private SketchOutput output = new SketchOutput();

  @Override
  public void run(Console console) throws IOException {
    output.check(console);
    output.write(console.engine.merge(console.data(sketches)), console);
  }
}
