package distinctly.input.parquet;

import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Fills one thread's {@link ParquetColumn} from pages. Plain values stay where they lie in the page
 * and codes stay codes, which is what a reader that hands out one object per value cannot do.
 */
final class ParquetReader implements ParquetValues {
  private static final String PAST_PAGE = "a value goes past its page";

  private final ParquetColumn column;
  private final ParquetField field;
  private final ParquetType type;
  private final ParquetPages pages = new ParquetPages();
  private final int[] levels;
  private @Nullable ParquetDictionary dictionary;

  /** The last dictionary of any row group, whose arrays the next one takes over. */
  private @Nullable ParquetDictionary spare;

  private int rowsLeft;
  private @Nullable ParquetRuns repeatRuns;
  private @Nullable ParquetRuns levelRuns;
  private @Nullable ParquetRuns codeRuns;
  private @Nullable ParquetEncodings encoded;
  private int position;

  ParquetReader(ParquetField field, int capacity) {
    this.field = field;
    this.type = ParquetType.of(field);
    this.column = new ParquetColumn(field.name(), capacity, type, true);
    this.levels = new int[capacity];
  }

  @Override
  public Column column() {
    return column;
  }

  @Override
  public void open(FileChannel file, ParquetGroup group, long firstRow) throws IOException {
    ColumnChunk chunk = group.chunk(field);
    require(!chunk.isSetCrypto_metadata(), ParquetFooter.ENCRYPTED);
    require(!chunk.isSetFile_path(), "it only lists other files; name their folder instead");
    // Otherwise values would be left out, or the next column's pages taken for this one's.
    require(
        field.repeated() || chunk.meta_data.num_values == group.rows,
        "a column has not one value per row");
    pages.open(file, chunk.meta_data);
    dictionary = null;
    rowsLeft = 0;
    skip(firstRow);
  }

  /** Passes over some values, and decompresses no page that holds only those. */
  private void skip(long count) throws IOException {
    while (count > 0) {
      if (rowsLeft > 0) {
        int rows = (int) Math.min(count, Math.min(rowsLeft, levels.length));
        if (field.repeated()) {
          readRepeats(levels, rows);
        }
        read(rows);
        count -= rows;
      } else {
        PageHeader header = pages.nextHeader();
        int values = ParquetPages.valueCount(header);
        if (values > 0 && values <= count) {
          pages.skip(header);
          count -= values;
        } else {
          load(header);
        }
      }
    }
  }

  /** Returns how many rows can be read without leaving the page, which is at least one. */
  @Override
  public int available() throws IOException {
    while (rowsLeft <= 0) {
      load(pages.nextHeader());
    }
    return rowsLeft;
  }

  private void load(PageHeader header) throws IOException {
    pages.load(header);
    switch (header.type) {
      case DICTIONARY_PAGE -> readDictionary(header.dictionary_page_header.num_values);
      case DATA_PAGE -> startPage(header.data_page_header);
      case DATA_PAGE_V2 -> startPage(header.data_page_header_v2);
      case INDEX_PAGE -> {}
    }
  }

  private void readDictionary(int entries) {
    require(entries >= 0 && entries <= pages.length, "a dictionary has too many entries");
    spare = dictionary = new ParquetDictionary(field.name(), type, entries, spare);
    locate(pages.bytes, 0, pages.length, dictionary.entries.plain, entries);
    pages.keep();
  }

  private void startPage(DataPageHeader header) throws IOException {
    if (field.maxLevel() == 0 || header.num_values == 0) {
      startPage(header.num_values, header.encoding, 0, 0);
    } else {
      require(header.definition_level_encoding == Encoding.RLE, "levels in an obsolete encoding");
      int start = 0;
      if (field.repeated()) {
        require(header.repetition_level_encoding == Encoding.RLE, "levels in an obsolete encoding");
        start = startRepeats(Integer.BYTES, (int) Words.get(pages.bytes, 0));
      }
      int length = (int) Words.get(pages.bytes, start);
      startPage(header.num_values, header.encoding, start + Integer.BYTES, length);
    }
  }

  private void startPage(DataPageHeaderV2 header) throws IOException {
    startPage(
        header.num_values,
        header.encoding,
        startRepeats(0, header.repetition_levels_byte_length),
        header.definition_levels_byte_length);
  }

  /** Takes the place of a page's repetition levels, and returns where they end. */
  private int startRepeats(int start, int length) {
    require(length >= 0 && length <= pages.length - start, "levels go past their page");
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(field.maxRepeat());
    repeatRuns = new ParquetRuns(pages.bytes, start, start + length, bits);
    return start + length;
  }

  private void startPage(int rows, Encoding encoding, int levelsStart, int levelsLength)
      throws IOException {
    position = levelsStart + levelsLength;
    require(
        levelsLength >= 0 && position >= 0 && position <= pages.length,
        "levels go past their page");
    rowsLeft = rows;
    int levelBits = Integer.SIZE - Integer.numberOfLeadingZeros(field.maxLevel());
    levelRuns =
        levelBits == 0 ? null : new ParquetRuns(pages.bytes, levelsStart, position, levelBits);
    codeRuns = null;
    encoded = null;
    if (position == pages.length) {
      return; // Nothing but nulls.
    }
    if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
      require(dictionary != null, "a dictionary is missing");
      codeRuns = new ParquetRuns(pages.bytes, position + 1, pages.length, pages.bytes[position]);
    } else if (encoding != Encoding.PLAIN || field.element().type == Type.BOOLEAN) {
      ByteBuffer values = ByteBuffer.wrap(pages.bytes, position, pages.length - position);
      encoded = new ParquetEncodings(field, encoding, values, rows);
    }
  }

  /** Reads, for the next elements of lists, a number that is 0 for the first of each record. */
  void readRepeats(int[] repeats, int count) {
    Objects.requireNonNull(repeatRuns).read(repeats, count);
  }

  @Override
  public void read(int rows) {
    rowsLeft -= rows;
    int values = countValues(rows);
    if (codeRuns != null) {
      codeRuns.read(column.codes, values);
      int nullCode = Objects.requireNonNull(dictionary).nullCode;
      checkCodes(values, nullCode);
      spreadCodes(values, rows, nullCode);
      column.begin(rows, dictionary);
    } else if (encoded != null) {
      byte[] plain = encoded.read(values);
      take(plain, 0, plain.length - Words.SLACK, values, rows);
    } else {
      position = take(pages.bytes, position, pages.length, values, rows);
    }
  }

  /** Gives the column the next plain values, and returns where they end. */
  private int take(byte[] bytes, int at, int end, int values, int rows) {
    if (values == rows && type.width() > 0 && !column.isText()) {
      require((long) rows * type.width() <= end - at, PAST_PAGE);
      column.beginPacked(rows, bytes, at);
      return at + rows * type.width();
    }
    column.begin(rows, null);
    return values == rows
        ? locate(bytes, at, end, column.plain, rows)
        : locateAmongNulls(bytes, at, end, rows);
  }

  /** Returns how many of the next rows are not null; if any is, {@link #levels} says which. */
  private int countValues(int rows) {
    if (levelRuns == null || levelRuns.skipIfAll(field.maxLevel(), rows)) {
      return rows;
    }
    levelRuns.read(levels, rows);
    int values = 0;
    for (int row = 0; row < rows; row++) {
      values -= present(row);
    }
    return values;
  }

  private void checkCodes(int count, int nullCode) {
    int outside = 0;
    for (int i = 0; i < count; i++) {
      outside |= column.codes[i] | (nullCode - 1 - column.codes[i]);
    }
    require(outside >= 0, "a code is not in its dictionary");
  }

  /** Returns all ones for a row that has a value, and 0 for a null. A branch would be slower. */
  private int present(int row) {
    return ((levels[row] ^ field.maxLevel()) - 1) >> 31;
  }

  /** Moves the first codes to the rows that are not null. */
  private void spreadCodes(int values, int rows, int nullCode) {
    int[] codes = column.codes;
    for (int row = values == rows ? -1 : rows - 1; row >= 0; row--) {
      int present = present(row);
      values += present;
      codes[row] = (codes[values] & present) | (nullCode & ~present);
    }
  }

  private int locateAmongNulls(byte[] bytes, int at, int end, int rows) {
    int width = type.width();
    for (int row = 0; row < rows; row++) {
      int present = present(row);
      int length = (width < 0 ? (int) Words.get(bytes, at) : width) & present;
      at += width < 0 ? Integer.BYTES & present : 0;
      require(length >= 0 && length <= end - at, PAST_PAGE);
      column.plain.set(row, at, at + length);
      at += length;
    }
    column.plain.bytes = bytes;
    return at;
  }

  /** Finds the next plain values, and returns where they end. */
  private int locate(byte[] bytes, int at, int end, Column plain, int count) {
    int width = type.width();
    for (int i = 0; i < count; i++) {
      int length = width;
      if (width < 0) {
        length = (int) Words.get(bytes, at);
        at += Integer.BYTES;
      }
      require(length >= 0 && length <= end - at, PAST_PAGE);
      plain.set(i, at, at + length);
      at += length;
    }
    plain.bytes = bytes;
    return at;
  }

  @Override
  public void close() {
    pages.close();
  }

  private static void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalArgumentException(fault);
    }
  }
}
