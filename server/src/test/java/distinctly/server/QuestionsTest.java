package distinctly.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.store.Query;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Questions get the commands' answers, and none takes more than its share of memory or time. */
class QuestionsTest extends ServerFixture {
  private static String upTo(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(String::valueOf).collect(joining(","));
  }

  private static String where(String condition) {
    return "/v1/report?where=" + escape(condition);
  }

  @Test
  void anAnswerIsTheEnginesOwnWhateverWasAskedBefore() throws Exception {
    start();
    postHistory(10, 30);
    var expected = new StringWriter();
    engine.ask(store(), Query.by("page")).report().writeJson(expected);
    // Each thread keeps a parser, and so both must be used.
    for (int round = 0; round < 4; round++) {
      get("/v1/report?by=page&top=1&window=2&where=page=/1&daily&compare&sort=change").is(200);
      get("/v1/report?window=3&top=many").refuses(400, "many");
      assertThat(get("/v1/report?by=page&daily=false&output=json").body())
          .isEqualTo(expected.toString());
    }
  }

  @Test
  void noValueIsTakenForAFileAFlagOrAVariable() throws Exception {
    startWithData();
    Path file = Files.writeString(folder.resolve("flags"), "page");
    for (String name : List.of("html", "output", "secret-file", "where-a", "", "-by")) {
      get("/v1/report?" + name + "=" + escape(file.toString())).refuses(400, "no parameter");
    }
    for (String value : List.of("@" + file, "--daily", "${sys:java.home}")) {
      get("/v1/report?by=" + escape(value)).refuses(400, value);
    }
    assertThat(file).hasContent("page");
  }

  @Test
  void tooCostlyAQuestionIsRefusedBeforeItsWork() throws Exception {
    start();
    postHistory(100, 6);
    get("/v1/report?window=" + upTo(32)).is(200);
    get("/v1/report?window=33&window=" + upTo(32)).refuses(413, "32 windows");
    get("/v1/report?daily&from=1927-01-01").refuses(413, "more rows");
    get("/v1/report?every=day&from=1800-01-01").refuses(400, "a hundred years");
    get("/v1/retention?as-of=2125-01-01&after=" + upTo(3000)).refuses(413, "more rows");

    get(where("page~^/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")).is(200);
    get(where("page=at ~[a.jar]" + "x{999}".repeat(500))).is(200);
    for (String regex :
        List.of(
            ".{1000}".repeat(1000),
            "\\pL".repeat(1000),
            "(a{999}\\Q)\\E){999}",
            "a{999}(?i){999}",
            "a{999}\\Q\\E{999}")) {
      get(where("page~" + regex)).refuses(413, "regular expressions");
      get("/v1/overlap?set=" + escape("a=:page!~" + regex)).refuses(413, "regular expressions");
    }
    get("/v1/report?" + "where=page~.{900}&".repeat(99)).refuses(413, "regular expressions");
  }

  @Test
  void deepNestingIsAnsweredOrRefusedAndIsNoFaultOfTheServer() throws Exception {
    startWithData();
    for (String question :
        List.of(
            "/v1/report?by=" + "os(".repeat(4000) + "a" + ")".repeat(4000),
            "/v1/report?where=" + "os(".repeat(4000) + "a" + ")".repeat(4000) + "=1",
            "/v1/report?where=" + "os(".repeat(5000),
            "/v1/overlap?set=a:&count=" + "(".repeat(7000) + "a" + ")".repeat(7000),
            where("page~" + "(".repeat(999) + ")".repeat(999)),
            where("page~(.??){900}"),
            where("page~(|){1000}"))) {
      assertThat(get(question).status()).as("%.40s", question).isIn(200, 400);
    }
  }

  @Test
  void aQuestionStopsAtItsDeadlineOrWhenItsClientIsGone() throws Exception {
    memory = 1L << 33; // Nothing is refused beforehand, and nothing runs long enough to use it.
    start();
    postHistory(300, 200);
    post(IntStream.range(0, 1000)
            .mapToObj(page -> users(0, 1, Map.of("page", page + "x".repeat(3000))))
            .collect(joining()))
        .is(200);
    String retention = "/v1/retention?cohort=first-seen&as-of=2050-01-01&after=" + upTo(3000);
    for (String question : List.of(retention, where("page~(.?){900}y"))) {
      Client client = connect().send(head("GET " + question, BEARER));
      await(QuestionsTest::isAnyoneCounting);
      outwait(USUAL.answer(), client::hasReply);
      client.reply().refuses(503, "no answer within");
      await(() -> !isAnyoneCounting());
    }
    Client gone = connect().send(head("GET " + retention, BEARER));
    await(QuestionsTest::isAnyoneCounting);
    gone.reset();
    await(() -> !isAnyoneCounting());
    assertThat(everybody()).isPositive();
  }

  private static boolean isAnyoneCounting() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(place -> place.getClassName().matches(".*\\.(Cohorts|ReportBuilder|WindowPlan)"));
  }
}
