package distinctly.input;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import distinctly.core.Hasher;
import distinctly.core.Sketch;
import distinctly.grammar.Condition;
import distinctly.input.group.EventList;
import distinctly.input.options.ErrorLimit;
import distinctly.input.options.ReadOptions;
import distinctly.input.result.InputException;
import distinctly.input.result.Summary;
import distinctly.input.result.TooLargeException;
import distinctly.input.source.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A delivery is read as the same file would be, whatever came before it. */
class DeliveryReaderTest {
  private static final String LOG_TIME = "dd/MMM/yyyy:HH:mm:ss Z";
  private static final List<String> AGENTS =
      List.of("Mozilla/5.0 (X11) Gecko/20100101 Firefox/120.0", "curl/8.0", "Googlebot/2.1");

  private final Random random = new Random(Long.getLong("distinctly.seed", 1));
  private Instant arrival = Instant.parse("2026-03-01T23:58:10Z");
  private EventList<List<String>> events;
  private DeliveryReader reader;

  private void start(ReadOptions options, String id, String key) {
    events =
        new EventList<>(
            List.of(id.split(",")),
            Hasher.standard(),
            List.of(List.of(key.split(","))),
            (columns, values) -> values,
            1 << 16);
    reader = new DeliveryReader(options.arrival(() -> arrival), events, 1 << 20);
  }

  private Summary read(byte[] body) {
    events.clear(random.nextBoolean());
    return reader.read(body);
  }

  private Summary read(String body) {
    return read(body.getBytes(UTF_8));
  }

  /** Returns the times of a body's events, by the clocks of the zone. */
  private List<LocalDateTime> times(String body) {
    read(body);
    return IntStream.range(0, events.size())
        .mapToObj(event -> LocalDateTime.ofEpochSecond(60 * events.minute(event), 0, UTC))
        .toList();
  }

  static Stream<Arguments> readings() {
    Supplier<ReadOptions> timed = () -> new ReadOptions().time("time");
    return Stream.of(
        arguments(timed.get(), "user", "day,path"),
        arguments(new ReadOptions(), "user", "day,hour,month"),
        arguments(timed.get().zone(ZoneId.of("Asia/Kolkata")), "ip,agent", "hour,week,status"),
        arguments(timed.get().let("page=route(path)"), "lower(user)", "day,page,browser(agent)"),
        arguments(timed.get().nullText("u3"), "user", "day,each(tags)"),
        arguments(timed.get(), "each(tags)", "day,year"),
        arguments(timed.get().humans(true), "user", "day,path"),
        arguments(timed.get().maxErrors(ErrorLimit.parse("60%")), "user", "hour,path"),
        arguments(
            timed
                .get()
                .where(Condition.parse("status<500"))
                .where(Condition.parse("path~^/[di]"))
                .where(Condition.parse("day>=2026-02-28")),
            "user",
            "day,status"));
  }

  @ParameterizedTest(name = "{index}: {1} by {2}")
  @MethodSource("readings")
  void eachBodyGivesWhatItsFileGives(ReadOptions options, String id, String key)
      throws IOException {
    start(options, id, key);
    int refused = 0;
    int counted = 0;
    for (int round = 0, format = 0; round < 120; round++) {
      arrival = arrival.plusSeconds(random.nextInt(4000));
      // A parser is kept only while the format stays.
      format = random.nextInt(3) == 0 ? random.nextInt(8) : format;
      String text = altered(written(records(), format));
      byte[] body = encoded(text);
      var file =
          new Input(List.of(Source.once("the body", new ByteArrayInputStream(body))), options);

      Object expected =
          outcome(
              () -> {
                var groups = Reading.groups(file, List.of(id.split(",")), key.split(","));
                groups.values().removeIf(Sketch::isEmpty);
                return List.of(file.summary(), groups);
              });
      Object found = outcome(() -> List.of(read(body), groups()));

      assertThat(found).as("body %s: %.2000s", round, text).isEqualTo(expected);
      refused += found instanceof String ? 1 : 0;
      counted += found instanceof List && events.size() > 0 ? 1 : 0;
    }
    assertThat(refused).isGreaterThan(3);
    assertThat(counted).isGreaterThan(15);
  }

  private static Object outcome(Supplier<Object> reading) {
    try {
      return reading.get();
    } catch (InputException e) {
      return e.toString();
    }
  }

  private Map<List<String>, Sketch> groups() {
    Map<List<String>, Sketch> groups = new HashMap<>();
    for (int event = 0; event < events.size(); event++) {
      groups
          .computeIfAbsent(events.key(event, 0), key -> Sketch.create())
          .addHash(events.hash(event));
    }
    return groups;
  }

  /** Returns records with the columns of a log and some others, in an order of their own. */
  private List<Map<String, String>> records() {
    List<String> columns = new ArrayList<>(List.of("user", "ip", "time", "path", "status"));
    columns.addAll(List.of("agent", "tags"));
    for (String own : List.of("hour", "month", "year", "day", "lower(user)")) {
      if (random.nextInt(6) == 0) {
        columns.add(own);
      }
    }
    Collections.shuffle(columns, random);
    if (random.nextInt(10) == 0) {
      columns.remove(0);
    }
    int count = random.nextInt(40) == 0 ? 1100 : 1 + random.nextInt(1 + random.nextInt(30));
    List<Map<String, String>> records = new ArrayList<>();
    while (records.size() < count) {
      Map<String, String> record = new LinkedHashMap<>();
      columns.forEach(column -> record.put(column, value(column)));
      records.add(record);
    }
    return records;
  }

  private String value(String column) {
    int number = random.nextInt(12);
    Instant time = Instant.parse("2026-02-27T00:00:00Z").plusSeconds(random.nextInt(300_000));
    return switch (column) {
      case "user" -> number == 0 ? "" : (random.nextBoolean() ? "u" : "U") + number;
      case "ip" -> "203.0.113." + number;
      case "time" -> number == 0 ? "" : number < 3 ? "" + time.toEpochMilli() : time.toString();
      case "day" -> number == 0 ? "" : time.toString().substring(0, 10);
      case "path" -> List.of("/", "/docs/é", "/item/" + number, "/app.js").get(random.nextInt(4));
      case "status" -> List.of("200", "404", "500").get(number % 3);
      case "agent" -> AGENTS.get(number < 3 ? number : 0);
      case "tags" -> Arrays.toString(random.ints(number % 4, 0, 9).toArray());
      default -> "own-" + number;
    };
  }

  private String written(List<Map<String, String>> records, int format) {
    Function<Map<String, String>, String> json =
        record ->
            record.entrySet().stream()
                .filter(member -> !member.getValue().isEmpty())
                .map(
                    member ->
                        (member.getKey().equals("tags") ? "\"%s\":%s" : "\"%s\":\"%s\"")
                            .formatted(member.getKey(), member.getValue()))
                .collect(joining(",", "{", "}"));
    String separator = List.of(",", ";", "\t").get(random.nextInt(3));
    return switch (format) {
      case 0, 1 -> records.stream().map(json).collect(joining("\n", "", "\n".repeat(format)));
      case 2 -> records.stream().map(json).collect(joining(",", "[", "]"));
      case 3 -> records.stream().map(json).collect(joining(",\n ", "\n[\n ", "\n]\n"));
      case 4 -> records.stream().map(json).collect(joining(",", "{\"n\":1,\"data\":[", "]}"));
      case 5, 6 ->
          Stream.concat(Stream.of(records.get(0).keySet()), records.stream().map(Map::values))
              .map(row -> row.stream().collect(joining('"' + separator + '"', "\"", "\"")))
              .collect(joining(format == 5 ? "\n" : "\r\n"));
      default -> records.stream().map(this::logLine).collect(joining("\n", "", "\n"));
    };
  }

  private String logLine(Map<String, String> record) {
    return "%s - u%s [%s] \"GET %s HTTP/1.1\" %s 5 \"-\" \"%s\""
        .formatted(
            value("ip"),
            random.nextInt(9),
            pattern(LOG_TIME).apply(arrival.minusSeconds(random.nextInt(9000)).atZone(UTC)),
            record.getOrDefault("path", "/"),
            value("status"),
            value("agent"));
  }

  /** Now and then damages a text, or gives it dates that may be read in two ways. */
  private String altered(String text) {
    int at = 1 + random.nextInt(text.length() - 1);
    return switch (random.nextInt(16)) {
      case 0 -> text.substring(0, Math.max(at, text.length() - 9));
      case 1 -> text + "\n\"nonsense";
      case 2 -> text.replaceFirst("(?s)(.*)2026-0", "$1soon");
      case 3 -> text.replaceAll("2026-(..)-(..)", "$2/$1/2026");
      case 4 -> text.replaceAll("2026-(..)-(..)", "$1/$2/2026");
      default -> text;
    };
  }

  private byte[] encoded(String text) throws IOException {
    return switch (random.nextInt(10)) {
      case 0 -> gzip(text);
      case 1 -> ("\ufeff" + text).getBytes(UTF_8);
      case 2 -> text.getBytes(UTF_16);
      default -> text.getBytes(UTF_8);
    };
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @Test
  void aBodySettlesTheOrderOfItsOwnDatesAndOfNoOthers() {
    start(new ReadOptions().time("t"), "id", "day");
    assertThat(times("{\"id\":1,\"t\":\"01/02/2026\"}\n{\"id\":1,\"t\":\"31/01/2026\"}"))
        .hasToString("[2026-02-01T00:00, 2026-01-31T00:00]");
    assertThatThrownBy(() -> read("{\"id\":1,\"t\":\"01/02/2026\"}"))
        .hasMessageContaining("--time-format day-first or month-first");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "[]", "id,page\n"})
  void aBodyWithoutRecordsIsSound(String body) {
    start(new ReadOptions(), "id", "page");
    read("{\"id\":1,\"page\":2}");
    assertThat(read(body).records()).isZero();
    assertThat(events.size()).isZero();
  }

  @Test
  void aBodyIsHeldToItsLimits() throws IOException {
    start(new ReadOptions(), "id", "page");
    String most = "id,page\n" + "1,a\n".repeat(EventList.MOST_EVENTS);
    String keys =
        IntStream.rangeClosed(0, EventList.MOST_KEYS)
            .mapToObj(page -> "1," + page)
            .collect(joining("\n", "id,page\n", ""));
    for (String body : List.of(most + "2,b\n", keys, " ".repeat(DeliveryReader.MOST_BYTES + 1))) {
      byte[] packed = gzip(body);
      assertThatThrownBy(() -> read(packed)).isInstanceOf(TooLargeException.class);
    }
    byte[] cut = Arrays.copyOf(gzip(most), gzip(most).length - 4);
    assertThatThrownBy(() -> read(cut)).isInstanceOf(InputException.class);

    assertThat(read(most).records()).isEqualTo(EventList.MOST_EVENTS).isEqualTo(events.size());
  }

  @Test
  void aLongValueOfAKeyCostsOnlyItsRecordAndAllKeysTogetherAreBounded() {
    start(new ReadOptions().maxErrors(ErrorLimit.parse("50%")), "id", "page,lower(page)");
    String longest = "x".repeat((64 << 10) - 1);
    Summary read = read("id,page\n1," + longest + "x\n" + longest + "x," + longest);
    assertThat(List.of(read.records(), read.malformed(), read.unwanted()))
        .containsExactly(2L, 1L, 0L);
    assertThat(events.size()).isOne();
    assertThat(events.key(0, 0)).containsExactly(longest, longest);

    String many =
        IntStream.range(0, 100).mapToObj(i -> "1," + i + "y".repeat(60_000)).collect(joining("\n"));
    assertThatThrownBy(() -> read("id,page\n" + many))
        .hasMessageContaining("characters in its keys");
  }

  @Test
  void listsCannotMultiplyABodyWithoutBound() {
    start(new ReadOptions(), "id", "each(a),each(b),lower(c)");
    String list = Arrays.toString(new int[20_000]);
    for (String rest :
        List.of("\"b\":" + list, "\"b\":\"[" + list + '"', "\"c\":\"" + list + '"')) {
      assertThatThrownBy(() -> read("{\"id\":null,\"a\":" + list + "," + rest + "}"))
          .isInstanceOf(TooLargeException.class);
    }
    read("{\"id\":1,\"a\":" + list + ",\"b\":[1,2],\"c\":3,\"unused\":" + list + "}");
    assertThat(events.size()).isEqualTo(40_000);
  }

  @Test
  void aMissingColumnIsNamedHoweverManyOthersThereAre() {
    start(new ReadOptions(), "ip", "day");
    String pairs = IntStream.range(0, 30_000).mapToObj(i -> "k" + i + "=1").collect(joining(" "));
    assertThatThrownBy(() -> read(pairs)).hasMessageContaining("no column 'ip'");
  }

  @Test
  void aLongKeyThatIsNotUtf8IsSpelledOutWhole() {
    start(new ReadOptions(), "id", "page");
    String text = "a😀é".repeat(3000);
    byte[] body = ("id,page\n1," + text + "?" + text + "?").getBytes(UTF_8);
    for (int at = 0; at < body.length; at++) {
      body[at] = body[at] == '?' ? (byte) 0xC3 : body[at];
    }
    read(body);
    assertThat(events.key(0, 0)).containsExactly((text + "\\xc3").repeat(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ip page ", "#Fields: c-ip "})
  void everyKindOfHeaderIsHeldToTheLimitOnColumns(String start) {
    start(new ReadOptions(), "ip", "day");
    assertThatThrownBy(() -> read(start + "x ".repeat(30_000) + "\n"))
        .hasMessageContaining("more columns than");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10.0.0.1 - - [05/Jan/2026:10:15:30 +0100] \"GET /a?fields=id,ip,path,x HTTP/1.1\" 200 5",
        "ip=10.0.0.1 path=/a msg=\"wanted id,ip,path,x\"",
        "{\"ip\":1,\"path\":\"/a\",\"fields\":[0,\"ip\",\"path\",0]}",
        "size=big,a b=c,ip,path\n1,2,3,/a"
      })
  void aRecordThatNamesTheColumnsIsNoHeader(String body) {
    start(new ReadOptions(), "ip", "path");
    assertThat(read(body).records()).isOne();
    assertThat(events.key(0, 0)).containsExactly("/a");
  }

  @Test
  void aRecordWithoutATimeHasThatOfItsOwnArrivalInTheZone() {
    start(new ReadOptions().time("t").zone(ZoneId.of("Asia/Kathmandu")), "id", "day");
    assertThat(times("{\"id\":1,\"t\":\"2026-01-05 10:15\"}\n{\"id\":2}\n{\"id\":3,\"t\":null}"))
        .hasToString("[2026-01-05T10:15, 2026-03-02T05:43, 2026-03-02T05:43]");
    assertThat(events.key(1, 0)).containsExactly("2026-03-02");

    arrival = arrival.plusSeconds(86_460);
    assertThat(times("{\"id\":1}")).hasToString("[2026-03-03T05:44]");
    assertThat(times("id\n1\n")).hasToString("[2026-03-03T05:44]");
    assertThat(read("{\"id\":1}").notes())
        .containsExactly("records without 't' got their arrival time");
  }

  @Test
  void withoutANamedTimeAColumnOfDaysOrALogsTimeComesBeforeTheArrival() {
    start(new ReadOptions(), "ip", "day");
    assertThat(times("ip,day,time\n1,2026-01-05,2020-01-01\n2,,2020-01-01\n3,2026-03-01,\n"))
        .hasToString("[2026-01-05T00:00, 2026-03-01T23:58, 2026-03-01T23:58]");
    assertThat(times("10.0.0.1 - - [05/Jan/2026:10:15:30 +0100] \"GET / HTTP/1.1\" 200 5"))
        .hasToString("[2026-01-05T09:15]");
  }

  private static Function<ZonedDateTime, String> pattern(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US)::format;
  }

  private static Function<ZonedDateTime, String> pattern(String pattern, String offset) {
    return time -> pattern(pattern).apply(time.withZoneSameInstant(ZoneId.of(offset)));
  }

  static Stream<Arguments> formsOfTime() {
    Function<ZonedDateTime, String> seconds = time -> String.valueOf(time.toEpochSecond());
    Function<ZonedDateTime, String> serial =
        time -> String.valueOf(25_569 + time.toLocalDateTime().toEpochSecond(UTC) / 86_400.0);
    return Stream.of(
        arguments(null, pattern("yyyy-MM-dd HH:mm")),
        arguments(null, pattern("yyyy-MM-dd'T'HH:mm:ss")),
        arguments(null, pattern("yyyy-MM-dd'T'HH:mm:ss.SSSXXX")),
        arguments(null, pattern("yyyy-MM-dd'T'HH:mm:ssXXX", "Z")),
        arguments(null, pattern("yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX", "-03:30")),
        arguments(null, pattern("yyyyMMdd'T'HHmmssX", "Z")),
        arguments(null, pattern("yyyyMMddHHmmss")),
        arguments(null, pattern("yyyy/MM/dd HH:mm:ss")),
        arguments(null, pattern("dd.MM.yyyy HH:mm:ss")),
        arguments(null, pattern(LOG_TIME, "+02:00")),
        arguments(null, pattern("MMMM d, yyyy h:mm a")),
        arguments(null, pattern("EEE, d MMM yyyy HH:mm:ss 'GMT'", "Z")),
        arguments(null, pattern("MMM d, yyyy @ HH:mm:ss.SSS")),
        arguments(null, pattern("EEE MMM d HH:mm:ss yyyy")),
        arguments(null, seconds),
        arguments(null, seconds.andThen(text -> text + ".25")),
        arguments(null, seconds.andThen(text -> text + "999")),
        arguments(null, seconds.andThen(text -> text + "000000001")),
        arguments("epoch-micros", seconds.andThen(text -> text + "000000")),
        arguments("month-first", pattern("M/d/yyyy H:mm")),
        arguments("spreadsheet", serial),
        arguments("dd/MM/yy HH:mm", pattern("dd/MM/yy HH:mm")),
        arguments("dd/MM/yy HH:mm:ss Z", pattern("dd/MM/yy HH:mm:ss Z", "-08:00")));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("formsOfTime")
  void everyFormOfTimeGivesItsMinute(String timeFormat, Function<ZonedDateTime, String> form) {
    for (String zone : List.of("UTC", "Europe/Paris", "Asia/Kathmandu")) {
      start(new ReadOptions().time("t").timeFormat(timeFormat).zone(ZoneId.of(zone)), "id", "day");
      // These cross midnight, and the hour at which Paris puts its clocks back.
      var first = Instant.parse("2025-10-25T21:00:00Z").atZone(ZoneId.of(zone));
      List<ZonedDateTime> times =
          new ArrayList<>(
              random.ints(150, 0, 6 * 3600).sorted().mapToObj(first::plusSeconds).toList());
      for (int pass = 0; pass < 2; pass++) {
        String body = times.stream().map(form).collect(joining("\n1\t", "id\tt\n1\t", "\n"));
        assertThat(times(body))
            .as("%s in %s", form.apply(first), zone)
            .isEqualTo(
                times.stream()
                    .map(time -> time.toLocalDateTime().truncatedTo(ChronoUnit.MINUTES))
                    .toList());
        Collections.shuffle(times, random);
      }
    }
  }
}
