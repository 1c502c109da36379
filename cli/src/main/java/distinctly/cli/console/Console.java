package distinctly.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.engine.Data;
import distinctly.engine.Engine;
import distinctly.grammar.Escapes;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The three standard streams. Results go to {@link #out}, and all else to {@link #err}. */
public final class Console {
  /** The reader of our output has seen enough, as {@code head} does. That is no error. */
  public static final class ClosedPipe extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** A command has its process to itself, so it gets the system's clock and the whole heap. */
  public final Engine engine = new Engine(Clock.systemUTC(), Runtime.getRuntime().maxMemory());

  public final InputStream in;
  public final Writer out;

  /** The stream beneath {@link #out}, for a command whose result is not text. */
  public final OutputStream binaryOut;

  public final PrintWriter err;
  public final boolean outIsTerminal;
  public final boolean errIsTerminal;

  private final Semaphore ended = new Semaphore(0);
  private @Nullable Thread hook;

  public Console(
      InputStream in,
      OutputStream out,
      OutputStream err,
      boolean outIsTerminal,
      boolean errIsTerminal) {
    this.in = in;
    this.binaryOut = new StandardOutput(out);
    this.out = new BufferedWriter(new OutputStreamWriter(binaryOut, UTF_8), 1 << 16);
    this.err = new PrintWriter(err, true, UTF_8);
    this.outIsTerminal = outIsTerminal;
    this.errIsTerminal = errIsTerminal;
  }

  /** Java cannot tell which single stream is a terminal, so the launcher says. */
  @SuppressWarnings("SystemConsoleNull") // Only JDK 22 to 24 differ, and only without a launcher.
  public static Console system() {
    String terminals = System.getProperty("distinctly.terminals");
    if (terminals == null) {
      terminals = System.console() == null ? "" : "out,err";
    }
    return new Console(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        terminals.contains("out"),
        terminals.contains("err"));
  }

  /** Returns the data in some files or standard input, which is read with a progress bar. */
  public Data data(List<Path> files) {
    Data data = Data.in(files, in);
    return errIsTerminal ? data.watchedBy(input -> Progress.show(input, err)) : data;
  }

  /** Tells the user something that is not a result. It may quote their data. */
  public void note(String message) {
    String prefix = "distinctly: ";
    for (String line : message.split("\n", -1)) {
      err.println(prefix + Escapes.forTerminal(line));
      prefix = "";
    }
  }

  /** Does the same for one line, in which a line break can only be the user's text. */
  public void say(String line) {
    note(Escapes.forTerminal(line));
  }

  /** Has Ctrl-C or SIGTERM run something, until the command ends. The program then exits. */
  public void onSignal(Runnable action) {
    hook = new Thread(action, "signal");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Has Ctrl-C or SIGTERM ask the command to stop, and wait until it has. */
  public void stopOnSignal(Runnable stop) {
    onSignal(
        () -> {
          stop.run();
          ended.acquireUninterruptibly();
        });
  }

  public void endCommand() {
    ended.release();
    try {
      if (hook != null) {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    } catch (IllegalStateException signalled) {
      return; // The hook is running, and ends now.
    }
  }

  private static final class StandardOutput extends FilterOutputStream {
    StandardOutput(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
          throw new ClosedPipe();
        }
        throw new IOException("standard output: " + e.getMessage(), e);
      }
    }
  }
}
