package distinctly.cli;

import distinctly.cli.console.Console;
import distinctly.cli.count.ColumnsCommand;
import distinctly.cli.count.CountCommand;
import distinctly.cli.overlap.OverlapCommand;
import distinctly.cli.sketch.InspectCommand;
import distinctly.cli.sketch.MergeCommand;
import distinctly.cli.sketch.SketchCommand;
import distinctly.cli.store.IngestCommand;
import distinctly.cli.store.ReportCommand;
import distinctly.cli.store.RetentionCommand;
import distinctly.cli.store.ServeCommand;
import distinctly.cli.store.StoreCommand;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The program's commands, as picocli parses and describes them. */
@Command(
    name = "distinctly",
    description = "Counts distinct things in data too large to hold, and says how sure it is.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Commands.Version.class,
    footer = {"  distinctly count access.log.gz --id ip --by day", "  distinctly count --help"})
public final class Commands {
  private static final List<String> COMMANDS =
      List.of(
          "count",
          // One to a line, in the order of the help.
          "columns",
          "sketch",
          "merge",
          "inspect",
          "overlap",
          "ingest",
          "report",
          "retention",
          "serve",
          "store");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 9,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Commands() {}

  /** Returns a new command of this name, if there is one. */
  static @Nullable Object named(String name) {
    return switch (name) {
      case "count" -> new CountCommand();
      case "columns" -> new ColumnsCommand();
      case "sketch" -> new SketchCommand();
      case "merge" -> new MergeCommand();
      case "inspect" -> new InspectCommand();
      case "overlap" -> new OverlapCommand();
      case "ingest" -> new IngestCommand();
      case "report" -> new ReportCommand();
      case "retention" -> new RetentionCommand();
      case "serve" -> new ServeCommand();
      case "store" -> new StoreCommand();
      default -> null;
    };
  }

  /** Loads only the command that the arguments name, since loading is most of a short run. */
  public static CommandLine commandLine(Console console, String... args) {
    CommandLine root = new CommandLine(new Commands());
    boolean named = args.length > 0 && COMMANDS.contains(args[0]);
    for (String name : named ? List.of(args[0]) : COMMANDS) {
      root.addSubcommand(name, named(name));
    }
    styleHelp(root);
    return root.setExpandAtFiles(false) // @timestamp is a common column name.
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setOut(new PrintWriter(console.out))
        .setErr(console.err);
  }

  private static void styleHelp(CommandLine command) {
    var help = command.getCommandSpec().usageMessage().sortOptions(false);
    help.abbreviateSynopsis(command.getSubcommands().isEmpty());
    help.footerHeading(help.footer().length == 0 ? "" : "%nExamples:%n");
    command.getSubcommands().values().forEach(Commands::styleHelp);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"distinctly " + Commands.class.getPackage().getImplementationVersion()};
    }
  }
}
