package distinctly.input.parquet;

import distinctly.core.Hasher;
import distinctly.core.hash.Decimal;
import distinctly.input.bytes.Words;
import distinctly.input.record.Codes;
import distinctly.input.record.Column;
import distinctly.input.record.Hashes;
import distinctly.input.record.RowBatch;
import distinctly.input.time.TimeParser;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Parquet values as they are stored: plain, or as codes into a dictionary whose entries are such a
 * column. Text is written only if it is asked for, and a dictionary's only once.
 */
final class ParquetColumn extends Column {
  /** Each row's plain bytes, empty for a null. Packed rows get their places only on demand. */
  final Column plain;

  /** Each row's entry in the dictionary. */
  final int[] codes;

  private final ParquetType type;
  private @Nullable ParquetDictionary dictionary;
  private @Nullable Codes keyCodes;
  private int size;
  private boolean loaded;

  /** Where the values start if they are packed and have no places yet, and otherwise -1. */
  private int packed = -1;

  private byte[] buffer = new byte[0];
  private @Nullable ParquetColumn span;
  private long[] times = {};

  ParquetColumn(String name, int capacity, ParquetType type, boolean coded) {
    super(name, capacity);
    this.type = type;
    this.plain = type.kind() == ParquetType.Kind.TEXT ? this : new Column(name, capacity);
    this.codes = new int[coded ? capacity : 0];
  }

  /** Takes in the rows just written to {@link #codes} or, without a dictionary, {@link #plain}. */
  void begin(int rows, @Nullable ParquetDictionary entries) {
    if (entries == null) {
      keyCodes = null;
    } else if (!entries.equals(dictionary)) {
      keyCodes = new Codes(codes, Integer.SIZE - Integer.numberOfLeadingZeros(entries.nullCode));
    }
    size = rows;
    dictionary = entries;
    loaded = false;
    packed = -1;
    uniform = entries != null && Arrays.equals(codes, 0, rows - 1, codes, 1, rows);
  }

  /** Takes in rows without nulls, whose values have one width and follow each other. */
  void beginPacked(int rows, byte[] page, int start) {
    begin(rows, null);
    plain.bytes = page;
    packed = start;
  }

  /** Must be called before the places in {@link #plain} are used. */
  private void place() {
    if (packed >= 0) {
      int width = type.width();
      for (int row = 0, at = packed; row < size; row++, at += width) {
        plain.set(row, at, at + width);
      }
      packed = -1;
    }
  }

  @Override
  public @Nullable Codes codes() {
    return keyCodes;
  }

  @Override
  public boolean isText() {
    return type.kind() == ParquetType.Kind.TEXT;
  }

  /** The only rule for ids that Parquet's strings can break is that on rounded numbers. */
  @Override
  public boolean isClean() {
    return dictionary != null && !dictionary.hasRounded();
  }

  @Override
  public boolean isFloating() {
    return type.kind() == ParquetType.Kind.FLOATING;
  }

  @Override
  public boolean isRounded(int row) {
    if (!isFloating()) {
      return super.isRounded(row);
    }
    place();
    return dictionary != null
        ? dictionary.entries.isRounded(codes[row])
        : plain.starts[row] < plain.ends[row] && type.skipsIntegers(plain.bytes, plain.starts[row]);
  }

  @Override
  public void clear(int row) {
    super.clear(row);
    place();
    plain.ends[row] = plain.starts[row];
    if (dictionary != null) {
      codes[row] = dictionary.nullCode;
    }
  }

  @Override
  public void loadText() {
    if (loaded) {
      return;
    }
    loaded = true;
    if (dictionary != null) {
      Column entries = dictionary.entries;
      entries.loadText();
      bytes = entries.bytes;
      for (int row = 0; row < size; row++) {
        set(row, entries.starts[codes[row]], entries.ends[codes[row]]);
      }
    } else if (type.isInteger() || type.kind() == ParquetType.Kind.UNSIGNED) {
      writeIntegers();
    } else if (type.kind() == ParquetType.Kind.UUID) {
      writeUuids();
    } else if (type.kind() != ParquetType.Kind.TEXT) {
      writeText();
    }
  }

  private void writeIntegers() {
    makeRoom(Decimal.FORMAT_BYTES);
    for (int row = 0; row < size; row++) {
      int from = plain.starts[row];
      int end = (row + 1) * Decimal.FORMAT_BYTES;
      int start =
          type.isInteger()
              ? Decimal.format(type.integer(plain.bytes, from), bytes, end)
              : Decimal.formatUnsigned(Words.prefix(plain.bytes, from, type.width()), bytes, end);
      set(row, start, from < plain.ends[row] ? end : start);
    }
  }

  private void writeUuids() {
    makeRoom(UuidText.LENGTH);
    for (int row = 0, at = 0; row < size; row++, at += UuidText.LENGTH) {
      UuidText.write(plain.bytes, plain.starts[row], bytes, at);
      set(row, at, plain.starts[row] < plain.ends[row] ? at + UuidText.LENGTH : at);
    }
  }

  private void makeRoom(int bytesPerRow) {
    place();
    int room = Math.addExact(Math.multiplyExact(size, bytesPerRow), Words.SLACK);
    bytes = buffer = room <= buffer.length ? buffer : new byte[room];
  }

  private void writeText() {
    place();
    int end = 0;
    for (int row = 0; row < size; row++) {
      int start = end;
      if (plain.starts[row] < plain.ends[row]) {
        byte[] text = type.text(plain.bytes, plain.starts[row], plain.ends[row]);
        end += text.length;
        if (end + Words.SLACK > buffer.length) {
          buffer = Arrays.copyOf(buffer, 2 * end + Words.SLACK);
        }
        System.arraycopy(text, 0, buffer, start, text.length);
      }
      set(row, start, end);
    }
    bytes = end == 0 ? bytes : buffer;
  }

  @Override
  public void hash(RowBatch batch, Hasher hasher, Hashes out) {
    if (dictionary != null) {
      dictionary.hash(batch, codes, hasher, out);
    } else if (type.isInteger()) {
      hashIntegers(batch, hasher, out);
    } else {
      super.hash(batch, hasher, out);
    }
  }

  private void hashIntegers(RowBatch batch, Hasher hasher, Hashes out) {
    if (packed >= 0 && batch.chosen == size) {
      type.integers(plain.bytes, packed, out.values, size);
      System.arraycopy(batch.rows, 0, out.rows, 0, size);
      out.count = size;
    } else {
      gatherIntegers(batch, out);
    }
    hashInPlace(hasher, out.values, out.count);
  }

  private void gatherIntegers(RowBatch batch, Hashes out) {
    place();
    int count = 0;
    for (int i = 0; i < batch.chosen; i++) {
      int row = batch.rows[i];
      out.values[count] = type.integer(plain.bytes, plain.starts[row]);
      out.rows[count] = row;
      count += (plain.starts[row] - plain.ends[row]) >>> 31;
    }
    out.count = count;
  }

  /** Does nothing else, so that the compiler hashes several at once with SIMD. */
  static void hashInPlace(Hasher hasher, long[] ids, int count) {
    for (int i = 0; i < count; i++) {
      ids[i] = hasher.hash(ids[i]);
    }
  }

  @Override
  public @Nullable Column timeSpan() {
    if (packed < 0 || !type.isTime() || type.width() > Long.BYTES) {
      return null;
    }
    if (span == null) {
      span = new ParquetColumn(name, 2, type, false);
      times = new long[starts.length];
    }
    type.integers(plain.bytes, packed, times, size);
    span.takeEnds(times, size);
    return span;
  }

  private void takeEnds(long[] values, int count) {
    long least = values[0];
    long most = least;
    for (int i = 1; i < count; i++) {
      least = values[i] < least ? values[i] : least;
      most = values[i] > most ? values[i] : most;
    }
    Words.set(plain.bytes, 0, least);
    Words.set(plain.bytes, type.width(), most);
    beginPacked(2, plain.bytes, 0);
  }

  @Override
  public int day(int row, TimeParser parser) {
    place();
    if (dictionary != null) {
      return dictionary.entries.day(codes[row], parser);
    } else if (type.kind() == ParquetType.Kind.FLOATING && plain.starts[row] < plain.ends[row]) {
      byte[] text = type.timeText(plain.bytes, plain.starts[row]);
      return parser.day(Arrays.copyOf(text, text.length + Words.SLACK), 0, text.length);
    } else if (!type.isTime()) {
      loadText();
      return super.day(row, parser);
    }
    return plain.starts[row] == plain.ends[row]
        ? TimeParser.MISSING
        : type.day(plain.bytes, plain.starts[row], parser);
  }
}
