package distinctly.cli.console;

import distinctly.grammar.Escapes;
import distinctly.input.result.ColumnException;
import distinctly.input.result.TooManyGroupsException;
import distinctly.interop.UnhashableIdException;
import distinctly.store.Query;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into a line or two and an exit status. */
public final class Failures {
  private static final int FAULT = 1;
  public static final int USAGE = 2;
  private static final int ALERT = 3;

  /** The command did its work, and found something beyond a limit that the user set. */
  public static final class Alarm extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Alarm(List<String> alerts) {
      super(alerts.stream().map(Escapes::forTerminal).collect(Collectors.joining("\n")));
    }
  }

  private Failures() {}

  public static int report(Throwable failure, Console console) {
    if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      failure = failure.getCause();
    }
    if (failure instanceof Console.ClosedPipe) {
      return 0;
    }
    if (failure instanceof Alarm) {
      message(failure).lines().forEach(console::note);
      return ALERT;
    }
    console.note(message(failure));
    if (System.getenv("DISTINCTLY_DEBUG") != null) {
      failure.printStackTrace(console.err);
    }
    // The subclasses of IllegalArgumentException are about sketches that cannot be used.
    boolean usage =
        failure instanceof ParameterException
            || failure.getClass() == IllegalArgumentException.class
            || (failure instanceof UnhashableIdException id && id.needsIdType())
            || failure instanceof Query.TooCostlyException
            || failure instanceof ColumnException;
    return usage ? USAGE : FAULT;
  }

  private static String message(Throwable failure) {
    if (failure instanceof ParameterException mistake) {
      String help = mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help";
      String guess =
          mistake instanceof UnmatchedArgumentException unmatched ? guess(unmatched) : "";
      return mistake.getMessage() + "\n" + guess + "See '" + help + "'.";
    } else if (failure instanceof TooManyGroupsException || failure instanceof OutOfMemoryError) {
      return "the groups or columns do not fit in "
          + (Runtime.getRuntime().maxMemory() >> 20)
          + " MB of memory\nMake them fewer with --where or a coarser --by, or smaller with a larger"
          + " --error, or allow more memory, as with JAVA_OPTS=-Xmx16g.";
    } else if (failure instanceof UnhashableIdException id && id.needsIdType()) {
      return id.getMessage()
          + "\nSay how its ids were hashed, since a wrong guess counts them twice: --id-type text,"
          + " long or int.";
    } else if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file or folder";
    } else if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    boolean forUsers =
        failure.getClass().getName().startsWith("distinctly.")
            || failure instanceof IOException
            || failure instanceof IllegalArgumentException
            || failure instanceof IllegalStateException;
    return forUsers && failure.getMessage() != null
        ? failure.getMessage()
        : "unexpected " + failure + "\nSet DISTINCTLY_DEBUG=1 to see where, and please report it.";
  }

  /** Picocli ranks by shared pairs of letters alone, and so offers "retention" for "cuont". */
  private static String guess(UnmatchedArgumentException mistake) {
    for (String similar : mistake.getSuggestions()) {
      if (similar.regionMatches(true, 0, mistake.getUnmatched().get(0), 0, 1)) {
        return "Did you mean " + similar + "? ";
      }
    }
    return "";
  }
}
