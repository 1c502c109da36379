package distinctly.input.log;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.LogRole;
import distinctly.input.bytes.Words;
import distinctly.input.layout.LineLayout;
import distinctly.input.layout.LineScanner;
import distinctly.input.record.Column;
import distinctly.input.text.Parser;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fills columns from the fields of lines. A subclass knows which layout a line has. */
abstract class LogParser extends Parser {
  /** In these columns a dash is a value, as for no referrer, or is seen to with the address. */
  private static final Set<String> KEEP_DASH =
      Set.of("status", "bytes", "referrer", "agent", "ip", "peer");

  private final LogColumns columns;
  private final @Nullable Column[] byField;
  private final @Nullable UsualColumns usual;

  /** Copies the fields of the lines that have one layout into the columns. */
  final class LineReader {
    private final LineScanner scanner;
    private final Column[] targets;
    private final int[] places;

    LineReader(LineLayout layout) {
      Map<Column, Integer> fields = new LinkedHashMap<>();
      if (usual != null) {
        for (Map.Entry<LogRole, Integer> role : layout.roles().entrySet()) {
          Column source = usual.sources.get(role.getKey());
          if (source != null) {
            fields.put(source, role.getValue());
          }
        }
      }
      for (int i = usual == null ? 0 : UsualColumns.NAMES.size(); i < byField.length; i++) {
        Column column = byField[i];
        int place =
            column == null || usual == null ? i : ColumnNames.indexOf(layout.names(), column.name);
        if (column != null && place >= 0) {
          fields.put(column, place);
        }
      }
      targets = fields.keySet().toArray(new Column[0]);
      places = new int[targets.length];
      var wanted = new BitSet();
      int next = 0;
      for (int place : fields.values()) {
        places[next++] = 2 * place;
        wanted.set(place);
      }
      scanner = new LineScanner(layout, wanted);
    }

    /** Reads a line into the current row, and returns its end or {@link LineScanner#MISFIT}. */
    int read(byte[] bytes, int start) {
      int end = scanner.scan(bytes, start);
      int[] bounds = scanner.bounds;
      for (int i = 0; i < targets.length && end != LineScanner.MISFIT; i++) {
        targets[i].set(row, bounds[places[i]], bounds[places[i] + 1]);
      }
      return end;
    }
  }

  /** Creates a parser; {@code encoded} says that the values are those of a W3C log. */
  LogParser(LogColumns columns, boolean encoded) {
    super(columns.fields().length);
    this.columns = columns;
    byField = select(columns.header(), columns.fields());
    usual = columns.usual() ? new UsualColumns(byField, this::fill, encoded) : null;
  }

  /** Reads a line that is not blank, and returns where the next one starts. */
  abstract int line(byte[] bytes, int start);

  /** Every value is missing until a layout that has the field fills it in. */
  @Override
  protected final int readRows(byte[] bytes, int at, int end) {
    for (int i = 0; i < filled.size(); i++) {
      filled.get(i).clearAll();
    }
    return super.readRows(bytes, at, end);
  }

  @Override
  protected final int record(byte[] bytes, int start) {
    if (bytes[start] <= ' ') {
      // A log that was truncated under its writer starts with zeros.
      while (bytes[start] == 0) {
        start++;
      }
      start = skipMark(bytes, start);
      int text = skipBlanks(bytes, start);
      if (Words.isLineEnd(bytes[text])) {
        return afterLine(bytes, text);
      }
    }
    return line(bytes, start);
  }

  @Override
  protected final void finishBatch() {
    byte[] bytes = block.bytes;
    for (int i = 0; i < filled.size(); i++) {
      Column column = filled.get(i);
      if (!columns.usual() || !KEEP_DASH.contains(column.name)) {
        for (int each = 0; each < row; each++) {
          if (column.ends[each] - column.starts[each] == 1 && bytes[column.starts[each]] == '-') {
            column.clear(each);
          }
        }
      }
    }
    if (usual != null) {
      usual.derive(block, row);
    }
  }
}
