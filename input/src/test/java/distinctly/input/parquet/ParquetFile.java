package distinctly.input.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes columns of longs, ints and strings, with nulls, as plain pages with statistics. */
final class ParquetFile {
  private final Map<SchemaElement, List<?>> columns = new LinkedHashMap<>();
  private final int rowsPerGroup;
  private final int rowsPerPage;
  private int rows;

  ParquetFile(int rowsPerGroup, int rowsPerPage) {
    this.rowsPerGroup = rowsPerGroup;
    this.rowsPerPage = rowsPerPage;
  }

  ParquetFile with(String name, Type type, ConvertedType meaning, List<?> values) {
    var element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    columns.put(element.setType(type).setConverted_type(meaning), values);
    rows = values.size();
    return this;
  }

  /** Applies a change to the metadata of every chunk. */
  static Consumer<FileMetaData> eachChunk(Consumer<ColumnMetaData> change) {
    return footer ->
        footer.row_groups.forEach(group -> group.columns.forEach(c -> change.accept(c.meta_data)));
  }

  Path write(Path path, Consumer<FileMetaData> change) throws IOException {
    var out = new ByteArrayOutputStream();
    out.write("PAR1".getBytes(UTF_8));
    List<RowGroup> groups = new ArrayList<>();
    for (int from = 0; from < rows; from += rowsPerGroup) {
      int to = Math.min(rows, from + rowsPerGroup);
      List<ColumnChunk> chunks = new ArrayList<>();
      for (var column : columns.entrySet()) {
        chunks.add(chunk(column.getKey(), column.getValue().subList(from, to), out));
      }
      groups.add(new RowGroup(chunks, 0, to - from));
    }
    List<SchemaElement> schema = new ArrayList<>(columns.keySet());
    schema.add(0, new SchemaElement("root").setNum_children(columns.size()));
    var footer = new FileMetaData(1, schema, rows, groups);
    footer.setColumn_orders(
        Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    change.accept(footer);
    int start = out.size();
    Util.writeFileMetaData(footer, out);
    out.write(bytes(out.size() - start));
    out.write("PAR1".getBytes(UTF_8));
    Files.createDirectories(path.getParent());
    return Files.write(path, out.toByteArray());
  }

  private ColumnChunk chunk(SchemaElement element, List<?> values, ByteArrayOutputStream out)
      throws IOException {
    int start = out.size();
    int pages = 0;
    for (int from = 0; from < values.size(); from += rowsPerPage, pages++) {
      page(values.subList(from, Math.min(values.size(), from + rowsPerPage)), out);
    }
    int size = out.size() - start;
    var column =
        new ColumnMetaData(
            element.type,
            List.of(Encoding.PLAIN),
            List.of(element.name),
            CompressionCodec.UNCOMPRESSED,
            values.size(),
            size,
            size,
            start);
    column.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE_V2, Encoding.PLAIN, pages));
    List<?> present = values.stream().filter(Objects::nonNull).toList();
    var statistics = new Statistics().setNull_count(values.size() - present.size());
    if (!present.isEmpty()) {
      statistics.setMin_value(bytes(Collections.min(present, order(element))));
      statistics.setMax_value(bytes(Collections.max(present, order(element))));
    }
    return new ColumnChunk(0).setMeta_data(column.setStatistics(statistics));
  }

  private static Comparator<Object> order(SchemaElement element) {
    if (element.type == Type.BYTE_ARRAY) {
      return (a, b) -> Arrays.compareUnsigned(bytes(a), bytes(b));
    }
    long flip = element.converted_type == ConvertedType.UINT_64 ? Long.MIN_VALUE : 0;
    return Comparator.comparingLong(value -> ((Number) value).longValue() ^ flip);
  }

  private static void page(List<?> values, ByteArrayOutputStream out) throws IOException {
    var levels = new ByteArrayOutputStream();
    var plain = new ByteArrayOutputStream();
    for (Object value : values) {
      levels.write(new byte[] {2, (byte) (value == null ? 0 : 1)});
      if (value instanceof String) {
        plain.write(bytes(bytes(value).length));
      }
      plain.write(value == null ? new byte[0] : bytes(value));
    }
    int size = levels.size() + plain.size();
    int count = values.size();
    var header = new DataPageHeaderV2(count, 0, count, Encoding.PLAIN, levels.size(), 0);
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE_V2, size, size).setData_page_header_v2(header), out);
    levels.writeTo(out);
    plain.writeTo(out);
  }

  private static byte[] bytes(Object value) {
    if (value instanceof Number number) {
      var word = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(number.longValue());
      return Arrays.copyOf(word.array(), value instanceof Long ? 8 : 4);
    }
    return value.toString().getBytes(UTF_8);
  }
}
