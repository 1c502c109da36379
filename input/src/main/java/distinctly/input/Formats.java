package distinctly.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.Condition;
import distinctly.input.bytes.Values;
import distinctly.input.csv.CsvFormat;
import distinctly.input.format.FileFormat;
import distinctly.input.format.OpenFile;
import distinctly.input.json.JsonFormat;
import distinctly.input.layout.Sample;
import distinctly.input.log.LogFormat;
import distinctly.input.log.SpacedFormat;
import distinctly.input.message.LogfmtFormat;
import distinctly.input.message.PatternFormat;
import distinctly.input.options.ReadOptions;
import distinctly.input.parquet.ParquetFormat;
import distinctly.input.record.WantedColumns;
import distinctly.input.text.LineFormat;
import distinctly.input.xlsx.XlsxFormat;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/** The formats that are read, and which of them a file has. */
final class Formats {
  private static final int HEADER_LINES = 50;
  private static final int HEADER_BYTES = 1 << 13;

  /** A line of logfmt has a pair and a space before anything that may separate a header's cells. */
  private static final String PAIR = "(?s)[^,;|\t=]*=[^,;|\t]* .*";

  private static final FileFormat LINES = new LineFormat();
  private static final FileFormat CSV = new CsvFormat();
  private static final FileFormat LOG = new LogFormat();
  private static final FileFormat LOGFMT = new LogfmtFormat();
  static final FileFormat JSON = new JsonFormat();

  /** Every format, in the order in which they are tried on a file's first bytes. */
  static final List<FileFormat> ALL =
      List.of(
          LINES, CSV, LOG, JSON, LOGFMT, new SpacedFormat(), new ParquetFormat(), new XlsxFormat());

  private Formats() {}

  static List<String> names() {
    return ALL.stream().map(FileFormat::name).toList();
  }

  static FileFormat named(String name) {
    for (FileFormat format : ALL) {
      if (format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    throw new IllegalArgumentException(
        "unknown --format '" + name + "'; use one of " + String.join(", ", names()));
  }

  /** Returns the format in which to read some columns of a file. */
  static FileFormat choose(OpenFile file, WantedColumns wanted) throws IOException {
    ReadOptions options = file.options();
    String given = options.format();
    if (given != null) {
      return named(given);
    }
    String name = file.source().name().toLowerCase(Locale.ROOT);
    byte[] head = file.text().head;
    for (FileFormat format : ALL) {
      if (!format.isText() && (format.recognises(head) || hasExtension(name, format))) {
        return format;
      }
    }
    BinaryFiles.refuse(file.source(), file.text());
    String pattern = options.pattern();
    if (pattern != null || options.logFormat() != null) {
      return pattern == null ? LOG : new PatternFormat(pattern);
    }
    WantedColumns named = named(wanted, options);
    boolean told =
        options.delimiter() != null
            || options.quoting() != null
            || options.headerRow() != null
            || !options.header();
    FileFormat format = told ? CSV : ofText(name, head, named);
    if (wanted.needsFields()
        || options.humans()
        || !options.where().isEmpty()
        || options.time() != null) {
      return format.equals(LINES) ? lastResort(file, named) : format;
    }
    boolean table = isTable(format, head);
    if (table && options.header() && options.headerRow() == null) {
      if (!file.diagnostics().headers.contains(file.text().firstLine())) {
        file.diagnostics()
            .totals
            .note(
                "counted whole lines, the first one too; if that is a header, name a column with --id");
      }
    } else if (!format.equals(LINES)) {
      file.diagnostics()
          .totals
          .note("counted whole lines; to count the values of a column, use --id");
    }
    return LINES;
  }

  /** Returns every column that the command mentions, also inside a function. */
  private static WantedColumns named(WantedColumns wanted, ReadOptions options) {
    List<String> names = new ArrayList<>(wanted.names());
    for (Condition condition : options.where()) {
      names.add(condition.column());
    }
    for (String name : List.copyOf(names)) {
      names.add(options.definitions().resolve(name).column());
    }
    return new WantedColumns(names, wanted.all());
  }

  /** Text of no known format is a table, unless it is plainly a log. */
  private static FileFormat lastResort(OpenFile file, WantedColumns wanted) {
    byte[] head = file.text().head;
    boolean separated = CsvFormat.hasSeparator(head);
    boolean numbered = wanted.all() && separated;
    for (String name : wanted.names()) {
      numbered |= ColumnNames.number(name) > 0;
    }
    if (numbered || hasHeader(head, HEADER_LINES, wanted)) {
      return CSV;
    } else if (file.live() != null && LogFormat.isStarting(head)) {
      return LOG;
    } else if (LogFormat.resembles(head, separated)) {
      throw LogFormat.unknown(file.source().name());
    }
    return CSV;
  }

  /** Returns whether one of the first lines has a cell with the name of a wanted column. */
  private static boolean hasHeader(byte[] head, int lines, WantedColumns wanted) {
    String start = Values.decode(head, 0, Math.min(head.length, HEADER_BYTES));
    var rows = new StringTokenizer(start, "\r\n");
    for (int row = 0; row < lines && rows.hasMoreTokens(); row++) {
      var cells = new StringTokenizer(rows.nextToken().replace("\"", ""), CsvFormat.SEPARATORS);
      while (cells.hasMoreTokens()) {
        String cell = cells.nextToken();
        if (!cell.isBlank() && ColumnNames.indexOf(wanted.names(), cell) >= 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether a file is named as a table, or its first lines all have one separator. */
  static boolean isTable(String name, byte[] head) {
    return isTable(
        ofText(name.toLowerCase(Locale.ROOT), head, new WantedColumns(List.of(), false)), head);
  }

  private static boolean isTable(FileFormat format, byte[] head) {
    return format.equals(CSV) || (format.equals(LINES) && CsvFormat.hasSeparator(head));
  }

  /** Returns the text format that a file's name or else its content shows, or lines. */
  private static FileFormat ofText(String path, byte[] head, WantedColumns wanted) {
    String name =
        path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
    // The last ending that is known counts: a.csv.gz and a.csv.1 are tables, but a.csv.json is not.
    for (; name.contains("."); name = name.substring(0, name.lastIndexOf('.'))) {
      for (FileFormat format : ALL) {
        if (format.isText() && hasExtension(name, format)) {
          return format;
        }
      }
    }
    boolean json = head.length > 0 && (head[0] == '{' || head[0] == '[') && JSON.recognises(head);
    if (!json && hasHeader(head, 1, wanted) && !startsWithRecord(head)) {
      return CSV; // Whatever its cells hold, such as a log's lines.
    }
    for (FileFormat format : ALL) {
      if (format.isText() && format.recognises(head, wanted)) {
        return format;
      }
    }
    return LINES;
  }

  /**
   * A word between commas, as in {@code /users?fields=id,ip,name}, would pass for a header's cell.
   */
  private static boolean startsWithRecord(byte[] head) {
    String line =
        Sample.lines(head, 0, Math.min(head.length, HEADER_BYTES)).stream().findFirst().orElse("");
    byte[] alone = (line + '\n').getBytes(ISO_8859_1);
    return (Sample.isRequest(line) && LOG.recognises(alone))
        || (line.contains("=") && line.matches(PAIR) && LOGFMT.recognises(alone));
  }

  private static boolean hasExtension(String name, FileFormat format) {
    int dot = name.lastIndexOf('.');
    return dot >= 0 && format.extensions().contains(name.substring(dot + 1));
  }
}
