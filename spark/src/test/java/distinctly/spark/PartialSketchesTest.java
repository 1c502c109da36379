package distinctly.spark;

import static org.assertj.core.api.Assertions.assertThat;

import distinctly.core.Hasher;
import distinctly.core.Sketch;
import distinctly.spark.IdAggregate.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartialSketchesTest {
  private record Partial(long key, Tally tally) {}

  /** Groups rows of a key and an id. */
  private static final class ByKey extends PartialSketches<Partial> {
    private final UnsafeRowWriter key = new UnsafeRowWriter(1);
    private final long allowance;

    ByKey(List<InternalRow> rows, long allowance) {
      super(rows.iterator(), List.of(Recipe.of(null, Map.of())), allowance);
      this.allowance = allowance;
    }

    @Override
    void add(InternalRow row, SketchTable table) {
      key.reset();
      key.write(0, row.getLong(0));
      table.select(key.getRow());
      table.add(0, Hasher.standard().hash(row.getLong(1)));
    }

    @Override
    Partial output(SketchTable table, int group) {
      if (group == 0) {
        long held = 0;
        for (int each = 0, all = table.finish(); each < all; each++) {
          held += table.tally(each, 0).sketch.sizeInBytes();
        }
        assertThat(held).isLessThan(allowance + 20_000);
      }
      return new Partial(table.key(group, 1).getLong(0), table.tally(group, 0));
    }
  }

  @ParameterizedTest
  @CsvSource({"local, 1", "'local[48,2]', 48", "yarn, 7", "'local-cluster[2,7,1024]', 7"})
  void theHeapIsSharedAmongTaskSlotsNotProcessors(String master, int slots) {
    var conf = new SparkConf(false).setMaster(master).set("spark.executor.cores", "7");
    assertThat(SketchTable.slots(conf)).isEqualTo(slots);
  }

  @ParameterizedTest
  @CsvSource({"3, 99999999, false", "200000, 99999999, false", "50, 100000, true", "5000, 0, true"})
  void noAllowanceLosesAnId(int groups, long allowance, boolean overflows) {
    var random = new Random(groups);
    List<InternalRow> rows = new ArrayList<>();
    Map<Long, Sketch> expected = new HashMap<>();
    for (long id = 0; id < 300_000; id++) {
      long key = random.nextInt(groups);
      rows.add(new GenericInternalRow(new Object[] {key, id}));
      expected.computeIfAbsent(key, k -> Sketch.create()).add(id);
    }
    List<Partial> partials = new ArrayList<>();
    new ByKey(rows, allowance).forEachRemaining(partials::add);
    Map<Long, Sketch> merged = new HashMap<>();
    partials.forEach(partial -> merged.merge(partial.key(), partial.tally().sketch, Sketch::merge));

    assertThat(merged).isEqualTo(expected);
    assertThat(partials.stream().mapToLong(partial -> partial.tally().ids).sum())
        .isEqualTo(300_000);
    assertThat(partials.size() > expected.size()).isEqualTo(overflows);
  }
}
