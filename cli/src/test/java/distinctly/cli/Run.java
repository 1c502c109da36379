package distinctly.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import distinctly.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command line with its output piped. Arguments may be paths or numbers. */
record Run(int status, String out, String err) {
  static Run of(Object... args) {
    return withInput("", args);
  }

  static Run withInput(String input, Object... args) {
    return withInput(new ByteArrayInputStream(input.getBytes(UTF_8)), args);
  }

  static Run withInput(InputStream input, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(new Console(input, out, err, false, false), strings(args));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs with {@code --output json}, and returns the output of a success. */
  static JsonNode json(Object... args) {
    Run run = of(Stream.concat(Arrays.stream(args), Stream.of("--output", "json")).toArray());
    try {
      return new ObjectMapper().readTree(run.succeeds().out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the words that start the program in a JVM of its own, with options for that JVM. */
  static List<String> java(String... options) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Stream.of(
            Stream.of(java, "--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC"),
            Stream.of(options),
            Stream.of("-cp", System.getProperty("java.class.path"), Main.class.getName()))
        .flatMap(words -> words)
        .toList();
  }

  /** Runs a program, such as {@link #java}, to its end. */
  static Run process(List<String> program, Object... args) throws Exception {
    Path err = Files.createTempFile("distinctly", ".err");
    try {
      List<String> words = Stream.concat(program.stream(), Stream.of(strings(args))).toList();
      Process process = new ProcessBuilder(words).redirectError(err.toFile()).start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Run(process.waitFor(), out, Files.readString(err));
    } finally {
      Files.delete(err);
    }
  }

  /** Returns a public sample file, or skips the test if the samples are absent. */
  static Path sample(String name) {
    Path folder = Path.of(System.getProperty("distinctly.samples"));
    assumeTrue(Files.isDirectory(folder), "no sample data in " + folder);
    return folder.resolve(name);
  }

  /** Gives a folder's stores a known secret, so that their estimates are the same in every run. */
  static void fixSecret(Path folder) throws IOException {
    Files.writeString(folder.resolve("distinctly.secret"), "the secret of the tests\n");
  }

  /** Returns how many rows of a store's journal are yet to be merged. */
  static long journalRows(Path store) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + store);
        var sql = connection.createStatement();
        var rows = sql.executeQuery("SELECT count(*) FROM journal")) {
      return rows.getLong(1);
    }
  }

  private static String[] strings(Object[] args) {
    return Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
  }

  Run succeeds() {
    assertThat(status).as(err).isZero();
    return this;
  }

  /** Asserts a failure that prints no result and no stack trace, and says the given things. */
  Run fails(int expectedStatus, String... message) {
    assertThat(err).contains(message).doesNotContain("Exception", "\tat ");
    assertThat(status).as(err).isEqualTo(expectedStatus);
    assertThat(out).isEmpty();
    return this;
  }
}
