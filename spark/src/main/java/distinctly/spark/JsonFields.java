package distinctly.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Takes named values out of JSON records by the command line's rules. Spark's reader would give a
 * field one type in all records, and rewrite its values to suit.
 *
 * <p>Text is held here as one char per byte, so that bytes which are not UTF-8 pass unchanged.
 */
final class JsonFields {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          // Jackson's limit guards arithmetic, but digits are only copied here.
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNumberLength(Integer.MAX_VALUE).build())
          .build();

  private static final String BYTE_ORDER_MARK = bytesOf("\ufeff");
  private static final Pattern ESCAPE = Pattern.compile("(?:\\\\u....)++|\\\\.");

  private final List<String> names;
  private final Map<String, Integer> places = new HashMap<>();

  /** The dotted paths of the objects that a name reaches into. */
  private final Set<String> parents = new HashSet<>();

  JsonFields(List<String> names) {
    this.names = names;
    for (int i = 0; i < names.size(); i++) {
      String name = bytesOf(names.get(i));
      places.put(name, i);
      for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
        parents.add(name.substring(0, dot));
      }
    }
  }

  /**
   * Returns the records in a line, or in a whole file of objects or arrays of them. A record has a
   * value for each name: null if the key is absent, and empty for JSON's null.
   */
  List<@Nullable UTF8String[]> read(byte[] bytes, boolean wholeFile) throws IOException {
    String marked = new String(bytes, ISO_8859_1);
    String text = marked.substring(marked.startsWith(BYTE_ORDER_MARK) ? 3 : 0);
    List<@Nullable UTF8String[]> records = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(text.toCharArray())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_OBJECT) {
          @Nullable UTF8String[] values = new UTF8String[names.size()];
          readObject(parser, text, "", values);
          records.add(values);
        } else if (!wholeFile || token.isScalarValue()) {
          throw new JsonParseException(parser, "not a JSON object");
        }
        if (!wholeFile) {
          String rest = text.substring(end(parser)).trim();
          if (!rest.isEmpty() && !rest.equals(",")) {
            throw new JsonParseException(parser, "more follows the record");
          }
          break;
        }
      }
    }
    return records;
  }

  private void readObject(
      JsonParser parser, String text, String prefix, @Nullable UTF8String[] values)
      throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String path = prefix.isEmpty() ? key(parser, text) : prefix + key(parser, text);
      JsonToken token = parser.nextToken();
      Integer place = places.get(path);
      int start = place == null ? 0 : (int) parser.currentTokenLocation().getCharOffset();
      if (token == JsonToken.START_OBJECT && parents.contains(path)) {
        readObject(parser, text, path + ".", values);
      } else {
        parser.skipChildren();
      }
      if (place != null) {
        parser.finishToken();
        String written = text.substring(start, end(parser));
        var value = UTF8String.fromBytes(valueOf(token, written).getBytes(ISO_8859_1));
        if (values[place] != null && !value.equals(values[place])) {
          throw new JsonParseException(
              parser, "two different values match '" + names.get(place) + "'");
        }
        values[place] = value;
      }
    }
  }

  /** Jackson turns an escape into a character, which could not be told from a byte. */
  private static String key(JsonParser parser, String text) throws IOException {
    String key = parser.currentName();
    int ascii = 0;
    while (ascii < key.length() && key.charAt(ascii) < 0x80) {
      ascii++;
    }
    if (ascii == key.length()) {
      return key;
    }
    int start = (int) parser.currentTokenLocation().getCharOffset() + 1;
    int end = start;
    while (text.charAt(end) != '"') {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    return unescape(text.substring(start, end));
  }

  private static int end(JsonParser parser) {
    return (int) parser.currentLocation().getCharOffset();
  }

  private static String valueOf(JsonToken token, String written) {
    return switch (token) {
      case VALUE_NULL -> "";
      case VALUE_STRING -> unescape(written.substring(1, written.length() - 1));
      case VALUE_NUMBER_FLOAT -> Numbers.inJson(written);
      case START_OBJECT, START_ARRAY -> withoutSpaces(written);
      default -> written;
    };
  }

  private static String unescape(String string) {
    return string.indexOf('\\') < 0
        ? string
        : ESCAPE.matcher(string).replaceAll(e -> Matcher.quoteReplacement(meaning(e.group())));
  }

  /** Returns the bytes of one short escape, or of a run of those with four digits. */
  private static String meaning(String escape) {
    if (escape.length() == 2) {
      return escape.equals("\\/") ? "/" : escape.translateEscapes();
    }
    var units = new StringBuilder();
    for (int at = 0; at < escape.length(); at += 6) {
      units.append((char) HexFormat.fromHexDigits(escape, at + 2, at + 6));
    }
    var bytes = new StringBuilder();
    units.codePoints().forEach(point -> bytes.append(bytesOf(point)));
    return bytes.toString();
  }

  /** Encodes a lone surrogate like any other code point; Java would make each a question mark. */
  private static String bytesOf(int point) {
    if (Character.getType(point) != Character.SURROGATE) {
      return bytesOf(Character.toString(point));
    }
    return new String(new int[] {0xED, 0x80 | ((point >> 6) & 0x3F), 0x80 | (point & 0x3F)}, 0, 3);
  }

  private static String bytesOf(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private static String withoutSpaces(String json) {
    var kept = new StringBuilder();
    boolean inString = false;
    boolean escaped = false;
    for (int at = 0; at < json.length(); at++) {
      char next = json.charAt(at);
      if (inString || next > ' ') {
        kept.append(next);
      }
      inString ^= next == '"' && !escaped;
      escaped = next == '\\' && !escaped;
    }
    return kept.toString();
  }
}
