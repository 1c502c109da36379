package distinctly.input.json;

import static distinctly.input.json.JsonValues.INVALID;

import distinctly.grammar.Numbers;
import distinctly.input.bytes.Limits;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import distinctly.input.record.FilePart;
import distinctly.input.record.Header;
import distinctly.input.record.WantedColumns;
import distinctly.input.text.Block;
import distinctly.input.text.Parser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines. It checks the syntax of a whole record but decodes only selected values. */
final class JsonParser extends Parser {
  /** Makes batches short when every column is read, since their number is not known. */
  private static final int ASSUMED_WIDTH = 1024;

  private static final int MEMBERS = 256;

  private final boolean all;
  private final Set<String> seen;
  private final Map<String, JsonPath> paths = new HashMap<>();
  private final JsonPath root;
  private final JsonMember[] members = new JsonMember[MEMBERS];

  /** The places that have had a value in this batch. Only their columns need any work. */
  private final List<JsonPath> touched = new ArrayList<>();

  private int memberCount;
  private long records;
  private long recordsBeforeBatch;
  private long recordsBeforeBlock;
  private @Nullable String conflict;

  /**
   * Creates a parser that adds to {@code seen} each selected name that some record has. The names
   * have {@code prefix} before the records' keys.
   */
  JsonParser(WantedColumns wanted, String prefix, Set<String> seen) {
    super(wanted.all() ? ASSUMED_WIDTH : wanted.names().size());
    this.all = wanted.all();
    this.seen = seen;
    this.root = new JsonPath(prefix);
    Arrays.setAll(members, i -> new JsonMember());
    for (String name : wanted.names()) {
      if (name.equals(WantedColumns.RECORD)) {
        selectWholeRecord();
      } else {
        link(root, name);
        batch.columns.add(column(path(name)));
      }
    }
  }

  /** Returns the names of the values in some whole lines. */
  static Header keysOf(byte[] lines) {
    JsonParser parser = new JsonParser(WantedColumns.ALL, "", new HashSet<>());
    try {
      parser.parse(Block.of(lines), batch -> {});
    } catch (FilePart.Abandoned tooMany) {
      // The keys found so far will do for a message.
    }
    return new Header(parser.batch.columns.stream().map(column -> column.name).toList());
  }

  /** Links every way of splitting the rest of a dotted name into keys. */
  private void link(JsonPath from, String name) {
    for (int end = from.prefix.length(); end <= name.length(); end++) {
      if (end == name.length() || name.charAt(end) == '.') {
        JsonPath to = path(name.substring(0, end));
        if (from == root && end < name.length()) {
          link(to, name);
        }
        from.link(name.substring(from.prefix.length(), end), to);
      }
    }
  }

  private JsonPath path(String name) {
    if (paths.size() > Limits.COLUMNS) {
      throw batch.part.fail(line, Limits.TOO_WIDE + "; are values used as keys?");
    }
    return paths.computeIfAbsent(name, key -> new JsonPath(key + "."));
  }

  private Column column(JsonPath path) {
    if (path.column == null) {
      path.column = newColumn(path.prefix.substring(0, path.prefix.length() - 1));
    }
    return path.column;
  }

  @Override
  protected Column newColumn(String name) {
    return new NumberColumn(name) {
      @Override
      public String matchedName() {
        return name;
      }

      @Override
      public boolean simplifyNumber(int row) {
        return starts[row] > 0 && bytes[starts[row] - 1] != '"' && super.simplifyNumber(row);
      }
    };
  }

  @Override
  protected void startBlock() {
    recordsBeforeBlock = records;
  }

  @Override
  protected int readRows(byte[] bytes, int at, int end) {
    for (int i = 0; i < filled.size(); i++) {
      filled.get(i).clearAll();
    }
    filled.clear();
    touched.clear();
    recordsBeforeBatch = records;
    return super.readRows(bytes, at, end);
  }

  @Override
  protected void finishBatch() {
    if (all) {
      batch.present = new ArrayList<>();
      for (JsonPath path : touched) {
        if (path.listed) {
          batch.present.add(column(path));
        }
      }
    }
  }

  @Override
  protected int record(byte[] bytes, int lineStart) {
    int start = skipBlanks(bytes, skipMark(bytes, lineStart));
    if (bytes[start] != '{') {
      return Words.isLineEnd(bytes[start])
          ? afterLine(bytes, start)
          : reject(bytes, start, whyNoRecord(bytes, start));
    }
    records++;
    memberCount = 0;
    int end = object(bytes, start, root, 1);
    int next = end == INVALID ? start : skipBlanks(bytes, end);
    next = bytes[next] == ',' ? skipBlanks(bytes, next + 1) : next;
    String twice = conflict;
    conflict = null;
    if (!Words.isLineEnd(bytes[next])) {
      return end == INVALID || bytes[next] != '{' || twice != null
          ? discard(bytes, start, "not valid JSON")
          : acceptBefore(bytes, start, next);
    } else if (twice != null) {
      return discard(bytes, next, "two different values match '" + twice + "'");
    }
    return accept(bytes, start, next);
  }

  /** Rejects a record, and forgets the values that it has put into the row. */
  private int discard(byte[] bytes, int at, String reason) {
    for (Column column : filled) {
      column.set(row, 0, 0);
    }
    return reject(bytes, at, reason);
  }

  /** Keeps a record that another follows on its line. */
  private int acceptBefore(byte[] bytes, int start, int next) {
    accept(bytes, start, next);
    line--;
    return next;
  }

  private static String whyNoRecord(byte[] bytes, int start) {
    return bytes[start] == JsonRecords.NO_ARRAY && Words.isLineEnd(bytes[start + 1])
        ? "an object lacks the array that holds the other records"
        : "not a JSON object";
  }

  /** Reads the object at {@code at}, which is at {@code path} or at no place of interest. */
  private int object(byte[] bytes, int at, @Nullable JsonPath path, int depth) {
    do {
      JsonMember member = members[memberCount++ & (MEMBERS - 1)];
      if (!member.matches(bytes, at, path)) {
        int next = skipBlanks(bytes, at + 1);
        if (bytes[next] == '}') {
          return next + 1;
        } else if (!learn(member, bytes, at, next, path)) {
          return INVALID;
        }
      }
      JsonPath child = member.child;
      int start = at + member.length;
      boolean plain = false;
      if (bytes[start] == '"') {
        at = Words.quoteOrEscape(bytes, start + 1);
        plain = bytes[at] == '"';
        at = plain ? at + 1 : JsonValues.stringEnd(bytes, start);
      } else {
        start = skipBlanks(bytes, start);
        at = value(bytes, start, child, depth);
      }
      if (at == INVALID) {
        return INVALID;
      } else if (child != null) {
        store(child, bytes, start, at, plain);
      }
      at = skipBlanks(bytes, at);
    } while (bytes[at] == ',');
    return bytes[at] == '}' ? at + 1 : INVALID;
  }

  /** Reads a key and its colon into {@code member}, and returns whether they are valid. */
  private boolean learn(
      JsonMember member, byte[] bytes, int from, int key, @Nullable JsonPath path) {
    int keyEnd = bytes[key] == '"' ? JsonValues.stringEnd(bytes, key) : INVALID;
    int colon = keyEnd == INVALID ? key : skipBlanks(bytes, keyEnd);
    if (keyEnd == INVALID || bytes[colon] != ':') {
      return false;
    }
    JsonPath child = null;
    if (path != null) {
      child =
          Words.quoteOrEscape(bytes, key + 1) == keyEnd - 1
              ? follow(path, bytes, key + 1, keyEnd - 1)
              : followEscaped(path, key + 1, keyEnd - 1);
    }
    member.learn(bytes, from, skipBlanks(bytes, colon + 1), path, child);
    return true;
  }

  private int value(byte[] bytes, int at, @Nullable JsonPath path, int depth) {
    byte first = bytes[at];
    if (Numbers.isDigit(first) || (first == '-' && bytes[at + 1] != 'I')) {
      return JsonValues.numberEnd(bytes, at);
    } else if (first == '"') {
      return JsonValues.stringEnd(bytes, at);
    } else if (first != '{' && first != '[') {
      return JsonValues.wordEnd(bytes, at);
    } else if (depth == Limits.JSON_DEPTH) {
      throw batch.part.fail(line, Limits.TOO_DEEP);
    }
    return first == '['
        ? array(bytes, at, depth + 1)
        : object(bytes, at, path != null && leadsOn(path, bytes, at) ? path : null, depth + 1);
  }

  private boolean leadsOn(JsonPath path, byte[] bytes, int object) {
    return path.leadsOn() || (all && MongoValues.typeOf(bytes, object) == null);
  }

  private int array(byte[] bytes, int at, int depth) {
    at = skipBlanks(bytes, at + 1);
    while (bytes[at] != ']') {
      at = value(bytes, at, null, depth);
      if (at == INVALID) {
        return INVALID;
      }
      at = skipBlanks(bytes, at);
      if (bytes[at] != ',') {
        break;
      }
      at = skipBlanks(bytes, at + 1);
    }
    return bytes[at] == ']' ? at + 1 : INVALID;
  }

  private @Nullable JsonPath follow(JsonPath path, byte[] bytes, int start, int end) {
    JsonPath child = path.follow(bytes, start, end);
    if (child == null && all) {
      String key = Values.decode(bytes, start, end);
      child = path(path.prefix + key);
      path.link(key, child);
    }
    return child;
  }

  private @Nullable JsonPath followEscaped(JsonPath path, int start, int end) {
    int key = block.scratch;
    JsonValues.unescape(block, start, end);
    JsonPath child = follow(path, block.bytes, key, block.scratch);
    block.scratch = key;
    return child;
  }

  /** Takes a value; {@code plain} says that it is known to be a string without escapes. */
  private void store(JsonPath path, byte[] bytes, int start, int end, boolean plain) {
    if (all && !path.listed && (bytes[start] != '{' || MongoValues.typeOf(bytes, start) != null)) {
      path.listed = true;
      batch.columns.add(column(path));
    }
    Column column = path.column;
    if (column == null) {
      return;
    }
    if (path.lastRecord <= recordsBeforeBatch) {
      touch(path, column);
    }
    int oldStart = column.starts[row];
    int oldEnd = column.ends[row];
    if (plain) {
      column.set(row, start + 1, end - 1);
    } else {
      decode(column, bytes, start, end);
    }
    if (path.lastRecord == records
        && !Arrays.equals(
            block.bytes, oldStart, oldEnd, block.bytes, column.starts[row], column.ends[row])) {
      conflict = column.name;
    }
    path.lastRecord = records;
  }

  private void touch(JsonPath path, Column column) {
    if (path.lastRecord <= recordsBeforeBlock) {
      seen.add(column.name);
    }
    touched.add(path);
    filled.add(column);
  }

  private void decode(Column column, byte[] bytes, int start, int end) {
    int scratch = block.scratch;
    switch (bytes[start]) {
      case '"' -> {
        // The opening quote is copied too, because it tells a string from a number.
        JsonValues.unescape(block, start, end - 1);
        column.set(row, scratch + 1, block.scratch);
      }
      case '{', '[' -> {
        if (bytes[start] == '[' || !unwrap(column, bytes, start, end)) {
          JsonValues.compact(block, start, end);
          column.set(row, scratch, block.scratch);
        }
      }
      case 'n' -> column.set(row, 0, 0);
      case 't', 'f', 'N', 'I' -> column.set(row, start, end);
      default -> number(column, bytes, start, end);
    }
  }

  /** Takes the value in one of MongoDB's typed objects, and returns whether this is one. */
  private boolean unwrap(Column column, byte[] bytes, int start, int end) {
    MongoValues.Type type = MongoValues.typeOf(bytes, start);
    if (type == null) {
      return false;
    }
    int from = type.valueIn(bytes, start);
    int to = value(bytes, from, null, 0);
    if (skipBlanks(bytes, to) != end - 1) {
      return false;
    } else if (type.isNumber() && bytes[from] == '"') {
      // A copy has no quote before it, and so is a number.
      int copy = block.scratch + 1;
      JsonValues.unescape(block, from, to - 1);
      block.bytes[copy - 1] = ' ';
      number(column, block.bytes, copy, block.scratch);
    } else {
      decode(column, bytes, from, to);
    }
    int date = block.scratch;
    if (type == MongoValues.Type.DATE
        && MongoValues.spellDate(block, column.starts[row], column.ends[row])) {
      column.set(row, date, block.scratch);
    }
    return true;
  }

  private void number(Column column, byte[] bytes, int start, int end) {
    column.set(row, start, end);
    if (Values.hasExponent(bytes, start, end)) {
      // In JSON even 12e4 is a number. A rounded one keeps its exponent, so that IdRules can
      // refuse it.
      String written = Values.decode(bytes, start, end);
      if (!Numbers.isRounded(written) || !Values.mayBeSpelledOut(bytes, start, end)) {
        block.rewrite(column, row, Numbers.withoutExponent(written));
      }
    }
  }
}
