package distinctly.benchmarks.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** A server in a process of its own on loopback, and how to speak to it. */
abstract class Contender implements AutoCloseable {
  static final int DAYS = 365;

  final InetSocketAddress address;
  final Path folder;
  private final Process process;
  private final Thread stopper;

  /** Writes a request, and returns the number of replies that it gets. */
  interface Requests {
    int write(ByteBuffer out);
  }

  /** Runs a command in which {@code PORT} stands for a free port, and waits until it listens. */
  Contender(Path folder, List<String> command) throws IOException, InterruptedException {
    this.folder = folder;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = new InetSocketAddress(InetAddress.getLoopbackAddress(), free.getLocalPort());
    }
    Path log = folder.resolve("log");
    process =
        new ProcessBuilder(
                command.stream().map(word -> word.replace("PORT", "" + address.getPort())).toList())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    stopper = new Thread(process::destroy);
    Runtime.getRuntime().addShutdownHook(stopper);
    while (!isListening()) {
      if (!process.isAlive()) {
        throw new IOException(command + " failed: " + Files.readString(log));
      }
      Thread.sleep(100);
    }
  }

  private boolean isListening() {
    try (var socket = new Socket()) {
      socket.connect(address);
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }

  /** Writes a request that adds so many visits to a day's pages and to everybody. */
  abstract int add(ByteBuffer out, Visits visits, int count, LocalDate day);

  /** Returns requests for the users of a page in the year up to a day. */
  abstract Requests counts(Visits visits, LocalDate last);

  /** Returns whether so many replies have come in full, and throws if they tell of a failure. */
  abstract boolean isAnswered(byte[] in, int length, int replies) throws IOException;

  static byte[] ascii(Object text) {
    return text.toString().getBytes(US_ASCII);
  }

  /** Returns a figure of Linux's on the process's memory, such as {@code VmRSS}, in MB. */
  long megabytes(String figure) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
      if (line.startsWith(figure + ":")) {
        return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1_000_000;
      }
    }
    throw new IOException("the process has no " + figure);
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(stopper);
    process.destroy();
    process.onExit().join();
  }
}
