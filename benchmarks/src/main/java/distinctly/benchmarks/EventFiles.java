package distinctly.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.BitSet;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * Seeded files of page views: 70 days and 1,000 pages, by users who come five times on average.
 * They are in order of time, as logs are, unless the file's name starts with "shuffled".
 */
final class EventFiles {
  private static final long START =
      LocalDateTime.of(2026, 1, 1, 0, 0).toEpochSecond(ZoneOffset.UTC);
  private static final int SECONDS = 70 * 86_400;
  private static final int PAGES = 1000;
  private static final String[] COUNTRIES = {"US", "DE", "FR", "BR", "IN", "JP", "GB", "NG"};
  private static final String[] AGENTS = {
    "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0",
    "curl/8.5.0"
  };
  private static final DateTimeFormatter LOG_TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss '+0000'", Locale.US);

  private EventFiles() {}

  /** Writes a file in the format of its extension, unless it is there already. */
  static void write(Path file, int records) throws IOException {
    if (Files.exists(file)) {
      return;
    }
    String name = file.getFileName().toString();
    String extension = name.substring(name.lastIndexOf('.') + 1);
    Path partial = file.resolveSibling(name + ".partial");
    SplittableRandom users = new SplittableRandom(1);
    SplittableRandom random = new SplittableRandom(2);
    try (Writer out = Files.newBufferedWriter(partial)) {
      out.write(extension.equals("csv") ? "time,user,page,country,ms\n" : "");
      for (int i = 0; i < records; i++) {
        long second =
            name.startsWith("shuffled") ? random.nextInt(SECONDS) : (long) SECONDS * i / records;
        out.write(line(extension, users.nextInt(records / 5), second, random));
      }
    }
    Files.move(partial, file);
  }

  /** Returns the exact number of users in a file of so many records. */
  static int users(int records) {
    SplittableRandom users = new SplittableRandom(1);
    BitSet seen = new BitSet();
    for (int i = 0; i < records; i++) {
      seen.set(users.nextInt(records / 5));
    }
    return seen.cardinality();
  }

  private static String line(String extension, int user, long second, SplittableRandom random) {
    SplittableRandom bits = new SplittableRandom(user);
    UUID id = new UUID(bits.nextLong(), bits.nextLong());
    if (extension.equals("txt")) {
      return id + "\n";
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(START + second, 0, ZoneOffset.UTC);
    String iso = time + (time.getSecond() == 0 ? ":00Z" : "Z");
    String page = "/page/" + random.nextInt(PAGES);
    String country = COUNTRIES[random.nextInt(COUNTRIES.length)];
    int ms = random.nextInt(5000);
    return switch (extension) {
      case "csv" -> iso + "," + id + "," + page + "," + country + "," + ms + "\n";
      case "jsonl" ->
          "{\"time\":\""
              + iso
              + "\",\"user\":\""
              + id
              + "\",\"page\":\""
              + page
              + "\",\"country\":\""
              + country
              + "\",\"ms\":"
              + ms
              + "}\n";
      default ->
          (10 + (user >>> 24))
              + "."
              + ((user >>> 16) & 255)
              + "."
              + ((user >>> 8) & 255)
              + "."
              + (user & 255)
              + " - - ["
              + LOG_TIME.format(time)
              + "] \"GET "
              + page
              + " HTTP/1.1\" 200 "
              + ms
              + " \"https://example.com/\" \""
              + AGENTS[user % AGENTS.length]
              + "\"\n";
    };
  }
}
