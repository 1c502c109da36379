package distinctly.input.text;

import distinctly.grammar.Numbers;
import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import distinctly.input.record.Header;
import distinctly.input.record.RowBatch;
import distinctly.input.record.WantedColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns blocks of text into batches, for one thread. A subclass reads one record at a time. */
public abstract class Parser {
  /** The first byte of a byte-order mark. */
  public static final byte MARK_START = (byte) 0xEF;

  protected final RowBatch batch;

  /** The columns that the current batch fills, each once however often it is selected. */
  protected final List<Column> filled = new ArrayList<>();

  protected Block block = new Block();

  /** The row that the current record goes into. */
  protected int row;

  /** The current record's line within the block. */
  protected int line;

  /** Each record's whole text, if that is selected. */
  protected @Nullable Column whole;

  /** A column of a format in which {@code 42.0} is a number unless it is marked as text. */
  protected class NumberColumn extends Column {
    protected NumberColumn(String name) {
      super(name, batch.capacity);
    }

    @Override
    public boolean simplifyNumber(int row) {
      int end = ends[row];
      ends[row] = Numbers.wholeEnd(bytes, starts[row], end);
      if (ends[row] < end || !Values.hasExponent(bytes, starts[row], end)) {
        return ends[row] < end;
      }
      String written = text(row);
      String digits = Numbers.plain(written);
      if (digits.equals(written)) {
        return false;
      }
      block.rewrite(this, row, digits);
      return true;
    }
  }

  protected Parser(int width) {
    batch = new RowBatch(width);
  }

  /** Reads the record at {@code at}, and returns where the next one starts. */
  protected abstract int record(byte[] bytes, int at);

  /** Runs before a block's first record is read. */
  protected void startBlock() {}

  /** Runs when a batch's rows have been read, before they are passed on. */
  protected void finishBatch() {}

  protected Column newColumn(String name) {
    return new Column(name, batch.capacity);
  }

  protected final Column fill(String name) {
    Column column = newColumn(name);
    filled.add(column);
    return column;
  }

  /** Selects each record's whole text as the next column. */
  protected final void selectWholeRecord() {
    if (whole == null) {
      whole = new Column(WantedColumns.RECORD, batch.capacity);
    }
    batch.columns.add(whole);
  }

  /** Selects columns by their place, and returns the column of each field that is needed. */
  protected final @Nullable Column[] select(Header header, int[] fields) {
    @Nullable Column[] byField = new Column[header.names().size()];
    for (int field : fields) {
      if (field == Header.WHOLE_RECORD) {
        selectWholeRecord();
        continue;
      } else if (field == Header.ABSENT) {
        batch.columns.add(new Column("", batch.capacity));
        continue;
      }
      Column column = byField[field];
      byField[field] = column = column == null ? fill(header.label(field)) : column;
      batch.columns.add(column);
    }
    return byField;
  }

  public final void parse(Block records, Consumer<RowBatch> sink) {
    block = records;
    batch.part = records.part;
    line = 0;
    startBlock();
    // Even a file without records gives one batch, which shows its columns.
    int at = records.start;
    do {
      records.clearScratch();
      row = 0;
      at = readRows(records.bytes, at, records.length);
      finishBatch();
      for (int i = 0; i < filled.size(); i++) {
        filled.get(i).bytes = records.bytes;
      }
      if (whole != null) {
        whole.bytes = records.bytes;
      }
      batch.begin(row);
      sink.accept(batch);
    } while (at < records.length);
    records.part.lines = line;
  }

  /** Reads records until the batch is full or the block ends, and returns where it stopped. */
  protected int readRows(byte[] bytes, int at, int end) {
    while (at < end && row < batch.capacity) {
      at = readRow(bytes, at);
    }
    return at;
  }

  protected final int readRow(byte[] bytes, int at) {
    batch.lines[row] = ++line;
    return record(bytes, at);
  }

  /** Keeps the current row, whose record ends with the line end at {@code end}. */
  protected final int accept(byte[] bytes, int start, int end) {
    if (whole != null) {
      whole.set(row, start, end);
    }
    row++;
    return afterLine(bytes, end);
  }

  /** Counts the current record as malformed and skips to the line end at or after {@code at}. */
  protected final int reject(byte[] bytes, int at, String reason) {
    batch.part.records++;
    batch.part.reject(batch.lines[row], reason);
    return afterLine(bytes, Words.lineEnd(bytes, at));
  }

  /** Counts the line that ends at {@code end} as one that was never meant to be a record. */
  protected final int skip(byte[] bytes, int end) {
    batch.part.otherLines++;
    return afterLine(bytes, end);
  }

  public static int afterLine(byte[] bytes, int end) {
    return bytes[end] == '\r' && bytes[end + 1] == '\n' ? end + 2 : end + 1;
  }

  public static int skipBlanks(byte[] bytes, int at) {
    while (bytes[at] == ' ' || bytes[at] == '\t') {
      at++;
    }
    return at;
  }

  /** Skips the byte-order mark that joining two files leaves at the start of a line. */
  public static int skipMark(byte[] bytes, int at) {
    return bytes[at] == MARK_START && bytes[at + 1] == (byte) 0xBB && bytes[at + 2] == (byte) 0xBF
        ? at + 3
        : at;
  }
}
