package distinctly.cli.store;

import distinctly.cli.console.Console;
import distinctly.cli.output.OutputOptions;
import distinctly.engine.flags.RetentionOptions;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The command {@code retention}. */
@Command(
    description = "Count how many of each day's, week's or month's ids come back later.",
    footer = {
      "  distinctly retention visits.db",
      "  distinctly retention visits.db --after 1,2,3 --where country=FR",
      "  distinctly retention visits.db --every week --cohort first-seen"
    })
public final class RetentionCommand extends StoreSubcommand {

  @Mixin private RetentionOptions retention = new RetentionOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    output.print(retention.answer(console.engine, file), console);
  }
}
