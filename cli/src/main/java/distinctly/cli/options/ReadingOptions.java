package distinctly.cli.options;

import distinctly.cli.console.Console;
import distinctly.engine.Data;
import distinctly.engine.flags.OptionValues;
import distinctly.input.Input;
import distinctly.input.flags.ReadingFlags;
import distinctly.input.options.ErrorLimit;
import distinctly.input.options.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads data files. One that was not given is null. */
public final class ReadingOptions extends ReadingFlags {

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 1,
      completionCandidates = FormatNames.class,
      description = "${COMPLETION-CANDIDATES}. Default: from the name and first bytes.")
  private @Nullable String format;

  @Option(
      names = "--max-errors",
      paramLabel = "N",
      order = 3,
      description = "Malformed records to skip before failing: 10, or 5%%. Default: 1%%.")
  private @Nullable String maxErrors;

  @Option(
      names = "--threads",
      paramLabel = "N",
      order = 3,
      description = "Reading threads. Default: one per core.")
  public @Nullable Integer threads;

  /** The choices of {@code --format}, for the help and for completion. */
  static final class FormatNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Input.formats().iterator();
    }
  }

  /** Returns the data in some files, to be read with these options. */
  public Data data(Console console, List<Path> files, List<String> id, SizingOptions sizing)
      throws IOException {
    return console
        .data(files)
        .id(OptionValues.columns(id))
        .reading(this::applyTo)
        .sketches(sizing.kind());
  }

  @Override
  public void applyTo(ReadOptions options) {
    super.applyTo(options);
    options.format(format);
    options.maxErrors(maxErrors == null ? ErrorLimit.DEFAULT : ErrorLimit.parse(maxErrors));
    if (threads != null) {
      options.threads(threads);
    }
  }
}
