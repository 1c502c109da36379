package distinctly.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import distinctly.input.options.ReadOptions;
import io.airlift.compress.lz4.Lz4Compressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files with the quirks and faults of particular writers, put together page by page. */
class ParquetWritersTest {
  /** One run of two definition levels, and then the values 7 and 9. */
  private static final byte[] PAGE = {2, 0, 0, 0, 4, 1, 7, 0, 0, 0, 9, 0, 0, 0};

  private static final List<List<String>> VALUES = List.of(List.of("7"), List.of("9"));

  @TempDir Path folder;

  private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
  private final ColumnMetaData column =
      new ColumnMetaData(
          Type.INT32, List.of(), List.of("id"), CompressionCodec.UNCOMPRESSED, 2, 99, 99, 4);
  private final SchemaElement id =
      new SchemaElement("id").setType(Type.INT32).setRepetition_type(FieldRepetitionType.OPTIONAL);
  private final ColumnChunk chunk = new ColumnChunk(0).setMeta_data(column);
  private final RowGroup group = new RowGroup(List.of(chunk), 0, 2);

  private void page(int values, int size, byte[] stored) throws IOException {
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, size, stored.length)
            .setData_page_header(
                new DataPageHeader(values, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
        pages);
    pages.write(stored);
  }

  private List<List<String>> read() throws IOException {
    return Reading.rows(Reading.of(write("data"), new ReadOptions()), "id");
  }

  private Path write(String name, KeyValue... properties) throws IOException {
    List<SchemaElement> schema = List.of(new SchemaElement("root").setNum_children(1), id);
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(
        new FileMetaData(1, schema, 2, List.of(group)).setKey_value_metadata(List.of(properties)),
        footer);
    byte[] magic = "PAR1".getBytes(StandardCharsets.US_ASCII);
    ByteBuffer file =
        ByteBuffer.allocate(12 + pages.size() + footer.size()).order(ByteOrder.LITTLE_ENDIAN);
    file.put(magic).put(pages.toByteArray()).put(footer.toByteArray());
    file.putInt(footer.size()).put(magic);
    pages.reset();
    return Files.write(folder.resolve(name), file.array());
  }

  private static byte[] gzip(byte[]... members) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (byte[] member : members) {
      try (OutputStream out = new GZIPOutputStream(all)) {
        out.write(member);
      }
    }
    return all.toByteArray();
  }

  @Test
  void aPageWithoutValuesIsPassedOver() throws IOException {
    page(0, 0, new byte[0]);
    page(2, PAGE.length, PAGE);
    assertThat(read()).isEqualTo(VALUES);
  }

  @ParameterizedTest
  @CsvSource({"1.23E+18, 1, 0", "'', 0, 1", "bob, 0, 0"})
  void aDictionarysStringsFollowTheRulesForIds(String second, int malformed, int missing)
      throws IOException {
    id.setType(Type.BYTE_ARRAY);
    byte[] entries =
        ("\3\0\0\0ann" + (char) second.length() + "\0\0\0" + second)
            .getBytes(StandardCharsets.US_ASCII);
    Util.writePageHeader(
        new PageHeader(PageType.DICTIONARY_PAGE, entries.length, entries.length)
            .setDictionary_page_header(new DictionaryPageHeader(2, Encoding.PLAIN)),
        pages);
    pages.write(entries);
    byte[] codes = {2, 0, 0, 0, 4, 1, 1, 3, 0b10};
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, codes.length, codes.length)
            .setData_page_header(
                new DataPageHeader(2, Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.RLE)),
        pages);
    pages.write(codes);

    Input input = Reading.of(write("data"), Reading.lenient());
    assertThat(Reading.sketch(input, "id").estimate().lower()).isEqualTo(2 - malformed - missing);
    assertThat(input.summary().malformed()).isEqualTo(malformed);
    assertThat(input.summary().missing()).isEqualTo(missing);
  }

  @Test
  void aColumnMayUnderstateItsSize() throws IOException {
    column.setTotal_uncompressed_size(0);
    page(2, PAGE.length, PAGE);
    assertThat(read()).isEqualTo(VALUES);
  }

  @Test
  void theOldLz4MayHaveHadoopsFramingOrNone() throws IOException {
    byte[] block = new byte[64];
    int size = new Lz4Compressor().compress(PAGE, 0, PAGE.length, block, 0, block.length);
    column.setCodec(CompressionCodec.LZ4);
    page(2, PAGE.length, Arrays.copyOf(block, size));
    assertThat(read()).isEqualTo(VALUES);

    ByteBuffer framed = ByteBuffer.allocate(8 + size).putInt(PAGE.length).putInt(size);
    page(2, PAGE.length, framed.put(block, 0, size).array());
    assertThat(read()).isEqualTo(VALUES);
  }

  @Test
  void aGzipPageIsAllItsMembers() throws IOException {
    column.setCodec(CompressionCodec.GZIP);
    page(2, PAGE.length, gzip(Arrays.copyOf(PAGE, 5), Arrays.copyOfRange(PAGE, 5, PAGE.length)));
    assertThat(read()).isEqualTo(VALUES);

    page(2, PAGE.length, gzip(PAGE, PAGE));
    assertThatThrownBy(this::read).hasMessageContaining("bytes instead of 14");
  }

  @Test
  void valuesBeyondTheRowsAreNotDroppedSilently() throws IOException {
    group.setNum_rows(1);
    page(2, PAGE.length, PAGE);
    assertThatThrownBy(this::read).hasMessageContaining("not one value per row");
  }

  @Test
  void levelsLongerThanTheirPageNeverReachNativeCode() throws IOException {
    column.setCodec(CompressionCodec.SNAPPY);
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE_V2, 40, PAGE.length)
            .setData_page_header_v2(new DataPageHeaderV2(2, 0, 2, Encoding.PLAIN, 20, 0)),
        pages);
    pages.write(PAGE);
    assertThatThrownBy(this::read).hasMessageContaining("levels go past their page");
  }

  @Test
  void aSummaryOfOtherFilesIsCalledThat() {
    chunk.setFile_path("part-0.parquet");
    assertThatThrownBy(this::read).hasMessageContaining("only lists other files");
  }

  @ParameterizedTest
  @CsvSource({
    "36900000, 10:15:00",
    "0, 00:00:00",
    "36930500, 10:15:30.500",
    "86400000, 24:00:00",
    "363599000, 100:59:59",
    "-1500, -00:00:01.500"
  })
  void aTimeKeepsItsSecondsAndAllItsHours(int millis, String text) throws IOException {
    id.setConverted_type(ConvertedType.TIME_MILLIS);
    ByteBuffer values = ByteBuffer.wrap(PAGE.clone()).order(ByteOrder.LITTLE_ENDIAN);
    page(2, PAGE.length, values.putInt(6, millis).array());
    assertThat(read()).containsExactly(List.of(text), List.of("00:00:00.009"));
  }

  @ParameterizedTest
  @CsvSource({"0x5140, 42", "0xBE00, -1.5", "0x0001, 5.9604645E-8", "0x7C00, Infinity"})
  void aFloatOfSixteenBitsIsANumber(int bits, String text) throws IOException {
    id.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(2);
    id.setLogicalType(LogicalType.FLOAT16(new Float16Type()));
    column.setType(Type.FIXED_LEN_BYTE_ARRAY);
    page(2, 10, new byte[] {2, 0, 0, 0, 4, 1, (byte) bits, (byte) (bits >> 8), 0, 0x3C});
    assertThat(read()).containsExactly(List.of(text), List.of("1"));
  }

  @Test
  void icebergsDataIsRefusedFarFromItsMetadata() throws IOException {
    page(2, PAGE.length, PAGE);
    Path file = write("00000-0.parquet", new KeyValue("iceberg.schema").setValue("{}"));
    assertThatThrownBy(() -> Reading.of(folder, new ReadOptions()))
        .hasMessageContaining("Iceberg table");
    Input named = Reading.of(file, new ReadOptions());
    assertThat(Reading.rows(named, "id")).isEqualTo(VALUES);
    assertThat(named.summary().notes()).anyMatch(note -> note.contains("rows that were deleted"));
  }
}
