package distinctly.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.input.options.ReadOptions;
import distinctly.input.text.Block;
import distinctly.input.time.TimeParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
  private static List<String> days(List<String> times, ReadOptions options) {
    String text = "t|x\n" + String.join("|1\n", times) + "|1\n";
    return Reading.rows(Reading.of(text, options.time("t")), "day").stream()
        .map(row -> row.get(0))
        .toList();
  }

  @ParameterizedTest
  @CsvFileSource(resources = "cases/times.txt", delimiter = '|')
  void readsEachFormInTokyo(String time, String format, String day) {
    ReadOptions options = Reading.lenient().zone(ZoneId.of("Asia/Tokyo")).timeFormat(format);
    // The second one takes the quick way, where there is one. The empty one is never malformed.
    List<String> times = List.of(time, time, "");
    switch (day) {
      case "ambiguous" ->
          assertThatThrownBy(() -> days(times, options)).hasMessageContaining("pass --time-format");
      case "invalid" -> assertThat(days(times, options)).containsExactly("");
      default -> assertThat(days(times, options)).containsExactly(day, day, "");
    }
  }

  @Test
  void numbersOfAnyLengthReadAlikeAfterOthers() {
    ReadOptions options = new ReadOptions().zone(ZoneId.of("Europe/Paris"));
    TimeParser experienced = new TimeParser(null, options.zone(), () -> true);
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      char[] text =
          Long.toString(random.nextLong(Long.MAX_VALUE / 9, Long.MAX_VALUE)).toCharArray();
      int length = 9 + i / 100 % 10;
      text[random.nextInt(text.length)] = "0123456789.:x".charAt(random.nextInt(13));
      byte[] bytes = Block.of(new String(text).getBytes(StandardCharsets.UTF_8)).bytes;
      assertThat(experienced.day(bytes, 0, length))
          .as(new String(text, 0, length))
          .isEqualTo(new TimeParser(null, options.zone(), () -> true).day(bytes, 0, length));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "yyyy-MM-dd'T'HH:mm:ssXXX, Z, UTC",
    "yyyy-MM-dd HH:mm:ss, Z, Europe/Berlin",
    "yyyy-MM-dd'T'HH:mm:ss.SSSXXX, Z, Europe/Berlin",
    "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX, +05:30, UTC",
    "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX, +01:00, UTC",
    "dd/MMM/yyyy:HH:mm:ss xx, -08:00, Australia/Lord_Howe",
    "yyyyMMdd'T'HH:mm:ssX, Z, America/St_Johns"
  })
  void timesInOrderReadAsEachDoesAlone(String pattern, ZoneOffset written, ZoneId zone) {
    var form = DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(written);
    var experienced = new TimeParser(null, zone, () -> true);
    Random random = new Random(1);
    // Clocks change in Lord Howe on the first day, and in Berlin and St John's on the second.
    for (String start : List.of("2006-03-31T12:00:00Z", "2006-10-28T12:00:00Z")) {
      for (int i = 0; i < 1500; i++) {
        Instant time = Instant.parse(start).plusSeconds(90L * i).plusNanos(random.nextInt(1 << 29));
        char[] text = form.format(time).toCharArray();
        if (i % 40 > 20) {
          text[random.nextInt(text.length)] = "0123456789.:x/ ".charAt(random.nextInt(15));
        }
        byte[] bytes = Block.of(new String(text).getBytes(StandardCharsets.UTF_8)).bytes;
        var fresh = new TimeParser(null, zone, () -> true);
        int day = fresh.day(bytes, 0, text.length);
        assertThat(experienced.day(bytes, 0, text.length)).as(new String(text)).isEqualTo(day);
        int minute = experienced.takeMinute();
        if (day != TimeParser.INVALID) {
          assertThat(minute).as(new String(text)).isEqualTo(fresh.takeMinute());
        }
      }
    }
  }

  @Test
  void aFaultyTimeIsNotTakenForOneOfTheFormJustRead() {
    List<String> times =
        List.of(
            "2024-01-31",
            "2024-01-311",
            "2024-01-31T",
            "2024-01-31 25:00:00",
            "2024-01-31 10:60:00",
            "2024-01-31T10:00:0x",
            "2024-01-31 10;00;00",
            "2024-01-31 10:00:00 IST",
            "2024-01-31 10:00:00+25:00");
    assertThat(days(times, Reading.lenient())).containsExactly("2024-01-31");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "+05:45", "America/Sao_Paulo", "Europe/London", "Pacific/Apia"})
  void agreesWithTheJdkOnDaysOfEveryLength(String name) {
    ZoneId zone = ZoneId.of(name);
    List<DateTimeFormatter> forms =
        List.of(
            DateTimeFormatter.ISO_OFFSET_DATE_TIME,
            DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss xx", Locale.US));
    for (DateTimeFormatter form : forms) {
      Random random = new Random(1);
      List<String> times = new ArrayList<>();
      List<String> expected = new ArrayList<>();
      for (int i = 0; i < 40_000; i++) {
        // Half hours, or a second before, over two years that include Samoa's lost day.
        Instant at = Instant.ofEpochSecond(1_300_001_400 + 1800L * i - random.nextInt(2));
        times.add(
            form.format(at.atOffset(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-9, 9)))));
        expected.add(at.atZone(zone).toLocalDate().toString());
      }
      assertThat(days(times, new ReadOptions().zone(zone))).isEqualTo(expected);
    }
  }

  @Test
  void aLateDateSettlesTheOrderOfTheWholeFile(@TempDir Path folder) throws IOException {
    String text = "id,t\n" + "1,01/02/2024\n".repeat(100_000) + "2,02/13/2024\n";
    Path file = Files.writeString(folder.resolve("late.csv"), text);
    assertThat(
            Reading.groups(
                Reading.of(file, new ReadOptions().time("t").threads(3)), List.of("id"), "day"))
        .containsOnlyKeys(List.of("2024-01-02"), List.of("2024-02-13"));
  }

  @Test
  void anOrderThatTheFileDoesNotSettleIsNeverGuessed() {
    assertThatThrownBy(() -> days(List.of("01/01/2024", "01/02/2024"), Reading.lenient()))
        .hasMessageContaining("line 3: '01/02/2024' can be read day first or month first")
        .hasMessageContaining("--time-format");
    assertThatThrownBy(() -> days(List.of("13/01/2024", "01/13/2024"), Reading.lenient()))
        .hasMessageContaining("line 3: '01/13/2024' has its day and month the other way round");
    assertThatThrownBy(() -> days(List.of("01.02.2024", "01.13.2024"), Reading.lenient()))
        .hasMessageContaining("line 3: '01.13.2024' has its day and month the other way round");
  }

  @Test
  void aDateWithItsHourIsNotTakenForSecondsUnlessOtherTimesAre() {
    assertThatThrownBy(() -> days(List.of("2024013110", "2024020100"), Reading.lenient()))
        .hasMessageContaining("line 2: '2024013110' can be a date with its hour")
        .hasMessageContaining("--time-format yyyyMMddHH");
    assertThat(days(List.of("2024013110", "2024013199"), new ReadOptions()))
        .containsExactly("2034-02-20", "2034-02-20");
  }

  @Test
  void aLongJsonArrayInAPipeSettlesItsOrderToo() {
    String text = "[{\"t\":\"13/01/2024\"}" + ",\n{\"t\":\"01/02/2024\"}".repeat(30_000) + "]";
    assertThat(Reading.groups(Reading.of(text, new ReadOptions().time("t")), List.of("t"), "day"))
        .containsOnlyKeys(List.of("2024-01-13"), List.of("2024-02-01"));
  }

  /** Each record is of 29 February 2024, in a form that its producer can be set to write. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          Caddy, milliseconds ! {"ts":1709250000123.456}                          ! ts
          Caddy, wall         ! {"ts":"2024/02/29 23:40:00.123"}                  ! ts
          zap                 ! {"ts":1.7092500001234567e+09}                     ! ts
          Logpush, array      ! [{"Edge":"2024-02-29T23:40:00Z"}]                 ! Edge
          Logpush, object     ! {"events":[{"info":{"Edge":1709250000}}]}         ! info.Edge
          Mixpanel, millis    ! {"event":"a","properties":{"time":1709250000123}} ! properties.time
          GA4, parameters     ! {"p":[{"t":1}],"t":1709250000123456}              ! t
          BigQuery            ! {"t":"2024-02-29 23:40:00.123456 UTC"}            ! t
          CloudWatch Logs     ! {"owner":"1","logEvents":[{"t":1709250000123}]}   ! t
          MongoDB, canonical  ! {"t":{"$date":{"$numberLong":"1709250000123"}}}   ! t
          MongoDB, legacy     ! {"t":{"$date":"2024-03-01T00:40:00.000+0100"}}    ! t
          Go, monotonic       ! {"t":"2024-03-01 00:40:00.5 +0100 CET m=+0.01"}   ! t
          JavaScript          ! {"t":"Fri Mar 01 2024 05:10:00 GMT+0530 (India)"} ! t
          PostgreSQL          ! {"t":"2024-03-01 05:10:00.5+05:30"}               ! t
          log4j               ! {"t":"29 Feb 2024 23:40:00,123"}                  ! t
          """)
  void readsTheOtherFormsOfEachProducer(String producer, String record, String time) {
    assertThat(Reading.rows(Reading.of(record, new ReadOptions().time(time)), "day"))
        .as(producer)
        .containsExactly(List.of("2024-02-29"));
  }
}
