package distinctly.cli.store;

import distinctly.cli.console.Console;
import distinctly.cli.output.OutputOptions;
import distinctly.engine.Question;
import distinctly.store.Cohorts;
import distinctly.store.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code retention}. */
@Command(
    description = "Count how many of each day's, week's or month's ids come back later.",
    footer = {
      "  distinctly retention visits.db",
      "  distinctly retention visits.db --after 1,2,3 --where country=FR",
      "  distinctly retention visits.db --every week --cohort first-seen"
    })
public final class RetentionCommand extends StoreSubcommand {

  @Option(
      names = {"--after", "--days"},
      paramLabel = "N",
      description =
          "How many days, or periods of --every, later to look. Default: 1,7,28, or with --every all (but 30 days at most).")
  private List<String> after = new ArrayList<>();

  @Option(
      names = "--cohort",
      paramLabel = "KIND",
      description =
          "Follow all who were active in a period (the default), or those first-seen in it.")
  private Cohorts.Kind cohort = Cohorts.Kind.ACTIVE;

  @Mixin private QueryOptions choice = new QueryOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    Question question = choice.ask(console, file, Query.everybody()).cohort(cohort);
    output.print(question.retention(QueryOptions.days(after)), console);
  }
}
