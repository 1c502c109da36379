package distinctly.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Runs and times whole programs, and keeps what they print in a folder. */
public record Programs(Path folder) {
  /** Runs the commands in turn, so that noise hits all alike, after a round to warm the caches. */
  double[] medians(int rounds, List<List<String>> commands)
      throws IOException, InterruptedException {
    warmMedians(1, commands);
    return warmMedians(rounds, commands);
  }

  /** Does the same where the caches are warm already. */
  double[] warmMedians(int rounds, List<List<String>> commands)
      throws IOException, InterruptedException {
    double[][] seconds = new double[commands.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < commands.size(); i++) {
        seconds[i][round] = time(commands.get(i), i);
      }
    }
    return Arrays.stream(seconds).mapToDouble(Programs::median).toArray();
  }

  public static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  /** Returns how many seconds a command takes, and keeps its output under a number. */
  double time(List<String> command, int slot) throws IOException, InterruptedException {
    Path said = folder.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(folder.resolve("output-" + slot).toFile())
            .redirectError(said.toFile());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IOException(command + " failed: " + Files.readString(said));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  String output(int slot) throws IOException {
    return Files.readString(folder.resolve("output-" + slot));
  }

  /** Runs a command and returns what it prints. */
  String output(List<String> command) throws IOException, InterruptedException {
    time(command, -1);
    return output(-1);
  }

  /** Returns a command of the checkout's launcher. */
  static List<String> distinctly(String words) {
    return new ArrayList<>(List.of(("./distinctly " + words).split(" ")));
  }

  static List<String> distinctly(String command, String file, String options) {
    List<String> words = distinctly(command + " " + options);
    words.add(2, file);
    return words;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  public static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
