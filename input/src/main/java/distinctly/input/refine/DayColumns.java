package distinctly.input.refine;

import distinctly.grammar.ColumnNames;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.record.Codes;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import distinctly.input.time.TimeParser;
import java.nio.charset.StandardCharsets;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one thread that are derived from a time. Each row's code is its hour since 1970.
 * Its text, written only if somebody asks, is a part of {@code 2024-01-31T10...2024-W05}.
 */
final class DayColumns {
  private static final int WORDS = 3;
  private static final int WIDTH = WORDS * Long.BYTES;
  private static final int WEEK_START = 2 * Long.BYTES;
  private static final int HOURS_PER_DAY = 24;
  private static final int MINUTES_PER_HOUR = 60;
  private static final int HOUR_DIGITS = "2024-01-31T".length();

  /** The code of a row without a time. It is after the year 9999, and within the codes' bits. */
  private static final int NO_TIME = 100_000_000;

  /** Eleven years of consecutive days fit without evicting each other. */
  private static final int CACHED = 4096;

  /** Whether a row of the last batch had no time, and got that of its arrival. */
  boolean usedArrival;

  /** Whether nobody has named a time. A live event of today then has the minute of its arrival. */
  private final boolean byArrival;

  private final TimeParser parser;
  private final @Nullable InstantSource arrival;
  private final Codes codes = new Codes(new int[RowBatch.MAX_ROWS], 27);
  private final byte[] text = new byte[RowBatch.MAX_ROWS * WIDTH + Words.SLACK];
  private final int[] cachedDays = new int[CACHED];
  private final long[] cachedText = new long[WORDS * CACHED];
  private Part[] columns = {};
  private boolean hours;
  private boolean weeks;

  /** The rows before this one have codes. */
  private int size;

  /** Whether this batch has its text. */
  private boolean written;

  /** The code whose text every row has, if there is one. */
  private int writtenCode = TimeParser.INVALID;

  private final class Part extends Column {
    private final int length;

    Part(String name, int start, int length) {
      super(name, RowBatch.MAX_ROWS);
      this.length = length;
      bytes = text;
      for (int row = 0; row < starts.length; row++) {
        set(row, row * WIDTH + start, row * WIDTH + start);
      }
    }

    @Override
    public Codes codes() {
      return codes;
    }

    @Override
    public void loadText() {
      if (!written) {
        written = true;
        writeAll(uniform);
      }
    }

    @Override
    public void clear(int row) {
      super.clear(row);
      writtenCode = TimeParser.INVALID;
    }
  }

  DayColumns(TimeParser parser, @Nullable InstantSource arrival, boolean byArrival) {
    this.byArrival = byArrival;
    this.arrival = arrival;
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
    var column = new Part(name, name.equals("week") ? WEEK_START : 0, example.length());
    columns = Arrays.copyOf(columns, columns.length + 1);
    columns[columns.length - 1] = column;
    return column;
  }

  /** Fills the columns, and drops the rows whose time cannot be read as malformed. */
  void derive(RowBatch batch, Column time) {
    size = batch.chosen == 0 ? 0 : batch.rows[batch.chosen - 1] + 1;
    written = false;
    usedArrival = false;
    int only = size == 0 || arrival != null ? TimeParser.INVALID : onlyPeriod(batch, time);
    only = only == TimeParser.INVALID ? deriveEach(batch, time) : only;
    if (only != TimeParser.INVALID) {
      Arrays.fill(codes.ofRow(), only);
    }
    for (Part column : columns) {
      column.uniform = only != TimeParser.INVALID;
    }
  }

  /**
   * Returns a time's hour since 1970, or the first of its day if no column has hours. That is
   * invalid if the time is, or is missing, or if later times may have earlier clocks.
   */
  int period(Column time, int row) {
    int day = time.day(row, parser);
    boolean sure = day != TimeParser.INVALID && day != TimeParser.MISSING && !parser.isRepeated();
    int hour = parser.takeMinute() / MINUTES_PER_HOUR;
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

  /** Reads every row's time, and returns their code if they turn out to share one. */
  private int deriveEach(RowBatch batch, Column time) {
    int kept = 0;
    for (int i = 0; i < batch.chosen; ) {
      int end = arrival == null ? read(batch, time, i) : readLive(batch, time, i, arrival);
      System.arraycopy(batch.rows, i, batch.rows, kept, end - i);
      kept += end - i;
      i = end;
      if (i < batch.chosen && !time.simplifyNumber(batch.rows[i])) {
        reject(batch, time, batch.rows[i++]);
      }
    }
    batch.chosen = kept;
    int[] ofRow = codes.ofRow();
    boolean same = kept == size && kept > 0 && Arrays.equals(ofRow, 0, size - 1, ofRow, 1, size);
    return same ? ofRow[0] : TimeParser.INVALID;
  }

  /** Reads the times of the chosen rows from the i-th on, up to one that is not valid. */
  private int read(RowBatch batch, Column time, int i) {
    int[] ofRow = codes.ofRow();
    for (int chosen = batch.chosen; i < chosen; i++) {
      int row = batch.rows[i];
      int epochDay = time.day(row, parser);
      int hour = hours ? parser.takeMinute() / MINUTES_PER_HOUR : 0;
      if (epochDay == TimeParser.INVALID) {
        break;
      }
      ofRow[row] = epochDay == TimeParser.MISSING ? NO_TIME : HOURS_PER_DAY * epochDay + hour;
    }
    return i;
  }

  /** Does the same for live events, which also get their minutes. */
  private int readLive(RowBatch batch, Column time, int i, InstantSource arrival) {
    long[] minutes = batch.minutes == null ? new long[RowBatch.MAX_ROWS] : batch.minutes;
    batch.minutes = minutes;
    int today = parser.dayAt(arrival.instant().getEpochSecond());
    int now = parser.takeMinute();
    for (; i < batch.chosen; i++) {
      int row = batch.rows[i];
      int epochDay = time.day(row, parser);
      int minute = parser.takeMinute();
      if (epochDay == TimeParser.INVALID) {
        break;
      } else if (epochDay == TimeParser.MISSING) {
        usedArrival = true;
        epochDay = today;
        minute = now;
      }
      boolean bare = byArrival && epochDay == today && minute == 0;
      minutes[row] = (long) MINUTES_PER_HOUR * HOURS_PER_DAY * epochDay + (bare ? now : minute);
      codes.ofRow()[row] = HOURS_PER_DAY * epochDay + (hours ? minute / MINUTES_PER_HOUR : 0);
    }
    return i;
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

  private void writeAll(boolean uniform) {
    int[] ofRow = codes.ofRow();
    if (!uniform || writtenCode != ofRow[0]) {
      for (int row = 0; row < (uniform ? ofRow.length : size); row++) {
        write(row, ofRow[row]);
      }
    }
    writtenCode = uniform ? ofRow[0] : TimeParser.INVALID;
  }

  private void write(int row, int code) {
    int start = row * WIDTH;
    for (Part column : columns) {
      column.ends[row] = column.starts[row] + (code == NO_TIME ? 0 : column.length);
    }
    int epochDay = Math.floorDiv(code, HOURS_PER_DAY);
    int hour = code - HOURS_PER_DAY * epochDay;
    int slot = epochDay & (CACHED - 1);
    if (cachedDays[slot] != epochDay) {
      cache(slot, epochDay);
    }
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
