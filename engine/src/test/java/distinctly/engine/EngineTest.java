package distinctly.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.grammar.Condition;
import distinctly.input.options.ReadOptions;
import distinctly.input.result.TooManyGroupsException;
import distinctly.store.Query;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine promises to a long-running host. */
class EngineTest {
  private static final String EVENTS =
      "ts,user,page\n2025-01-01,ann,/a\n2025-01-02,ann,/b\n2025-01-02,bob,/b\n2025-01-02,,/b\n";

  private final Engine engine = at("2025-06-01T00:00:00Z");

  @TempDir Path folder;
  private Path store;

  @BeforeEach
  void name() {
    store = folder.resolve("a.db");
  }

  private static Engine at(String time) {
    return new Engine(Clock.fixed(Instant.parse(time), ZoneId.of("Pacific/Kiritimati")), 64 << 20);
  }

  private static Data events(String text) {
    return events(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  private static Data events(InputStream stream) {
    return Data.from("events.csv", stream).id("user").reading(options -> options.time("ts"));
  }

  private static String manyPages(int pages) {
    var text = new StringBuilder("ts,user,page\n");
    for (int page = 0; page < pages; page++) {
      text.append("2025-01-01,u").append(page % 7).append(",/page/").append(page).append('\n');
    }
    return text.toString();
  }

  private long everybody(Path file) {
    return Math.round(
        engine.ask(file, Query.everybody().windows(7)).report().rows().get(0).ids().value());
  }

  private String export(Path file) throws IOException {
    var rows = new StringWriter();
    engine.exportRows(file, Engine.RowForm.JSONL, rows);
    return rows.toString();
  }

  @ParameterizedTest
  @CsvSource({"2025-01-02T23:59:59Z, true", "2025-01-03T00:00:00Z, false"})
  void itsClockSaysWhetherADayIsStillRunning(String now, boolean running) throws IOException {
    Engine then = at(now);
    List<Condition> page = List.of(Condition.parse("page=/a"));

    assertThat(
            List.<Answer<?>>of(
                then.count(events(EVENTS), List.of("day"), 10),
                then.ingest(store, events(EVENTS)).key("page").run(),
                then.ask(store, Query.everybody()).report(),
                then.ask(store, Query.everybody()).retention(1),
                then.compare(Data.in(store)).where(page, List.of()).run()))
        .allSatisfy(answer -> assertThat(answer.details()).containsEntry("unfinished", running));
  }

  @Test
  void todayAndYesterdayAreThoseOfTheClockInTheZoneInForce() throws IOException {
    Engine early = at("2025-01-02T20:00:00Z");
    Consumer<ReadOptions> inTokyo = options -> options.zone(ZoneId.of("Asia/Tokyo"));
    List<Condition> yesterday = List.of(Condition.parse("day=yesterday"));
    Consumer<ReadOptions> chosen = options -> options.where(yesterday.get(0));
    early.ingest(store, events(EVENTS).reading(inTokyo)).run();

    assertThat(early.count(events(EVENTS).reading(chosen)).scope())
        .containsExactly("Counted distinct user, where day=2025-01-01.");
    assertThat(
            early
                .count(events(EVENTS).reading(chosen).reading(inTokyo))
                .rows()
                .get(0)
                .estimate()
                .lower())
        .isEqualTo(2);
    assertThat(early.ingest(store, events(EVENTS).reading(chosen)).run().rows().get(0).days())
        .hasToString("[2025-01-02]");
    assertThat(early.ask(store, Query.everybody().where(yesterday)).report().details())
        .containsEntry("where", List.of("day=2025-01-02"));
    assertThat(
            early.compare(Data.in(store)).where(yesterday, List.of()).asOf("today").run().details())
        .containsEntry("where_a", List.of("day=2025-01-02"))
        .containsEntry("as_of", "2025-01-03");
    assertThat(early.date(store, "yesterday")).hasToString("2025-01-02");
  }

  @Test
  void itsClockSaysWhichDaysAreInTheFuture() throws IOException {
    engine.ingest(store, events(EVENTS)).run();

    assertThat(at("2025-01-01T00:00:00Z").status(store).details())
        .containsEntry("as_of", "2025-01-01");
    assertThat(engine.status(store).details()).containsEntry("as_of", "2025-01-02");
  }

  @Test
  void aCountBeyondItsMemoryFailsWithAnExceptionAndAnIngestSpills() {
    var small = new Engine(engine.clock, 1 << 20);
    String text = manyPages(50_000);

    assertThatThrownBy(() -> small.count(events(text), List.of("page"), 1))
        .isInstanceOf(TooManyGroupsException.class);
    assertThat(engine.count(events(text), List.of("page"), 50_001).rows()).hasSize(50_000);

    small.ingest(store, events(text)).key("page").run();
    Query pages = Query.by("page").windows(1);
    assertThatThrownBy(() -> small.ask(store, pages).daily(true).report())
        .hasMessageContaining("1 MB of memory");
    assertThat(engine.ask(store, pages).daily(true).report().rows()).hasSize(50_000);
  }

  @Test
  void notesAreDataAndNothingIsPrinted() throws IOException {
    PrintStream out = System.out;
    PrintStream err = System.err;
    var printed = new ByteArrayOutputStream();
    try (var capture = new PrintStream(printed, true, UTF_8)) {
      System.setOut(capture);
      System.setErr(capture);
      assertThat(engine.count(events(EVENTS)).notes())
          .containsExactly("skipped 1 record without an id");
      assertThat(String.join("\n", engine.ingest(store, events(EVENTS)).key("page").run().notes()))
          .contains("made the secret", "skipped 1 record without an id");
      Question.Page page = engine.ask(store, Query.everybody().where("page", "/c")).page();
      assertThat(page.report().notes())
          .singleElement()
          .asString()
          .startsWith("no key has the value '/c'");
      assertThat(page.html()).contains("No key has the value '/c'");
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    assertThat(printed.toString(UTF_8)).isEmpty();
  }

  @Test
  void noClassReachesForTheProcessOrItsClock() throws Exception {
    Path classes =
        Path.of(Engine.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (Stream<Path> files = Files.walk(classes)) {
      List<Path> all = files.filter(file -> file.toString().endsWith(".class")).toList();
      assertThat(all).isNotEmpty();
      for (Path file : all) {
        assertThat(Files.readString(file, ISO_8859_1))
            .as(file.toString())
            .doesNotContain(
                "addShutdownHook",
                "maxMemory",
                "OutOfMemoryError",
                "PrintStream",
                "systemUTC",
                "currentTimeMillis");
      }
    }
  }

  @Test
  @Timeout(60)
  void aLiveIngestCommitsUntilItIsStoppedWhileAnotherEngineWritesAndReads() throws Exception {
    BlockingQueue<String> notes = new LinkedBlockingQueue<>();
    try (var pipe = new PipedOutputStream()) {
      Ingest live =
          at("2025-03-01T00:00:00Z")
              .ingest(store, events(new PipedInputStream(pipe)))
              .onNote(notes::add);
      var done =
          CompletableFuture.supplyAsync(
              () -> live.follow(Duration.ofMillis(20)), work -> new Thread(work).start());
      pipe.write(EVENTS.getBytes(UTF_8));
      pipe.flush();
      String note;
      do {
        note = notes.take();
      } while (!note.startsWith("committed up to record 4"));

      engine.ingest(store, events("ts,user\n2025-01-02,cy\n")).run();
      assertThat(everybody(store)).isEqualTo(3);
      assertThat(done).isNotDone();

      assertThat(live.stop()).isTrue();
      assertThat(done.get().rows().get(0).records()).isEqualTo(4);
      assertThat(done.get().notes()).isEmpty();
    }
  }

  private Ingest untimed(Path file, String text) {
    Data data = Data.from("events", new ByteArrayInputStream(text.getBytes(UTF_8))).id("user");
    return engine.ingest(file, data.reading(options -> options.zone(ZoneId.of("America/Lima"))));
  }

  @Test
  void onlyALiveIngestGivesEventsTheirArrivalTime() {
    assertThatThrownBy(() -> untimed(store, EVENTS).run()).hasMessageContaining("--time");

    var answer = untimed(store, EVENTS).key("hour").follow(Duration.ofHours(1));

    assertThat(answer.rows().get(0).days()).hasToString("[2025-05-31]");
    assertThat(answer.notes()).anyMatch(note -> note.contains("arrival time"));
    assertThat(engine.ask(store, Query.by("hour").windows(1)).report().rows())
        .singleElement()
        .satisfies(count -> assertThat(count.key()).hasToString("hour=2025-05-31T19"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "day,user,month\n2025-01-01,ann,first\n2025-02-02,bob,second\n",
        "{\"day\":\"2025-01-01\",\"user\":\"ann\",\"month\":\"first\"}\n",
        "10.0.0.1 - ann [01/Jan/2025:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5\n"
      })
  void aLiveIngestKeepsTheDaysThatEventsHave(String text) throws IOException {
    Path other = folder.resolve("b.db");
    untimed(other, text).key("month").run();

    var answer = untimed(store, text).key("month").follow(Duration.ofHours(1));

    assertThat(export(store)).contains("2025-01-01").isEqualTo(export(other));
    assertThat(answer.notes()).noneMatch(note -> note.contains("arrival"));
  }

  @Test
  void anIngestThatIsStoppedInTimeCommitsNothing() {
    Ingest stopped = engine.ingest(store, events(EVENTS));
    assertThat(stopped.stop()).isTrue();
    assertThatThrownBy(stopped::run).isInstanceOf(CancellationException.class);
    assertThat(store).doesNotExist();

    Ingest finished = engine.ingest(store, events(EVENTS));
    finished.run();
    assertThat(finished.stop()).isFalse();
  }

  @Test
  void aStoresOptionsDoNotStayInTheDataThatItWasGiven() throws IOException {
    Path file = Files.writeString(folder.resolve("events.csv"), EVENTS);
    Data data = Data.in(file).id("user");
    engine
        .ingest(store, events(EVENTS).reading(options -> options.where(Condition.parse("page=/a"))))
        .run();

    engine.ingest(store, data).run();

    assertThat(everybody(store)).isOne();
    assertThat(Math.round(engine.count(data).rows().get(0).estimate().value())).isEqualTo(2);
  }

  @Test
  void anExportDoesNotDependOnTheOrderInWhichTheStoreWasFilled() throws IOException {
    String first = "ts,user,page\n2025-01-01,ann,/z\n2025-01-02,ann,/y\n";
    String second = "ts,user,page\n2025-01-01,bob,/a\n2025-01-02,bob,\n";
    Path other = folder.resolve("b.db");
    Path imported = folder.resolve("c.db");
    for (String text : List.of(first, second)) {
      engine.ingest(store, events(text)).key("page").key("month").everybody(true).run();
    }
    for (String text : List.of(second, first)) {
      engine.ingest(other, events(text)).key("month").key("page").everybody(true).run();
    }
    List<String> rows = new ArrayList<>(export(store).lines().toList());
    Collections.reverse(rows);
    var reversed = new ByteArrayInputStream(String.join("\n", rows).getBytes(UTF_8));
    engine.importRows(imported, Data.from("rows", reversed)).run();

    assertThat(export(store))
        .contains("--everybody", "/z")
        .isEqualTo(export(other))
        .isEqualTo(export(imported));
  }
}
