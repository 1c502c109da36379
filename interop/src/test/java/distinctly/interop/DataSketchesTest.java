package distinctly.interop;

import static org.assertj.core.api.Assertions.assertThat;

import distinctly.core.Sketch;
import java.util.Arrays;
import java.util.List;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.junit.jupiter.api.Test;

class DataSketchesTest extends RoundTripContract {
  @Override
  List<Dialect> dialects() {
    return List.of(
            new HllSketch(12, TgtHllType.HLL_4),
            new HllSketch(7, TgtHllType.HLL_4),
            new HllSketch(8, TgtHllType.HLL_6),
            new HllSketch(14, TgtHllType.HLL_8))
        .stream()
        .map(empty -> Dialect.of(Dialect.read(empty.toCompactByteArray())))
        .toList();
  }

  @Override
  byte[] add(byte[] bytes, List<String> ids, IdType type) {
    HllSketch sketch = HllSketch.heapify(bytes);
    for (String id : ids) {
      if (type == IdType.TEXT) {
        sketch.update(id);
      } else {
        sketch.update(Long.parseLong(id));
      }
    }
    assertThat(Dialect.read(sketch.toUpdatableByteArray()))
        .isEqualTo(Dialect.read(sketch.toCompactByteArray()));
    return sketch.toUpdatableByteArray();
  }

  /** By reflection, because the releases for JDK 17 and 25 name the class differently. */
  @Override
  byte[] union(byte[] first, byte[] second) throws ReflectiveOperationException {
    String name = Runtime.version().feature() < 25 ? ".Union" : ".HllUnion";
    Class<?> type = Class.forName(HllSketch.class.getPackageName() + name);
    Object union = type.getConstructor(int.class).newInstance(21);
    HllSketch a = HllSketch.heapify(first);
    for (HllSketch sketch : List.of(a, HllSketch.heapify(second))) {
      type.getMethod("update", HllSketch.class).invoke(union, sketch);
    }
    var result = (HllSketch) type.getMethod("getResult").invoke(union);
    return Dialect.read(result.toCompactByteArray()).reduce(a.getLgConfigK()).toBytes();
  }

  @Override
  double count(byte[] sketch) {
    return HllSketch.heapify(sketch).getEstimate();
  }

  @Test
  void theLibraryCountsOurSketchAsItCountsItsOwnUnion() throws Exception {
    for (Dialect dialect : dialects()) {
      var theirs = new HllSketch(dialect.create().precision());
      ids(IdType.TEXT, 0, 50_000).forEach(theirs::update);
      byte[] outOfOrder = theirs.toCompactByteArray();
      outOfOrder[5] |= 16;

      assertThat(count(sketchOf(dialect, ids(IdType.TEXT, 0, 50_000)).toBytes()))
          .isEqualTo(count(outOfOrder));
    }
  }

  @Test
  void couponsThatShareAnAddressAreBothKept() {
    var theirs = new HllSketch(21);
    List<String> ids = ids(IdType.TEXT, 0, 150_000);
    ids.forEach(theirs::update);
    Sketch ours = sketchOf(Dialect.of(Dialect.read(new HllSketch(21).toCompactByteArray())), ids);

    assertThat(count(ours.toBytes())).isEqualTo(theirs.getEstimate());
    assertThat(150_000.0).isBetween(ours.estimate().lower(), ours.estimate().upper());
    assertThat(ours.estimate().upper() - ours.estimate().lower()).isLessThan(60);
  }

  @Test
  void anUpdatableSketchMaySitInALargerBuffer() {
    var theirs = new HllSketch(10);
    theirs.update("a");
    byte[] bytes = theirs.toUpdatableByteArray();

    assertThat(Dialect.read(Arrays.copyOf(bytes, 600))).isEqualTo(Dialect.read(bytes));
  }
}
