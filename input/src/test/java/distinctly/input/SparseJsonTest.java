package distinctly.input;

import static org.assertj.core.api.Assertions.assertThat;

import distinctly.core.Sketch;
import distinctly.grammar.Condition;
import distinctly.input.bytes.Limits;
import distinctly.input.group.ColumnCount;
import distinctly.input.group.ColumnCounter;
import distinctly.input.options.ReadOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A batch handles only the keys that it has, and must keep nothing of other records' values. */
class SparseJsonTest {
  private final StringBuilder text = new StringBuilder();
  private final List<Map<String, String>> records = new ArrayList<>();

  /** Writes records whose keys come and go, with malformed ones among them. */
  SparseJsonTest() {
    Random random = new Random(1);
    for (int n = 0; text.length() < 3 * Limits.BLOCK_BYTES; n++) {
      Map<String, String> record = new LinkedHashMap<>();
      for (int i = random.nextInt(5); i > 0; i--) {
        record.put("k" + (n / 100 + random.nextInt(6)) % 20, "v" + random.nextInt(9));
      }
      StringJoiner members = new StringJoiner(",", "{", "}\n");
      record.forEach((key, value) -> members.add(member(key, value)));
      if (random.nextInt(20) == 0) {
        record.forEach((key, value) -> members.add(member(key, value)));
      }
      if (random.nextInt(9) == 0) {
        record.put("tags", "[\"a\",\"b\"]");
        members.add("\"tags\":" + record.get("tags"));
      }
      records.add(record);
      text.append(members);
      if (random.nextInt(10) == 0) {
        String key = "k" + random.nextInt(20);
        text.append('{').append(member(key, "lost"));
        text.append(random.nextBoolean() ? ",\n" : "," + member(key, "other") + "}\n");
      }
    }
  }

  private static String member(String key, String value) {
    return '"' + key + "\":\"" + value + '"';
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void everyColumnHasItsOwnValues(int threads) {
    assertCounts(Reading.lenient().threads(threads), records);
  }

  @Test
  void aConditionSeesItsKeyComeAndGo() {
    records.removeIf(record -> "v1".equals(record.get("k3")));
    assertCounts(Reading.lenient().where(Condition.parse("k3!=v1")), records);
  }

  @Test
  void aFunctionSeesItsKeyComeAndGo() {
    for (Map<String, String> record : records) {
      if (record.containsKey("k3")) {
        record.put("digit", record.get("k3").substring(1));
      }
    }
    assertCounts(Reading.lenient().let("digit=extract(k3, '([0-9])')"), records);
  }

  @Test
  void theElementsOfAListRepeatOnlyTheirOwnRecord() {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Map<String, String> record : records) {
      if (record.containsKey("tags")) {
        record.put("tag", "a");
        rows.add(Map.copyOf(record));
        record.put("tag", "b");
      }
      rows.add(record);
    }
    assertCounts(Reading.lenient().let("tag=each(tags)"), rows);
  }

  @Test
  void columnsComeInTheOrderOfTheFileOnAnyThreads() {
    StringBuilder lines = new StringBuilder();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      names.add("k" + (40 - i));
      lines.append(("{" + member(names.get(i), "v".repeat(1000)) + "}\n").repeat(100));
    }
    var counter = new ColumnCounter(Sketch::create);
    Reading.of(lines.toString(), new ReadOptions().threads(4)).columns(counter);
    assertThat(counter.counts()).map(ColumnCount::name).isEqualTo(names);
  }

  private void assertCounts(ReadOptions options, List<Map<String, String>> rows) {
    Map<String, List<String>> values = new TreeMap<>();
    for (Map<String, String> row : rows) {
      row.forEach((key, value) -> values.computeIfAbsent(key, k -> new ArrayList<>()).add(value));
    }
    List<String> expected = new ArrayList<>();
    values.forEach(
        (key, all) -> expected.add(line(key, new HashSet<>(all).size(), rows.size() - all.size())));

    var counter = new ColumnCounter(Sketch::create);
    Reading.of(text.toString(), options).columns(counter);
    List<String> found = new ArrayList<>();
    for (ColumnCount count : counter.counts()) {
      found.add(line(count.name(), Math.round(count.distinct().value()), count.missing()));
    }
    assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
  }

  private static String line(String column, long distinct, long missing) {
    return column + ": " + distinct + " distinct, " + missing + " missing";
  }
}
