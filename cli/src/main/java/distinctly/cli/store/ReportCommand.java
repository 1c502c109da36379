package distinctly.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.cli.console.Console;
import distinctly.cli.output.OutputOptions;
import distinctly.engine.Question;
import distinctly.engine.file.OutputFile;
import distinctly.engine.flags.ReportOptions;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code report}. */
@Command(
    description = "Count a store's distinct ids by window or period, with shares and changes.",
    footer = {
      "  distinctly report hangs.db",
      "  distinctly report hangs.db --by signature --top 20 --html hangs.html",
      "  distinctly report hangs.db --by release,signature --share-of release",
      "  distinctly report hangs.db --where release=120 --daily --window 28",
      "  distinctly report hangs.db --by release --from 2026-01-01 --to 2026-03-31",
      "  distinctly report hangs.db --by signature --window 7 --sort change --top 3",
      "  distinctly report visits.db --every month --compare --new",
      "  distinctly report hangs.db --window 1 --fail-above 500 --max-age 2d",
      "",
      "--from makes one window up to the last day, or starts the series of --daily",
      "or --every."
    })
public final class ReportCommand extends StoreSubcommand {
  @Mixin private ReportOptions report = new ReportOptions();

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write a page with charts, which needs no other file.")
  private @Nullable Path html;

  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    if (report.title != null && html == null) {
      throw new IllegalArgumentException("--title is the heading of a page; add --html FILE");
    }
    Question question = report.ask(console.engine, file);
    if (html == null) {
      output.print(question.report(), console);
    } else {
      OutputFile.checkWritable(html);
      Question.Page page = question.page();
      OutputFile.write(html, page.html().getBytes(UTF_8));
      output.print(page.report(), console);
    }
  }
}
