package distinctly.input.group;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.core.Sketch;
import distinctly.input.Input;
import distinctly.input.Reading;
import distinctly.input.options.ReadOptions;
import distinctly.input.result.Summary;
import distinctly.input.result.TooManyGroupsException;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrouperTest {
  private final Map<List<String>, Sketch> expected = new HashMap<>();
  private final Map<List<String>, Integer> records = new HashMap<>();

  /** Returns groups of every size, from one id to a dense sketch, with keys of every length. */
  private String events() {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("id,a,b\n");
    for (int i = 0; i < 200_000; i++) {
      int group = (int) Math.exp(10 * random.nextDouble());
      String a = "k".repeat(group % 23);
      String b = "v" + group / 23;
      String id = "u" + random.nextInt(50_000);
      text.append(String.join(",", id, a, b)).append('\n');
      List<String> key = Arrays.asList(a.isEmpty() ? null : a, b);
      expected.computeIfAbsent(key, absent -> Sketch.create()).add(id);
      records.merge(key, 1, Integer::sum);
    }
    return text.toString();
  }

  /** Each of very many threads has so small a part of the heap that its tables overflow. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 1024})
  void anyNumberOfThreadsGivesTheSameSketches(int threads) {
    Input input = Reading.of(events(), new ReadOptions().threads(threads));
    assertThat(Reading.groups(input, List.of("id"), "a", "b")).isEqualTo(expected);
  }

  @Test
  void piecesThatOverflowAddUpToTheWhole() {
    Map<List<String>, Sketch> merged = new HashMap<>();
    Grouper.Sink sink =
        (grouping, group) -> merged.merge(group.values(), group.sketch(), Sketch::merge);
    Grouper grouper =
        new Grouper(
                List.of("id"),
                List.of(List.of("a", "b"), List.of()),
                Sketch::create,
                Reading.MEMORY)
            .overflowTo(sink);
    Reading.of(events(), new ReadOptions().threads(1024)).group(grouper);
    assertThat(merged).isNotEmpty();
    grouper.drain(sink);

    assertThat(merged.remove(List.of())).isEqualTo(Sketch.union(expected.values()));
    assertThat(merged).isEqualTo(expected);
  }

  @Test
  void countsComeLargestFirstAndThenByValue() {
    Grouper grouper =
        new Grouper(List.of("id"), List.of(List.of("b", "a")), Sketch::create, Reading.MEMORY);
    Reading.of(events(), new ReadOptions().threads(3)).group(grouper);
    List<String> order = new ArrayList<>();
    for (GroupCount count : grouper.counts(Integer.MAX_VALUE)) {
      String a = count.value(1);
      double value = count.estimate().value();
      List<String> key = Arrays.asList(a, count.value(0));
      assertThat(count.estimate())
          .isEqualTo(expected.remove(key).estimate().atMost(records.get(key)));
      order.add(
          (9_999_999 - Math.round(value)) + " " + count.value(0) + " " + (a == null ? "~" : a));
    }
    assertThat(expected).isEmpty();
    assertThat(order).isSorted();
  }

  /** The keys come again so seldom that threads share their groups, whatever the memory. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void hundredsOfThousandsOfGroupsEachKeepTheirIds(int threads) {
    Random random = new Random(2);
    StringBuilder text = new StringBuilder("id,key\n");
    for (int i = 0; i < 400_000; i++) {
      int group = i % 50 == 0 ? 7 : random.nextInt(600_000);
      String key = "k".repeat(group % 50_000 == 1 ? 200_000 : group % 30) + group;
      String id = random.nextInt(10) == 0 ? "" : "u" + random.nextInt(50_000);
      text.append(id).append(',').append(key).append('\n');
      Sketch ids = expected.computeIfAbsent(List.of(key), absent -> Sketch.create());
      if (!id.isEmpty()) {
        ids.add(id);
      }
    }
    Input input = Reading.of(text.toString(), new ReadOptions().threads(threads));
    assertThat(Reading.groups(input, List.of("id"), "key").equals(expected)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 700, 5000})
  void theLargestAreThoseThatComeFirstAmongAll(int top) {
    String text = events();
    List<String> all = counts(text, Integer.MAX_VALUE, 1);
    assertThat(counts(text, top, 3)).isEqualTo(all.subList(0, top));
    assertThat(counts(text, top, 1024)).isEqualTo(all.subList(0, top));
  }

  @Test
  void valuesThatTieComeInTheOrderOfTheirBytes() {
    Random random = new Random(4);
    var values = new TreeSet<String>();
    while (values.size() < 3000) {
      StringBuilder value = new StringBuilder("p".repeat(1 + 20 * random.nextInt(2)));
      random.ints(random.nextInt(9), 0, 3).forEach(i -> value.append("\1z\u00e9".charAt(i)));
      values.add(value.toString());
    }
    List<String> shuffled = new ArrayList<>(values);
    shuffled.add("");
    Collections.shuffle(shuffled, random);
    String text = "id,a,b\n1,k," + String.join("\n1,k,", shuffled) + "\n";
    var grouper =
        new Grouper(List.of("id"), List.of(List.of("a", "b")), Sketch::create, Reading.MEMORY);
    Reading.of(text, new ReadOptions().format("csv")).group(grouper);
    List<String> expectedOrder = new ArrayList<>(values);
    expectedOrder.add(null);
    assertThat(grouper.counts(9999)).map(count -> count.value(1)).isEqualTo(expectedOrder);
  }

  @Test
  void aNumberInTwoSpellingsIsAmongTheLargestByItsWholeCount() {
    StringBuilder text = new StringBuilder("id,a,b\n");
    for (int i = 0; i < 6000; i++) {
      text.append(i).append(",k,v").append(i / 3).append('\n');
    }
    text.append("a,k,7\nb,k,7\nc,k,7.0\nd,k,7.0\n");
    assertThat(counts(text.toString(), 1, 1)).containsExactly("k 7.0 4");
  }

  private static List<String> counts(String text, int top, int threads) {
    var grouper =
        new Grouper(List.of("id"), List.of(List.of("a", "b")), Sketch::create, Reading.MEMORY);
    Reading.of(text, new ReadOptions().threads(threads)).group(grouper);
    return grouper.counts(top).stream()
        .map(c -> c.value(0) + " " + c.value(1) + " " + Math.round(c.estimate().value()))
        .toList();
  }

  /** Runs of one day, shuffled days and missing times each take a way of their own. */
  @ParameterizedTest
  @ValueSource(strings = {"day", "day,page", "month,day", "hour"})
  void periodsGetTheirOwnIdsInAnyOrder(String columns) {
    Random random = new Random(3);
    StringBuilder text = new StringBuilder("id,time,page\n");
    for (int i = 0; i < 60_000; i++) {
      int hours = i / 10_000 % 2 == 0 ? i / 2500 * 24 : random.nextInt(40_000 * 24);
      String time = LocalDateTime.of(1950, 1, 1, 0, 0).plusHours(hours).toString();
      boolean missing = i > 50_000 && i % 7 == 0;
      String page = "/" + "p".repeat(random.nextInt(i < 30_000 ? 5 : 20));
      text.append(i + "," + (missing ? "" : time) + "," + page + "\n");
      List<String> key = new ArrayList<>();
      for (String column : columns.split(",")) {
        int length = Map.of("month", 7, "day", 10).getOrDefault(column, 13);
        key.add(column.equals("page") ? page : missing ? null : time.substring(0, length));
      }
      expected.computeIfAbsent(key, absent -> Sketch.create()).add(i);
    }
    Input input = Reading.of(text.toString(), new ReadOptions().time("time").threads(2));
    assertThat(Reading.groups(input, List.of("id"), columns.split(",")).equals(expected)).isTrue();
  }

  @Test
  void groupsBeyondTheBudgetAreRefusedWithoutAnError() {
    var grouper =
        new Grouper(List.of("id"), List.of(List.of("id")), () -> Sketch.create(), 1 << 20);
    Input input = Reading.of(events(), new ReadOptions());
    assertThatThrownBy(() -> input.group(grouper))
        .isInstanceOf(TooManyGroupsException.class)
        .hasMessage("the groups do not fit in 1 MB of memory");
  }

  @Test
  void anIdOfSeveralColumnsIsUnambiguousAndMissingOnlyIfAllAre() {
    Input input =
        Reading.of("a,b,c\nab,c,1\na,bc,1\nabc,,1\n,abc,1\n,,1\nab,c,1\n", new ReadOptions());
    assertThat(Reading.sketch(input, "a", "b").estimate().lower()).isEqualTo(4);
    assertThat(input.summary().missing()).isOne();
  }

  @Test
  @Timeout(60)
  void aLiveStreamPassesOnRecordsWithoutWaitingForMore() throws IOException, InterruptedException {
    Grouper grouper =
        new Grouper(List.of("id"), List.of(List.of()), Sketch::create, Reading.MEMORY);
    Sketch seen = Sketch.create();
    CompletableFuture<Summary> read;
    try (PipedOutputStream out = new PipedOutputStream()) {
      Input input =
          Reading.of(new PipedInputStream(out), new ReadOptions().live(Duration.ofSeconds(1)));
      read = CompletableFuture.supplyAsync(() -> input.group(grouper));
      int sent = 0;
      for (String text : List.of("id,kind\nann,x\nb", "ob,x\n", "cy,x\n")) {
        out.write(text.getBytes(UTF_8));
        out.flush();
        for (sent++; seen.estimate().lower() < sent; Thread.sleep(5)) {
          grouper.drain((grouping, group) -> seen.merge(group.sketch()));
        }
      }
    }
    assertThat(read.join().records()).isEqualTo(3);
    assertThat(seen.add("bob")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"1.2.3.#\",2024-01-31T10:00:00+01:00,/p#",
        "{\"ip\":\"\\u00e9#\",\"time\":1706695200000,\"path\":#.0}",
        "1.2.3.# - - [31/Jan/2024:10:00:00 +0000] \"GET /# HTTP/1.1\" 200 5"
      })
  void recordsCostNoAllocation(String line) {
    StringBuilder some = new StringBuilder();
    for (int i = 0; i < 100; i++) {
      some.append(line.replace("#", "" + i)).append('\n');
    }
    String header = line.startsWith("\"") ? "ip,time,path\n" : "";
    allocated(header + some.toString().repeat(200));
    long few = allocated(header + some.toString().repeat(200));
    long many = allocated(header + some.toString().repeat(2200));
    assertThat(many - few).as("bytes for 200,000 more records").isLessThan(200_000);
  }

  private static long allocated(String text) {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Input input = Reading.of(text, new ReadOptions().threads(1).time("time"));
    long before = threads.getCurrentThreadAllocatedBytes();
    assertThat(Reading.groups(input, List.of("ip"), "day", "path")).hasSize(100);
    return threads.getCurrentThreadAllocatedBytes() - before;
  }
}
