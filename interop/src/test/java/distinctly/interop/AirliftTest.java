package distinctly.interop;

import io.airlift.slice.Slices;
import io.airlift.stats.cardinality.HyperLogLog;
import java.util.List;
import java.util.stream.Stream;

class AirliftTest extends RoundTripContract {
  private static HyperLogLog load(byte[] sketch) {
    return HyperLogLog.newInstance(Slices.wrappedBuffer(sketch));
  }

  @Override
  List<Dialect> dialects() {
    return Stream.of(128, 4096, 65536)
        .map(registers -> HyperLogLog.newInstance(registers).serialize().getBytes())
        .map(empty -> Dialect.of(Dialect.read(empty)))
        .toList();
  }

  @Override
  byte[] add(byte[] bytes, List<String> ids, IdType type) {
    HyperLogLog sketch = load(bytes);
    for (String id : ids) {
      if (type == IdType.TEXT) {
        sketch.add(Slices.utf8Slice(id));
      } else {
        sketch.add(Long.parseLong(id));
      }
    }
    return sketch.serialize().getBytes();
  }

  @Override
  byte[] union(byte[] first, byte[] second) {
    HyperLogLog union = load(first);
    union.mergeWith(load(second));
    return union.serialize().getBytes();
  }

  @Override
  double count(byte[] sketch) {
    return load(sketch).cardinality();
  }
}
