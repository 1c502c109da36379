package distinctly.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
  private static List<String> days(List<String> times, ReadOptions options) {
    String text = "t\tx\n" + String.join("\t1\n", times) + "\t1\n";
    return Reading.rows(Reading.of(text, options.time("t")), "day").stream()
        .map(row -> row.get(0))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-02-29                           |                  | 2024-02-29
          2024-02-29T23:59                     |                  | 2024-02-29
          2024-02-29 23:59:60                  |                  | 2024-02-29
          2024-02-28 24:00:00                  |                  | 2024-02-29
          2024-02-29t14:59:59,999z             |                  | 2024-02-29
          2024-02-29T15:00:00.123456789Z       |                  | 2024-03-01
          2024-02-29 15:00:00 UTC              |                  | 2024-03-01
          2024-02-29 16:00+01                  |                  | 2024-03-01
          2024-02-29T20:29:00+05:30            |                  | 2024-02-29
          2024-02-29T16:00+01:00[Europe/Paris] |                  | 2024-03-01
          20240229                             |                  | 2024-02-29
          20240229T150000Z                     |                  | 2024-03-01
          20240229235959                       |                  | 2024-02-29
          2024/2/9 1:05                        |                  | 2024-02-09
          01.02.2024                           |                  | 2024-02-01
          29 Feb 2024                          |                  | 2024-02-29
          29-FEB-2024 10:00                    |                  | 2024-02-29
          February 29, 2024 11:59 PM           |                  | 2024-02-29
          Feb 29, 2024 3:00 pm GMT             |                  | 2024-03-01
          Thu, 29 Feb 2024 15:00:00 GMT        |                  | 2024-03-01
          29/Feb/2024:09:00:00 -0600           |                  | 2024-03-01
          29/02/2024                           |                  | 2024-02-29
          2/29/2024 12:30 AM                   |                  | 2024-02-29
          02/02/2024                           |                  | 2024-02-02
          1709218799                           |                  | 2024-02-29
          1709218800.5                         |                  | 2024-03-01
          1709218800000                        |                  | 2024-03-01
          1709218799999999                     |                  | 2024-02-29
          1709218800000000000                  |                  | 2024-03-01
          0                                    |                  | 1970-01-01
          01/02/2024                           | day-first        | 2024-02-01
          01/02/2024                           | month-first      | 2024-01-02
          45351.99                             | spreadsheet      | 2024-02-29
          7.5                                  | epoch-seconds    | 1970-01-01
          -86400000                            | epoch-millis     | 1969-12-31
          29/02/24 23:00                       | dd/MM/yy HH:mm   | 2024-02-29
          2024022923                           | yyyyMMddHH       | 2024-02-29
          2024.060 15h +00                     | yyyy.DDD HH'h' x | 2024-03-01
          """)
  void readsEachFormInTokyo(String time, String format, String day) {
    ReadOptions options = new ReadOptions().zone(ZoneId.of("Asia/Tokyo")).timeFormat(format);
    // The second one takes the quick way, where there is one.
    assertThat(days(List.of(time, time), options)).containsExactly(day, day);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2023-02-29",
        "2024-13-01",
        "2024-01-311",
        "2024-01-31 25:00:00",
        "2024-01-31 10:60:00",
        "2024-01-31T10:00:0x",
        "2024-01-31 10;00;00",
        "2024-01-31 10:00:00 IST",
        "2024-01-31 10:00:00+25:00",
        "2024-01-31T",
        "2024-01",
        "2024",
        "31/01/24",
        "45322",
        "45322.5",
        "20241340",
        "-5",
        "n/a",
        "99999999999999999999",
        "20240131101530123",
        "13:00 PM",
        "Jan 2024"
      })
  void rejectsWhatIsNoTime(String time) {
    assertThat(days(List.of("2024-01-31", time), Reading.lenient())).containsExactly("2024-01-31");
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
}
