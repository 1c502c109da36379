package distinctly.cli.overlap;

import distinctly.cli.console.Console;
import distinctly.cli.console.Subcommand;
import distinctly.cli.options.DialectOptions;
import distinctly.cli.options.ReadingOptions;
import distinctly.cli.output.OutputOptions;
import distinctly.engine.Comparison;
import distinctly.engine.flags.OptionValues;
import distinctly.engine.flags.SetOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code overlap}. */
@Command(
    description = "Count the ids that up to six sets share, any expression of them, or a funnel.",
    customSynopsis = "distinctly overlap [OPTIONS] A [B C ...]",
    footer = {
      "  distinctly overlap monday.log tuesday.log --id ip",
      "  distinctly overlap january.sketch february.csv --id user",
      "  distinctly overlap users.csv orders.csv --id id --id-b user_id",
      "  distinctly overlap access.log --id ip --where-a path=/ --where-b path=/pricing",
      "  distinctly overlap hangs.db --where-a signature=gc --where-b signature=io --window 7",
      "  distinctly overlap jan.txt feb.txt mar.txt --count 'a & b - c'",
      "  distinctly overlap shop.db --set saw:event=view --set paid:event=pay --funnel"
    })
public final class OverlapCommand implements Subcommand {

  @Parameters(
      paramLabel = "A [B C ...]",
      hideParamSyntax = true,
      description =
          "Each a data file, a sketch or a store; - is standard input. They are the sets a, b, c and so on.")
  private List<Path> paths = new ArrayList<>();

  @Option(names = "--id", paramLabel = "COLS", description = OptionValues.ID)
  private List<String> id = new ArrayList<>();

  @Option(
      names = "--id-b",
      paramLabel = "COLS",
      description = "The same for B, if its columns differ.")
  private List<String> idB = new ArrayList<>();

  @Mixin private SetOptions sets = new SetOptions();
  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private DialectOptions dialect = new DialectOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    if (paths.isEmpty()) {
      throw new IllegalArgumentException("give two files or more to compare, or one with --set");
    }
    Comparison comparison = console.engine.compare(reading.data(console, paths, id, dialect));
    output.print(sets.applyTo(comparison).idB(OptionValues.columns(idB)).run(), console);
  }
}
