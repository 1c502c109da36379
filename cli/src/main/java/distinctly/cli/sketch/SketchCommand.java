package distinctly.cli.sketch;

import distinctly.cli.console.Console;
import distinctly.cli.console.Subcommand;
import distinctly.cli.options.DialectOptions;
import distinctly.cli.options.ReadingOptions;
import distinctly.engine.Data;
import distinctly.engine.flags.OptionValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code sketch}. */
@Command(
    description = "Save a sketch of the ids in some data, or add them to a sketch.",
    footer = {
      "  distinctly sketch monday.log --id ip -o week.sketch",
      "  distinctly sketch tuesday.log --id ip --into week.sketch",
      "  distinctly sketch ids.txt --dialect redis -o - | redis-cli -x SET visitors",
      "  distinctly sketch users.csv --id id --dialect postgres --id-type long --as psql -o -"
    })
public final class SketchCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionValues.FILES)
  private List<Path> files = new ArrayList<>();

  @Option(names = "--id", paramLabel = "COLS", description = OptionValues.ID)
  private List<String> id = new ArrayList<>();

  @Option(
      names = "--into",
      paramLabel = "SKETCH",
      description = "Add to this sketch, which keeps its dialect, precision and form.")
  private @Nullable Path into;

  @Mixin private SketchOutput output = new SketchOutput();
  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Mixin private DialectOptions dialect = new DialectOptions();

  @Override
  public void run(Console console) throws IOException {
    if ((into == null) == (output.path == null)) {
      throw new IllegalArgumentException(
          "give either -o OUT for a new sketch or --into SKETCH to add to one");
    }
    Data data = reading.data(console, files, id, dialect);
    refuseToReplaceData(into == null ? output.check(console) : into);
    if (into == null) {
      output.write(console.engine.sketch(data), console);
    } else {
      console.engine.extend(into, data, output.form).notes().forEach(console::note);
    }
  }

  private void refuseToReplaceData(Path target) throws IOException {
    for (Path file :
        Stream.concat(files.stream(), Stream.ofNullable(dialect.secretFile)).toList()) {
      if (Files.isRegularFile(file) && Files.exists(target) && Files.isSameFile(file, target)) {
        throw new IllegalArgumentException(
            target + " is read as data or a secret, so the sketch must not replace it");
      }
    }
  }
}
