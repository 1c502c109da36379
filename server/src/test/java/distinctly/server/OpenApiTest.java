package distinctly.server;

import static distinctly.server.Description.ROOT;
import static distinctly.server.Description.names;
import static distinctly.server.Description.resolve;
import static distinctly.server.Description.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import distinctly.grammar.Condition;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The description has all that the server does, and nothing else. The fixture also holds the
 * replies of every other test to it.
 */
class OpenApiTest extends ServerFixture {
  private static final JsonNode PATHS = ROOT.get("paths");

  /** Returns the flags of each question, by its path. */
  private static Map<String, CommandSpec> flags() {
    Map<String, CommandSpec> flags = new TreeMap<>();
    for (Field field : Questions.class.getDeclaredFields()) {
      if (field.getGenericType() instanceof ParameterizedType type
          && type.getRawType() == Parameters.class) {
        flags.put(
            "/v1/" + field.getName(),
            new CommandLine(type.getActualTypeArguments()[0]).getCommandSpec());
      }
    }
    flags.put("/", flags.get("/v1/report"));
    assertThat(flags).hasSize(5);
    return flags;
  }

  private static String request(String path) {
    return names(PATHS.get(path)).get(0).toUpperCase(Locale.ROOT) + " " + path;
  }

  @Test
  void itIsServedAndHasTheServersPathsAndMethods() throws Exception {
    start();
    assertThat(get("/openapi.json").json()).isEqualTo(ROOT);
    String known = get("/nowhere").is(404).json().get("error").asText().split("; try ")[1];
    assertThat(known.split(", ")).containsExactlyInAnyOrderElementsOf(names(PATHS));
    for (String path : names(PATHS)) {
      String allowed = exchange(head("DELETE " + path, BEARER), "").is(405).headers().get("allow");
      assertThat(allowed.replace("GET, HEAD", "GET").toLowerCase(Locale.ROOT).split(", "))
          .containsExactlyElementsOf(names(PATHS.get(path)));
      boolean open = PATHS.get(path).elements().next().has("security");
      assertThat(exchange(head(request(path)), "").status()).isEqualTo(open ? 200 : 401);
    }
  }

  @Test
  void itsParametersAreTheFlagsWithTheirTypes() {
    flags()
        .forEach(
            (path, command) -> {
              Map<String, String> described = new TreeMap<>();
              for (JsonNode listed : PATHS.get(path).get("get").get("parameters")) {
                JsonNode schema = resolve(listed).get("schema");
                described.put(
                    resolve(listed).get("name").asText(),
                    schema.get("type").asText() + texts(schema.path("enum")));
              }
              Map<String, String> real = new TreeMap<>(Map.of("output", "string[json]"));
              command.optionsMap().forEach((name, flag) -> real.put(name.substring(2), type(flag)));
              if (!path.equals("/")) {
                real.remove("title");
              }
              assertThat(described).as(path).isEqualTo(real);
            });
  }

  private static String type(OptionSpec flag) {
    if (flag.type().isEnum()) {
      return "string"
          + Stream.of(flag.type().getEnumConstants())
              .map(value -> value.toString().toLowerCase(Locale.ROOT))
              .toList();
    }
    return (flag.isMultiValue() ? "array" : flag.type().getSimpleName().toLowerCase(Locale.ROOT))
        + "[]";
  }

  @Test
  void noParameterCanNameAFile() {
    for (CommandSpec command : flags().values()) {
      assertThat(command.positionalParameters()).isEmpty();
      for (OptionSpec flag : command.options()) {
        assertThat(flag.auxiliaryTypes())
            .as(flag.longestName())
            .allMatch(
                type ->
                    type.isEnum()
                        || List.of(String.class, Integer.class, boolean.class).contains(type));
        assertThat(flag.longestName() + flag.paramLabel() + String.join(" ", flag.description()))
            .doesNotContainPattern("(?i)file|path|folder|director|html");
      }
    }
  }

  @Test
  void everyStatusAndFieldThatItListsOccurs() throws Exception {
    Description.MATCHED.clear();
    newKeys = 3;
    keys = List.of(List.of("place"));
    data.reading(options -> options.let("place=lower(page)"));
    start();
    for (String path : names(PATHS)) {
      exchange(head(request(path)), "");
      exchange(head(request(path), "Accept: text/html"), "");
      exchange(head(request(path), "Origin: null"), "");
      exchange(head(request(path) + "?nothing", BEARER), "");
      get(path + (path.contains("overlap") ? "?set=a:" : ""));
      get(path + "?where=place~.{999}.{999}");
    }
    postHistory(60, 30);
    post("?everybody=false", FIRST).is(429);
    exchange(events("Content-Length: 99999999"), "");
    exchange(events("Content-Encoding: br"), "");
    engine.remember(store(), options -> options.where(Condition.parse("page!=/a")), List.of());
    for (String question :
        List.of(
            "/",
            "/v1/status",
            "/v1/report?by=place&compare&new&stickiness&max-age=1d",
            "/v1/report?every=week&compare",
            "/v1/retention?every=week&cohort=first-seen",
            "/v1/overlap?where-a=place=/0&where-b=place=/nowhere",
            "/v1/overlap?set=all:&set=some:place=/1&funnel")) {
      get(question).is(200);
    }
    handOver().close();
    connections = 40;
    start();
    for (int i = 0; i < connections; i++) {
      connect();
    }
    for (String path : names(PATHS)) {
      Description.check(request(path), connect().reply().is(503));
    }

    List<String> unseen = new ArrayList<>();
    for (String path : names(PATHS)) {
      addUnseen(PATHS.get(path).elements().next().get("responses"), path, unseen);
    }
    JsonNode schemas = ROOT.at("/components/schemas");
    names(schemas).forEach(name -> addUnseen(schemas.get(name).get("properties"), name, unseen));
    assertThat(unseen).isEmpty();
  }

  private static void addUnseen(JsonNode members, String owner, List<String> unseen) {
    for (String name : names(members)) {
      if (!name.equals("default") && !Description.MATCHED.contains(members.get(name))) {
        unseen.add(owner + " " + name);
      }
    }
  }
}
