package distinctly.input.options;

import distinctly.grammar.Condition;
import distinctly.grammar.Definitions;
import distinctly.input.time.TimeFormat;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read files. A method with an argument sets one option and returns this, and null restores
 * the option's default. A method without one returns the option.
 */
@SuppressWarnings("serial") // The lists are ArrayLists.
public final class ReadOptions implements Serializable {
  private static final long serialVersionUID = 1;
  private static final ZoneId UTC = ZoneId.of("UTC");

  private @Nullable String format;
  private @Nullable Character delimiter;
  private @Nullable Quoting quoting;
  private boolean header = true;
  private @Nullable Integer headerRow;
  private boolean folderColumns;
  private @Nullable String encoding;
  private @Nullable String logFormat;
  private @Nullable String pattern;
  private @Nullable String sheet;
  private final List<Condition> where = new ArrayList<>();
  private boolean humans;
  private Definitions definitions = Definitions.NONE;
  private final List<String> optionalKeys = new ArrayList<>();
  private final List<String> optionalColumns = new ArrayList<>();
  private final List<String> nulls = new ArrayList<>();

  private @Nullable String time;
  private @Nullable String timeFormat;
  private ZoneId zone = UTC;
  private ErrorLimit maxErrors = ErrorLimit.DEFAULT;
  private int threads = Runtime.getRuntime().availableProcessors();
  private @Nullable Duration live;
  private transient @Nullable InstantSource arrival;

  /** Starts from the defaults, which work out as much as they safely can from each file. */
  public ReadOptions() {}

  /** Returns the same options, which can then be changed apart from these. */
  public ReadOptions copy() {
    var copy =
        new ReadOptions().format(format).delimiter(delimiter).quoting(quoting).header(header);
    copy.encoding(encoding())
        .time(time)
        .timeFormat(timeFormat)
        .zone(zone)
        .headerRow(headerRow)
        .logFormat(logFormat)
        .pattern(pattern)
        .sheet(sheet)
        .folderColumns(folderColumns);
    copy.where.addAll(where);
    copy.humans(humans).definitions(definitions);
    copy.optionalKeys.addAll(optionalKeys);
    copy.optionalColumns.addAll(optionalColumns);
    copy.nulls.addAll(nulls);
    return copy.maxErrors(maxErrors).threads(threads).live(live).arrival(arrival);
  }

  /** Names the format, such as {@code csv}, instead of telling it from each file. */
  public ReadOptions format(@Nullable String format) {
    this.format = format;
    return this;
  }

  /** Sets a table's separator, instead of telling it from the first rows. */
  public ReadOptions delimiter(@Nullable Character delimiter) {
    if (delimiter != null && (delimiter > 127 || "\"\r\n".indexOf(delimiter) >= 0)) {
      throw new IllegalArgumentException(
          "--delimiter must be one ASCII character other than a quote or a line end");
    }
    this.delimiter = delimiter;
    return this;
  }

  /** Sets how a table's values are quoted, instead of telling it from the first rows. */
  public ReadOptions quoting(@Nullable Quoting quoting) {
    this.quoting = quoting;
    return this;
  }

  /** Says whether tables have a header. Without one, columns go by number. */
  public ReadOptions header(boolean header) {
    this.header = header;
    return this;
  }

  /** Says on which line, from 1, tables have their header, and that all rows below it are data. */
  public ReadOptions headerRow(@Nullable Integer line) {
    if (line != null && line < 1) {
      throw new IllegalArgumentException("--header-row takes a line's number, from 1 up");
    }
    this.headerRow = line;
    return this;
  }

  /** Sets the encoding of text that has no byte-order mark and is not UTF-8. */
  public ReadOptions encoding(@Nullable Charset encoding) {
    this.encoding = encoding == null ? null : encoding.name();
    return this;
  }

  /** Gives the nginx {@code log_format} or Apache {@code LogFormat} that wrote a log. */
  public ReadOptions logFormat(@Nullable String logFormat) {
    this.logFormat = logFormat;
    return this;
  }

  /** Gives a regular expression whose named groups are the columns of each line. */
  public ReadOptions pattern(@Nullable String pattern) {
    this.pattern = pattern;
    return this;
  }

  /** Names the sheet of a workbook to read, instead of the first. */
  public ReadOptions sheet(@Nullable String sheet) {
    this.sheet = sheet;
    return this;
  }

  /** Lets a folder such as {@code shop=007} give a column to text files, as it does to Parquet. */
  public ReadOptions folderColumns(boolean folderColumns) {
    this.folderColumns = folderColumns;
    return this;
  }

  /** Adds a condition that records must meet. */
  public ReadOptions where(Condition condition) {
    where.add(condition);
    return this;
  }

  /** Lets the conditions so far pass a record that has no value in their column. */
  public ReadOptions whereOrMissing() {
    where.replaceAll(Condition::orMissing);
    return this;
  }

  /** Puts dates in place of {@code today} and {@code yesterday} in the conditions on days. */
  public ReadOptions asOf(LocalDate today) {
    where.replaceAll(condition -> condition.asOf(today));
    return this;
  }

  /** Does the same for the date that a clock shows in the {@link #zone}. */
  public ReadOptions asOf(Clock clock) {
    return where.isEmpty() ? this : asOf(LocalDate.now(clock.withZone(zone)));
  }

  /** Leaves out the requests of bots and other programs, and those for static assets. */
  public ReadOptions humans(boolean humans) {
    this.humans = humans;
    return this;
  }

  /** Adds a name for a column or function, written as {@code page=route(path)}. */
  public ReadOptions let(String definition) {
    return definitions(definitions.with(definition));
  }

  /** Replaces all the names that {@link #let} has added. */
  public ReadOptions definitions(Definitions definitions) {
    this.definitions = definitions;
    return this;
  }

  /** Names a JSON key that is known not to be mistyped, so that every record may lack it. */
  public ReadOptions optionalKey(String key) {
    optionalKeys.add(key);
    return this;
  }

  /** Names a column that a file of any format may lack. Its values are then missing. */
  public ReadOptions optionalColumn(String column) {
    optionalColumns.add(column);
    return this;
  }

  /** Adds a text that stands for a missing value in an id's column, such as {@code NA}. */
  public ReadOptions nullText(String text) {
    nulls.add(text);
    return this;
  }

  /** Names the column from which {@code day} and the other periods are derived. */
  public ReadOptions time(@Nullable String column) {
    this.time = column;
    return this;
  }

  /** Says how times are written: a pattern such as {@code dd/MM/yy}, or a name in the manual. */
  public ReadOptions timeFormat(@Nullable String format) {
    TimeFormat.parse(format); // So that a mistake shows before anything is read.
    this.timeFormat = format;
    return this;
  }

  /** Sets the zone whose calendar days are counted, UTC by default. */
  public ReadOptions zone(@Nullable ZoneId zone) {
    this.zone = zone == null ? UTC : zone;
    return this;
  }

  /** Sets how many malformed records may be skipped. */
  public ReadOptions maxErrors(ErrorLimit maxErrors) {
    this.maxErrors = maxErrors;
    return this;
  }

  /** Sets the number of reading threads, one per core by default. */
  public ReadOptions threads(int threads) {
    if (threads < 1 || threads > 1024) {
      throw new IllegalArgumentException("--threads must be from 1 to 1024, not " + threads);
    }
    this.threads = threads;
    return this;
  }

  /**
   * Passes on a pipe's records as they arrive, instead of waiting for a full block. A quote that
   * holds back later rows for longer than the interval makes its record malformed.
   */
  public ReadOptions live(@Nullable Duration interval) {
    this.live = interval;
    return this;
  }

  /**
   * Gives a record without a time the one at which it is read. Unless a {@link #time} is named or
   * the format has one, a record's time is its column {@code day}, if it has that.
   */
  public ReadOptions arrival(@Nullable InstantSource clock) {
    this.arrival = clock;
    return this;
  }

  public @Nullable InstantSource arrival() {
    return arrival;
  }

  public @Nullable String format() {
    return format;
  }

  public @Nullable Character delimiter() {
    return delimiter;
  }

  public @Nullable Quoting quoting() {
    return quoting;
  }

  public @Nullable Integer headerRow() {
    return headerRow;
  }

  public boolean header() {
    return header;
  }

  public @Nullable Charset encoding() {
    return encoding == null ? null : Charset.forName(encoding);
  }

  public @Nullable String logFormat() {
    return logFormat;
  }

  public @Nullable String pattern() {
    return pattern;
  }

  public @Nullable String sheet() {
    return sheet;
  }

  public boolean folderColumns() {
    return folderColumns;
  }

  public List<Condition> where() {
    return List.copyOf(where);
  }

  public boolean humans() {
    return humans;
  }

  public Definitions definitions() {
    return definitions;
  }

  public List<String> optionalKeys() {
    return List.copyOf(optionalKeys);
  }

  public List<String> optionalColumns() {
    return List.copyOf(optionalColumns);
  }

  public List<String> nulls() {
    return List.copyOf(nulls);
  }

  public @Nullable String time() {
    return time;
  }

  public @Nullable String timeFormat() {
    return timeFormat;
  }

  public ZoneId zone() {
    return zone;
  }

  public ErrorLimit maxErrors() {
    return maxErrors;
  }

  public int threads() {
    return threads;
  }

  public @Nullable Duration live() {
    return live;
  }
}
