package distinctly.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * Seeded files of page views: 70 days and 1,000 pages, by users who come three times on average.
 * They are in order of time, as logs are, unless the file's name starts with "shuffled". A log has
 * three user agents, or thousands of long ones if its name starts with "agents".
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

  private static final String ALB_END =
      "ECDHE-RSA-AES128-GCM-SHA256 TLSv1.2"
          + " arn:aws:elasticloadbalancing:eu-west-1:111122223333:targetgroup/web/73e2d6bc24d8a067"
          + " \"Root=1-58337281-1d84f3d73c47ec4e58577259\" \"example.com\" \"-\" 0"
          + " 2026-01-01T00:00:00.000000Z \"forward\" \"-\" \"-\" \"10.0.0.1:80\" \"200\" \"-\" \"-\"";
  private static final Map<String, String> HEADERS =
      Map.of(
          "csv",
          "time,user,page,country,ms\n",
          "iis",
          "#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip"
              + " cs(User-Agent) cs(Referer) sc-status sc-substatus sc-win32-status time-taken\n");

  /** The nginx format of the files that end with ".custom". */
  static final String CUSTOM_FORMAT =
      "$time_iso8601|$remote_addr|\"$request\"|$status|$bytes_sent|$http_referer|$http_user_agent";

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
      out.write(HEADERS.getOrDefault(extension, ""));
      for (int i = 0; i < records; i++) {
        long second =
            name.startsWith("shuffled") ? random.nextInt(SECONDS) : (long) SECONDS * i / records;
        int user = users.nextInt(records / 16 * 5);
        String agent = name.startsWith("agents") ? longAgent(user) : AGENTS[user % AGENTS.length];
        out.write(line(extension, user, agent, second, random));
      }
    }
    Files.move(partial, file);
  }

  private static String longAgent(int user) {
    return "Mozilla/5.0 (Linux; Android 14; SM-S"
        + user % 997
        + "B Build/UP1A.231005.007; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/1"
        + user % 41
        + ".0.6478.134 Mobile Safari/537.36"
        + " [FB_IAB/FB4A;FBAV/471.0.0.35.80;]".repeat(user % 3);
  }

  private static String line(
      String extension, int user, String agent, long second, SplittableRandom random) {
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
      default -> logLine(extension, user, agent, time, page, ms);
    };
  }

  private static String logLine(
      String kind, int user, String agent, LocalDateTime time, String page, int size) {
    String ip = "11." + ((user >>> 16) & 255) + "." + ((user >>> 8) & 255) + "." + (user & 255);
    String iso = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    String request = "\"GET " + page + " HTTP/1.1\"";
    String referrer = "https://example.com/";
    String line =
        switch (kind) {
          case "alb" ->
              String.join(
                  " ",
                  "h2 " + iso + ".186641Z app/web/50dc6c495c0c9188 " + ip + ":" + (40_000 + size),
                  "10.0.0.1:80 0.001 0.012 0.000 200 200 310 " + size,
                  request.replace(" /", " https://example.com:443/") + " \"" + agent + "\"",
                  ALB_END);
          case "iis" ->
              String.join(
                  " ",
                  iso.replace('T', ' ') + " 10.0.0.1 GET " + page + " - 443 - " + ip,
                  agent.replace(' ', '+') + " " + referrer + " 200 0 0 " + size);
          case "custom" ->
              String.join("|", iso + "+00:00", ip, request, "200", size + "", referrer, agent);
          case "logfmt" ->
              "time=%sZ level=info ip=%s path=%s bytes=%d agent=\"%s\""
                  .formatted(iso, ip, page, size, agent);
          default ->
              String.join(
                  " ",
                  ip + " - - [" + LOG_TIME.format(time) + "] " + request + " 200 " + size,
                  "\"" + referrer + "\" \"" + agent + "\"");
        };
    return line + "\n";
  }
}
