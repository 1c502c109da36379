package distinctly.cli;

import distinctly.core.Sketch;
import distinctly.interop.Dialect;
import distinctly.store.Settings;
import distinctly.store.Snapshot;
import distinctly.store.Snapshot.Holding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Look after a store: status, verify, prune, backup, merge, import, export.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      StoreCommand.Status.class,
      StoreCommand.Verify.class,
      PruneCommand.class,
      StoreCommand.Backup.class,
      StoreCommand.Merge.class,
      ImportCommand.class,
      ExportCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  distinctly store prune hangs.db --keep 400d",
      "  distinctly store merge all.db europe.db asia.db",
      "  distinctly store import hangs.db rollup/"
    })
final class StoreCommand {
  /** A command whose first argument is a store. */
  abstract static class OnStore implements Subcommand {
    @Parameters(index = "0", paramLabel = "STORE", description = ReportCommand.STORE)
    Path file = Path.of("");
  }

  @Command(name = "status", description = "Show a store's settings, keys and days.")
  static final class Status extends OnStore {
    @Mixin private OutputOptions output = new OutputOptions();

    @Override
    public void run(Console console) throws IOException {
      try (Snapshot snapshot = Stores.at(file).read()) {
        Settings settings = snapshot.settings();
        Sketch sketch = settings.sketch();
        String id = String.join(",", settings.id());
        String dialect = Dialect.of(sketch).name();
        long bytes = Files.size(file);
        var results =
            new Results<>(snapshot.holdings())
                .field("key", holding -> String.join(",", holding.columns()))
                .remark(
                    "key",
                    h -> h.columns().isEmpty() ? "(everybody)" : String.join(",", h.columns()))
                .integer("values", Holding::values)
                .integer("days", holding -> holding.days().size())
                .text("first", h -> h.days().isEmpty() ? null : h.days().first().toString())
                .text("last", h -> h.days().isEmpty() ? null : h.days().last().toString())
                .field("id", holding -> id)
                .field("zone", holding -> settings.zone().getId())
                .field("dialect", holding -> dialect)
                .field("precision", holding -> (long) sketch.precision())
                .field("hash", holding -> sketch.hasher().toString())
                .beside("bytes", bytes)
                .footnote("")
                .footnote("Ids:       " + id)
                .footnote("Zone:      " + settings.zone())
                .footnote(
                    "Sketches:  %s, precision %s (standard error %s), %s"
                        .formatted(
                            dialect,
                            sketch.precision(),
                            Results.percent(sketch.standardError()),
                            sketch.hasher()))
                .footnote("Size:      " + Results.integer(bytes) + " bytes");
        String remembered = RememberedOptions.describe(settings.defaults());
        output.print(
            remembered.isEmpty() ? results : results.footnote("Reading:   " + remembered), console);
        noteDoubts(snapshot, console);
      }
    }
  }

  static void noteDoubts(Snapshot snapshot, Console console) {
    String doubts = StoreQuery.doubts(snapshot);
    if (doubts != null) {
      boolean none = snapshot.believableDays().isEmpty();
      console.note(none ? doubts : "the newest day is " + snapshot.newestDay() + "; " + doubts);
    }
  }

  @Command(name = "verify", description = "Check the file, and every key and sketch in it.")
  static final class Verify extends OnStore {
    @Override
    public void run(Console console) throws IOException {
      try (Snapshot snapshot = Stores.at(file).read()) {
        List<String> faults = snapshot.verify();
        if (!faults.isEmpty()) {
          throw new IOException(file + " is damaged:\n" + String.join("\n", faults));
        }
        console.out.write("ok\n");
      }
    }
  }

  static String days(int count) {
    return Results.integer(count) + (count == 1 ? " day" : " days");
  }

  /** Describes days as "3 days, 2026-01-01 to 2026-01-05". */
  static String days(NavigableSet<LocalDate> days) {
    return days(days.size())
        + (days.isEmpty() ? "" : ", " + days.first())
        + (days.size() < 2 ? "" : " to " + days.last());
  }

  @Command(name = "backup", description = "Copy a store, even while it is being written.")
  static final class Backup extends OnStore {
    @Parameters(index = "1", paramLabel = "COPY", description = "A file that does not exist yet.")
    private Path copy = Path.of("");

    @Override
    public void run(Console console) {
      Stores.at(file).backup(copy);
    }
  }

  @Command(name = "merge", description = "Add other stores to a store, which may be new.")
  static final class Merge extends OnStore {
    @Parameters(
        index = "1..*",
        arity = "1..*",
        paramLabel = "OTHER",
        description = "The stores to add. They stay as they are.")
    private List<Path> others = new ArrayList<>();

    @Override
    public void run(Console console) {
      Stores.at(file).merge(others.stream().map(Stores::at).toList());
    }
  }
}
