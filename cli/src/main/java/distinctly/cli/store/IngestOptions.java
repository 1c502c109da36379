package distinctly.cli.store;

import distinctly.cli.console.Console;
import distinctly.cli.options.DialectOptions;
import distinctly.cli.options.ReadingOptions;
import distinctly.engine.Ingest;
import distinctly.engine.flags.OptionValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What to count of events and how to read them, from files or over the network. */
final class IngestOptions {
  @Option(
      names = "--id",
      paramLabel = "COLS",
      description = "The columns that identify a thing, by name or number.")
  private List<String> id = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "COLS",
      description = "Also keep sketches for each value of these columns. Repeatable.")
  private List<String> keys = new ArrayList<>();

  @Option(
      names = "--no-secret",
      description =
          "Give a new store the public hash, from which ids can be recovered. Default: the secret in distinctly.secret beside it.")
  private boolean noSecret;

  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Mixin private DialectOptions dialect = new DialectOptions();

  /** Returns an ingest of some files with these options. */
  Ingest ingest(Console console, Path store, List<Path> files) throws IOException {
    Ingest ingest = console.engine.ingest(store, reading.data(console, files, id, dialect));
    keys.forEach(key -> ingest.key(OptionValues.columns(List.of(key))));
    return ingest.noSecret(noSecret).onNote(console::note);
  }
}
