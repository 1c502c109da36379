package distinctly.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import distinctly.server.Client.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The OpenAPI description, read strictly: a reply may have no field that it does not list. */
final class Description {
  static final JsonNode ROOT = read();

  /** The responses and the fields' schemas that replies have matched. */
  static final Set<JsonNode> MATCHED = Collections.newSetFromMap(new IdentityHashMap<>());

  private Description() {}

  private static JsonNode read() {
    try {
      return Client.JSON.readTree(Server.class.getResource("openapi.json").openStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? ROOT.requiredAt(node.get("$ref").asText().substring(1)) : node;
  }

  static List<String> names(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).toList();
  }

  /** Returns the texts in an array, or the one that stands in its place. */
  static List<String> texts(JsonNode node) {
    List<String> texts = new ArrayList<>();
    (node.isTextual() ? List.of(node) : node).forEach(text -> texts.add(text.asText()));
    return texts;
  }

  /** Holds a reply to what is said of its request, and returns it. */
  static Response check(String head, Response reply) throws IOException {
    String[] words = head.split("[ ?]", 3);
    JsonNode responses =
        ROOT.get("paths").path(words[1]).path(words[0].toLowerCase(Locale.ROOT)).path("responses");
    String status = String.valueOf(reply.status());
    String what = words[0] + " " + words[1] + " " + status;
    if (responses.isMissingNode()) {
      assertThat(reply.status()).as("%s is not described", what).isBetween(400, 599);
      return reply;
    }
    JsonNode listed = responses.has(status) ? responses.get(status) : responses.get("default");
    JsonNode response = resolve(listed);
    if (!responses.has(status)) {
      assertThat(response.get("description").asText()).as(what).contains(status);
    }
    MATCHED.add(listed);
    for (String header : names(response.path("headers"))) {
      assertThat(reply.headers()).as(what).containsKey(header.toLowerCase(Locale.ROOT));
    }
    String type = reply.headers().get("content-type").split(";")[0];
    assertThat(names(response.get("content"))).as(what).contains(type);
    if (type.equals("application/json")) {
      check(reply.json(), response.get("content").get(type).get("schema"), what);
    }
    return reply;
  }

  private static void check(JsonNode value, JsonNode given, String place) {
    JsonNode schema = resolve(given);
    MATCHED.add(given);
    String type = value.getNodeType().name().toLowerCase(Locale.ROOT);
    assertThat(texts(schema.get("type")))
        .as(place)
        .containsAnyOf(type, value.isIntegralNumber() ? "integer" : type);
    if (schema.has("enum")) {
      assertThat(texts(schema.get("enum"))).as(place).contains(value.asText());
    } else if (value.isTextual() && schema.path("format").asText().equals("date")) {
      assertThat(LocalDate.parse(value.asText())).hasToString(value.asText());
    } else if (value.isArray()) {
      value.forEach(item -> check(item, schema.get("items"), place + "[]"));
    } else if (schema.has("properties")) {
      assertThat(names(value))
          .as(place)
          .containsAll(texts(schema.get("required")))
          .isSubsetOf(names(schema.get("properties")));
      for (String name : names(value)) {
        check(value.get(name), schema.get("properties").get(name), place + "." + name);
      }
    } else if (schema.has("additionalProperties")) {
      value.forEach(member -> check(member, schema.get("additionalProperties"), place + ".*"));
    }
  }
}
