package distinctly.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the servers and clients that tests start for themselves. */
final class Programs {
  static final String LOOPBACK = "127.0.0.1";

  private Programs() {}

  static boolean isInstalled(String name) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name)));
  }

  static String freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
      return Integer.toString(socket.getLocalPort());
    }
  }

  /** Runs a program in a folder, which must succeed, and returns its output. */
  static byte[] run(Path folder, List<String> words, byte[] input) throws Exception {
    var builder = new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
    // The user's own connection settings must not lead a client to another server.
    builder.environment().keySet().removeIf(name -> name.matches("PG.*|REDISCLI.*"));
    Process process = builder.start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    }
    byte[] output = process.getInputStream().readAllBytes();
    assertThat(process.waitFor()).as(() -> new String(output, StandardCharsets.UTF_8)).isZero();
    return output;
  }
}
