package distinctly.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import distinctly.store.Key;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that stores export and import, as docs/store.md specifies them. */
final class RowFormat {
  static final List<String> COLUMNS = List.of("day", "key", "sketch", "id_columns", "zone");

  static final JsonFactory JSON = new JsonFactory();

  private RowFormat() {}

  static String toJson(Key key) throws IOException {
    var text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.writeStartObject();
      for (String column : key.columns()) {
        out.writeStringField(column, key.value(column));
      }
      out.writeEndObject();
    }
    return text.toString();
  }

  static Key parseKey(byte[] json) {
    List<String> columns = new ArrayList<>();
    List<@Nullable String> values = new ArrayList<>();
    try (JsonParser in = JSON.createParser(json)) {
      boolean valid = in.nextToken() == JsonToken.START_OBJECT;
      while (valid && in.nextToken() == JsonToken.FIELD_NAME) {
        columns.add(in.currentName());
        valid = in.nextToken().isScalarValue();
        values.add(in.getValueAsString());
      }
      if (!valid || in.nextToken() != null) {
        throw notAKey(null);
      }
      return new Key(columns, values);
    } catch (JsonProcessingException e) {
      throw notAKey(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static IllegalArgumentException notAKey(@Nullable Throwable cause) {
    return new IllegalArgumentException(
        "the key must be a JSON object such as {\"page\":\"/\"}, or {} for everybody", cause);
  }
}
