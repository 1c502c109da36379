package distinctly.cli.count;

import distinctly.cli.console.Console;
import distinctly.cli.console.Subcommand;
import distinctly.cli.options.ReadingOptions;
import distinctly.cli.options.SizingOptions;
import distinctly.cli.output.OutputOptions;
import distinctly.engine.Answer;
import distinctly.engine.Data;
import distinctly.engine.flags.GroupOptions;
import distinctly.engine.flags.OptionValues;
import distinctly.input.group.GroupCount;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code count}. */
@Command(
    description = "Count distinct lines, or distinct values of some columns.",
    footer = {
      "  distinctly count ids.txt",
      "  distinctly count access.log.gz --id ip --by day",
      "  distinctly count logs/ --id ip,agent --by path --where status=200 --top 10",
      "  distinctly count access.log --id ip --humans --by 'browser(agent)' --where 'status<400'",
      "  distinctly count events.jsonl --id user.id --time ts --by month",
      "",
      "An access log has the columns ip, user, time, method, path, target, status, bytes, referrer,"
          + " agent, day and month."
    })
public final class CountCommand implements Subcommand {
  @Parameters(paramLabel = "FILE", description = OptionValues.FILES)
  private List<Path> files = new ArrayList<>();

  @Option(names = "--id", paramLabel = "COLS", description = OptionValues.ID)
  private List<String> id = new ArrayList<>();

  @Mixin private GroupOptions groups = new GroupOptions();
  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private SizingOptions sizing = new SizingOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    Data data = reading.data(console, files, id, sizing);
    Answer<GroupCount> answer =
        console.engine.count(data, List.of(groups.columns()), groups.most());
    if (groups.by.isEmpty() && output.isPlainPipe(console)) {
      answer.notes().forEach(console::note);
      if (!id.isEmpty() || !reading.where.isEmpty() || reading.humans) {
        answer.scope().forEach(console::say);
      }
      console.out.write(Math.round(answer.rows().get(0).estimate().value()) + "\n");
    } else {
      output.print(answer, console);
    }
  }
}
