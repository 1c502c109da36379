package distinctly.input.refine;

import distinctly.grammar.ColumnNames;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import distinctly.input.time.TimeParser;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.Locale;

/**
 * The columns of one thread that are derived from a time. A row has the text {@code
 * 2024-01-31T10...2024-W05}, of which each column is a part.
 */
final class DayColumns {
  private static final int WORDS = 3;
  private static final int WIDTH = WORDS * Long.BYTES;
  private static final int WEEK_START = 2 * Long.BYTES;
  private static final int HOURS_PER_DAY = 24;
  private static final int HOUR_DIGITS = "2024-01-31T".length();

  /** Eleven years of consecutive days fit without evicting each other. */
  private static final int CACHED = 4096;

  private final TimeParser parser;
  private final byte[] text = new byte[RowBatch.MAX_ROWS * WIDTH + Words.SLACK];
  private final int[] cachedDays = new int[CACHED];
  private final long[] cachedText = new long[WORDS * CACHED];

  /** The columns that have been asked for, and the length of each one's values. */
  private Column[] columns = {};

  private int[] lengths = {};
  private boolean hours;
  private boolean weeks;

  /** The period that was last written to every row. */
  private int filled = TimeParser.INVALID;

  DayColumns(TimeParser parser) {
    this.parser = parser;
    Arrays.fill(cachedDays, TimeParser.MISSING);
  }

  /** Returns a column that {@link #derive} will fill. */
  Column column(String asTyped) {
    String name = ColumnNames.fold(asTyped);
    for (Column column : columns) {
      if (column.name.equals(name)) {
        return column;
      }
    }
    String example =
        switch (name) {
          case "hour" -> "2024-01-31T10";
          case "day" -> "2024-01-31";
          case "week" -> "2024-W05";
          case "month" -> "2024-01";
          default -> "2024";
        };
    hours |= name.equals("hour");
    weeks |= name.equals("week");
    Column column = new Column(name, RowBatch.MAX_ROWS);
    column.bytes = text;
    int start = name.equals("week") ? WEEK_START : 0;
    Arrays.setAll(column.starts, row -> row * WIDTH + start);
    Arrays.setAll(column.ends, row -> row * WIDTH + start);
    columns = Arrays.copyOf(columns, columns.length + 1);
    lengths = Arrays.copyOf(lengths, columns.length);
    columns[columns.length - 1] = column;
    lengths[columns.length - 1] = example.length();
    return column;
  }

  /** Fills the columns, and drops the rows whose time cannot be read as malformed. */
  void derive(RowBatch batch, Column time) {
    int period = batch.chosen == 0 ? TimeParser.INVALID : onlyPeriod(batch, time);
    if (period != TimeParser.INVALID) {
      fill(period);
    } else if (batch.chosen > 0) {
      deriveEach(batch, time);
    }
  }

  /**
   * Returns a time's hour since 1970, or the first of its day if no column has hours. That is
   * invalid if the time is, or is missing, or if later times may have earlier clocks.
   */
  int period(Column time, int row) {
    int day = time.day(row, parser);
    boolean sure = day != TimeParser.INVALID && day != TimeParser.MISSING && !parser.isRepeated();
    int hour = parser.takeHour();
    return sure ? day * HOURS_PER_DAY + (hours ? hour : 0) : TimeParser.INVALID;
  }

  /** Returns the period that all rows are known to share, as those of a sorted file mostly do. */
  private int onlyPeriod(RowBatch batch, Column time) {
    if (time.uniform) {
      return period(time, batch.rows[0]);
    }
    Column span = time.timeSpan();
    int first = span == null ? TimeParser.INVALID : period(span, 0);
    return span != null && first == period(span, 1) ? first : TimeParser.INVALID;
  }

  private void fill(int period) {
    boolean ready = period == filled;
    for (Column column : columns) {
      ready &= column.uniform;
      column.uniform = true;
    }
    for (int row = 0; row < RowBatch.MAX_ROWS && !ready; row++) {
      write(row, Math.floorDiv(period, HOURS_PER_DAY), Math.floorMod(period, HOURS_PER_DAY));
    }
    filled = period;
  }

  private void deriveEach(RowBatch batch, Column time) {
    for (Column column : columns) {
      column.uniform = false;
    }
    int kept = 0;
    for (int i = 0; i < batch.chosen; i++) {
      int row = batch.rows[i];
      int epochDay = time.day(row, parser);
      if (epochDay == TimeParser.INVALID && time.simplifyNumber(row)) {
        epochDay = time.day(row, parser);
      }
      int hour = hours ? parser.takeHour() : 0;
      if (epochDay == TimeParser.INVALID) {
        reject(batch, time, row);
      } else {
        write(row, epochDay, hour);
        batch.rows[kept++] = row;
      }
    }
    batch.chosen = kept;
  }

  private void reject(RowBatch batch, Column time, int row) {
    time.loadText();
    String value = Values.quote(time.bytes, time.starts[row], time.ends[row]);
    TimeParser.Problem problem = parser.problem();
    if (problem.fatal) {
      throw batch.part.fail(batch.lines[row], value + problem.message);
    }
    batch.part.reject(batch.lines[row], value + problem.message);
  }

  private void write(int row, int epochDay, int hour) {
    boolean missing = epochDay == TimeParser.MISSING;
    for (int i = 0; i < columns.length; i++) {
      columns[i].ends[row] = columns[i].starts[row] + (missing ? 0 : lengths[i]);
    }
    if (missing) {
      return;
    }
    int slot = epochDay & (CACHED - 1);
    if (cachedDays[slot] != epochDay) {
      cache(slot, epochDay);
    }
    int start = row * WIDTH;
    Words.set(text, start, cachedText[WORDS * slot]);
    Words.set(text, start + Long.BYTES, cachedText[WORDS * slot + 1]);
    Words.set(text, start + WEEK_START, cachedText[WORDS * slot + 2]);
    if (hours) {
      text[start + HOUR_DIGITS] = (byte) ('0' + hour / 10);
      text[start + HOUR_DIGITS + 1] = (byte) ('0' + hour % 10);
    }
  }

  private void cache(int slot, int epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    String written = date + "T00...";
    if (weeks) {
      written +=
          String.format(
              Locale.ROOT,
              "%04d-W%02d",
              date.get(IsoFields.WEEK_BASED_YEAR),
              date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    }
    byte[] bytes = Arrays.copyOf(written.getBytes(StandardCharsets.ISO_8859_1), WIDTH);
    cachedDays[slot] = epochDay;
    for (int word = 0; word < WORDS; word++) {
      cachedText[WORDS * slot + word] = Words.get(bytes, word * Long.BYTES);
    }
  }
}
