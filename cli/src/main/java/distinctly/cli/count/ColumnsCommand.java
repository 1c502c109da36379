package distinctly.cli.count;

import distinctly.cli.console.Console;
import distinctly.cli.console.Subcommand;
import distinctly.cli.options.ReadingOptions;
import distinctly.cli.options.SizingOptions;
import distinctly.cli.output.OutputOptions;
import distinctly.engine.flags.OptionValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command {@code columns}. */
@Command(
    description = "Count the distinct and missing values of every column, in one pass.",
    footer = {"  distinctly columns orders.csv", "  distinctly columns events/ --where country=FR"})
public final class ColumnsCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionValues.FILES)
  private List<Path> files = new ArrayList<>();

  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private SizingOptions sizing = new SizingOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    output.print(console.engine.columns(reading.data(console, files, List.of(), sizing)), console);
  }
}
