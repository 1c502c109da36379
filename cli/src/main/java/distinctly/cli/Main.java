package distinctly.cli;

import distinctly.cli.console.Console;
import distinctly.cli.console.Failures;
import distinctly.cli.console.Subcommand;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;

/** The program's entry point. */
public final class Main {
  private Main() {}

  /** Runs a command and exits with 0, or 1 for a fault in the data, 2 for usage, 3 for an alert. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    NativeLibraries.useCache();
    System.exit(run(Console.system(), args));
  }

  /** Runs a command, and returns its exit status. */
  public static int run(Console console, String... args) {
    try {
      requireDecoded(args);
      Subcommand command = QuickParser.parse(args);
      if (command == null) {
        CommandLine.ParseResult parsed = Commands.commandLine(console, args).parseArgs(args);
        if (CommandLine.printHelpIfRequested(parsed)) {
          return 0;
        }
        List<CommandLine> chain = parsed.asCommandLineList();
        CommandLine last = chain.get(chain.size() - 1);
        if (!(last.getCommand() instanceof Subcommand named)) {
          last.usage(last.getErr());
          return Failures.USAGE;
        }
        command = named;
      }
      command.run(console);
      console.out.flush();
      return 0;
    } catch (Exception | OutOfMemoryError | LinkageError e) {
      return Failures.report(e, console);
    } finally {
      console.endCommand();
    }
  }

  /**
   * Java replaces the bytes that its locale cannot decode, and a condition then matches nothing.
   */
  private static void requireDecoded(String... args) {
    for (String arg : args) {
      if (arg.indexOf('\ufffd') >= 0) {
        throw new IllegalArgumentException(
            ("the argument '%s' is not text in %s, the encoding of this locale\n"
                    + "Type it as UTF-8, on a system that has a UTF-8 locale (see 'locale -a').")
                .formatted(arg, System.getProperty("sun.jnu.encoding")));
      }
    }
  }
}
