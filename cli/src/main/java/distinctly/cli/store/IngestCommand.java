package distinctly.cli.store;

import distinctly.cli.console.Console;
import distinctly.cli.output.OutputOptions;
import distinctly.engine.Ingest;
import distinctly.engine.flags.OptionValues;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code ingest}. */
@Command(
    description = "Add events to a store of daily sketches. The first ingest creates it.",
    footer = {
      "  distinctly ingest hangs.db *.jsonl.gz --id client_id --time ts --key signature",
      "  distinctly ingest hangs.db today.jsonl",
      "  distinctly ingest hangs.db sessions.csv --everybody",
      "  tail -F access.log | distinctly ingest visits.db --id ip --commit-every 5s",
      "",
      "The store remembers its settings. An ingest takes effect whole or not at all, and repeating"
          + " it changes nothing."
    })
public final class IngestCommand extends StoreSubcommand {
  private static final String NOTHING_COMMITTED =
      "stopped, and nothing was committed; for a live pipe, use --commit-every";

  @Parameters(index = "1..*", paramLabel = "FILE", description = OptionValues.FILES)
  private List<Path> files = new ArrayList<>();

  @Mixin private IngestOptions events = new IngestOptions();

  @Option(
      names = "--everybody",
      description =
          "The files list all who were active, not events: add them to everybody, and to the keys that they have columns for.")
  private boolean everybody;

  @Option(names = "--replace-days", description = REPLACE_DAYS)
  private boolean replaceDays;

  @Option(names = "--force", description = "Replace a day even if it loses over half its ids.")
  private boolean force;

  @Option(
      names = "--commit-every",
      paramLabel = "TIME",
      description =
          "For a live pipe: commit this often, such as 5s, and on Ctrl-C. Without --time, events have the time of their arrival.")
  private @Nullable String commitEvery;

  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    Ingest ingest = events.ingest(console, file, files);
    ingest.everybody(everybody).replaceDays(replaceDays).force(force);
    if (commitEvery == null) {
      console.onSignal(() -> console.note(ingest.stop() ? NOTHING_COMMITTED : STOPPED));
    } else {
      console.stopOnSignal(ingest::stop);
    }
    var answer = commitEvery == null ? ingest.run() : ingest.follow(duration(commitEvery));
    try {
      output.print(answer, console);
      console.out.flush();
    } catch (Console.ClosedPipe e) {
      throw e;
    } catch (IOException e) {
      throw new IOException(
          "the ingest was committed, but its summary was not printed: " + e.getMessage(), e);
    }
  }

  private static Duration duration(String text) {
    Matcher parts = Pattern.compile("([1-9]\\d{0,5}) ?(ms|s|m|h|)").matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "--commit-every takes a time such as 500ms, 5s, 10m or 1h, not '" + text + "'");
    }
    long amount = Long.parseLong(parts.group(1));
    return switch (parts.group(2)) {
      case "ms" -> Duration.ofMillis(amount);
      case "m" -> Duration.ofMinutes(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofSeconds(amount);
    };
  }
}
