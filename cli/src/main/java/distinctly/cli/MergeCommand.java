package distinctly.cli;

import distinctly.core.IncompatibleSketchException;
import distinctly.core.Sketch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Unite sketches of one dialect. An id that is in several counts once.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  distinctly merge days/*.sketch -o month.sketch",
      "  distinctly merge eu.hex us.hex --as psql -o world.hex"
    })
final class MergeCommand implements Subcommand {
  @Parameters(paramLabel = "SKETCH", arity = "1..*", description = InspectCommand.SKETCHES)
  private List<Path> files = new ArrayList<>();

  @Mixin private SketchOutput output = new SketchOutput();

  @Override
  public void run(Console console) throws IOException {
    output.check(console);
    Sketch union = SketchFile.read(files.get(0), console).sketch();
    int highest = union.precision();
    for (Path file : files.subList(1, files.size())) {
      Sketch sketch = SketchFile.read(file, console).sketch();
      highest = Math.max(highest, sketch.precision());
      try {
        union.merge(sketch);
      } catch (IncompatibleSketchException e) {
        throw new IncompatibleSketchException(
            files.get(0) + " and " + file + ": " + e.getMessage());
      }
    }
    output.write(union, console);
    if (union.precision() < highest) {
      console.note(
          "the sketches have precisions from %s to %s, so their union has %1$s"
              .formatted(union.precision(), highest));
    }
  }
}
