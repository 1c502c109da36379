package distinctly.spark;

import static distinctly.spark.LocalSpark.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import distinctly.core.Sketch;
import distinctly.interop.Dialect;
import distinctly.interop.IdType;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DialectsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"hll", "bhr", "shll", "redis", "postgres", "datasketches", "bigquery", "trino"})
  void everyDialectIsWrittenAndMergedAsTheLibraryDoes(String dialect) {
    Sketch expected = Dialect.named(dialect).create();
    IntStream.range(0, 20_000).forEach(i -> expected.add("user-" + i));
    // Groups of 1, 3, 12, ... 12,288 ids cross every dialect's change of representation.
    Row result =
        row(
            """
            SELECT distinctly_merge(s), distinctly_estimate(distinctly_merge(s)) FROM (
              SELECT distinctly_sketch('user-' || id, map('dialect', '%s')) s
              FROM range(0, 20000, 1, 3) GROUP BY length(bin(id)) DIV 2)"""
                .formatted(dialect));

    assertThat(result.<byte[]>getAs(0)).isEqualTo(expected.toBytes());
    assertThat(result.getLong(1)).isEqualTo(Math.round(expected.estimate().value()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "int(id)", "string(id)", "binary('user-' || id)"})
  void sparksOwnSketchesAndOursAgreeOnEveryId(String id) {
    Row result =
        row(
            """
            SELECT theirs, ours, distinctly_estimate(theirs), hll_sketch_estimate(hll_union(theirs, ours))
            FROM (SELECT hll_sketch_agg(%s, 14) theirs,
                         distinctly_sketch(%1$s, 14, map('dialect', 'datasketches')) ours
                  FROM range(0, 50000, 1, 3))"""
                .formatted(id));

    assertThat(Dialect.read(result.getAs(1)).toHyperLogLog())
        .isEqualTo(Dialect.read(result.getAs(0)).toHyperLogLog());
    assertThat(result.getLong(2)).isCloseTo(50_000, withinPercentage(3));
    assertThat(result.getLong(3)).isCloseTo(50_000, withinPercentage(3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "datasketches", "bigquery", "trino"})
  void theColumnsTypeIsTheIdTypeUnlessAnOptionNamesIt(String name) {
    Row result =
        row(
            """
            SELECT distinctly_sketch(id, map('dialect', '%s')),
                   distinctly_sketch(string(id), map('dialect', '%1$s', 'id_type', 'long')),
                   distinctly_sketch(string(id), map('dialect', '%1$s')),
                   distinctly_sketch(id, map('dialect', '%1$s', 'id_type', 'text'))
            FROM range(0, 100, 1, 2)"""
                .formatted(name));
    Dialect dialect = Dialect.named(name);
    byte[] longs = LocalSpark.withIds(dialect.withIdType(IdType.LONG).create(), 0, 100).toBytes();
    byte[] texts = LocalSpark.withIds(dialect.withIdType(IdType.TEXT).create(), 0, 100).toBytes();

    assertThat(longs).isNotEqualTo(texts).isEqualTo(result.get(0)).isEqualTo(result.get(1));
    assertThat(texts).isEqualTo(result.get(2)).isEqualTo(result.get(3));
  }
}
