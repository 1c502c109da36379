package distinctly.cli.store;

import distinctly.cli.console.Console;
import distinctly.engine.Data;
import distinctly.engine.Import;
import distinctly.engine.flags.OptionValues;
import distinctly.grammar.Dates;
import distinctly.grammar.Wording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Add rows of (day, key, sketch), or Mozilla's hang state, to a new or old store.",
    footer = {
      "  distinctly store import hangs.db hangs.jsonl.gz",
      "  distinctly store import hangs.db rollup/",
      "  distinctly store import bhr.db hangs_timeseries_main_state.json.gz"
    })
final class ImportCommand extends StoreSubcommand {
  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "JSON Lines, CSV or Parquet files, or folders. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--id",
      paramLabel = "COLS",
      description = "What the ids were, for rows without the columns id_columns and zone.")
  private List<String> id = new ArrayList<>();

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of such rows. Default: UTC.")
  private @Nullable String zone;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "csv, jsonl or parquet. Default: from the name and first bytes.")
  private @Nullable String format;

  @Option(names = "--replace-days", description = REPLACE_DAYS)
  private boolean replaceDays;

  @Option(
      names = "--force",
      description =
          "Go on even if a replaced day loses over half its ids, or the rows have another filter than the store.")
  private boolean force;

  @Override
  public void run(Console console) throws IOException {
    if (zone != null && id.isEmpty()) {
      throw new IllegalArgumentException(
          "--zone goes with --id; rows that have id_columns have their zone");
    }
    console.onSignal(() -> console.note(STOPPED));
    Data rows = console.data(files).id(OptionValues.columns(id));
    rows.reading(options -> options.format(format).zone(Dates.zone(zone == null ? "UTC" : zone)));
    var answer = console.engine.importRows(file, rows).replaceDays(replaceDays).force(force).run();
    answer.notes().forEach(console::note);
    Import.Imported added = answer.rows().get(0);
    console.note(
        "imported "
            + Wording.integer(added.sketches())
            + " sketches for "
            + Wording.days(added.days()));
  }
}
