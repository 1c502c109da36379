package distinctly.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.UUID;

/** A year of made-up hangs: signatures of Zipf popularity, from clients of uneven activity. */
record HangEvents(int count) {
  static final int SIGNATURES = 2000;
  static final int DAYS = 365;
  static final LocalDate FIRST = LocalDate.of(2025, 7, 16);
  static final LocalDate LAST = FIRST.plusDays(DAYS - 1);

  private static final int EVENTS_PER_CLIENT = 10;
  private static final double[] POPULARITY = new double[SIGNATURES];

  static {
    Arrays.setAll(POPULARITY, rank -> 1.0 / (rank + 1));
    Arrays.parallelPrefix(POPULARITY, Double::sum);
  }

  /** Takes an event. */
  interface Sink {
    void accept(int second, String client, String signature) throws IOException;
  }

  static String signature(int rank) {
    return "hang-" + rank;
  }

  /** Makes one day's events, in order of time, from a seed of their own. */
  void on(int day, Sink sink) throws IOException {
    var random = new SplittableRandom(day);
    int events = count / DAYS + (day < count % DAYS ? 1 : 0);
    for (int i = 0; i < events; i++) {
      double activity = random.nextDouble();
      var client = new SplittableRandom((long) (activity * activity * count / EVENTS_PER_CLIENT));
      int place = Arrays.binarySearch(POPULARITY, random.nextDouble(POPULARITY[SIGNATURES - 1]));
      sink.accept(
          (int) (86_400L * i / events),
          new UUID(client.nextLong(), client.nextLong()).toString(),
          signature(place < 0 ? ~place : place));
    }
  }

  /** Writes a range of days as CSV. */
  void write(Path file, int fromDay, int toDay) throws IOException {
    Path partial = Path.of(file + ".partial");
    try (Writer out = Files.newBufferedWriter(partial)) {
      out.write("ts,client_id,signature\n");
      for (int day = fromDay; day < toDay; day++) {
        long midnight = FIRST.plusDays(day).toEpochDay() * 86_400;
        on(day, (second, id, key) -> out.write((midnight + second) + "," + id + "," + key + "\n"));
      }
    }
    Files.move(partial, file);
  }
}
