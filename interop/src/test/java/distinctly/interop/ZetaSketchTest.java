package distinctly.interop;

import com.google.zetasketch.HyperLogLogPlusPlus;
import java.util.HexFormat;
import java.util.List;

class ZetaSketchTest extends RoundTripContract {
  /** The last three have the precisions 10 and 25, 12 and 12, and 12 without a sparse form. */
  @Override
  List<Dialect> dialects() {
    return List.of(
        Dialect.named("bigquery"),
        like("087010001802820704180a2019"),
        like("087010001802820704180c200c"),
        like("087010001802820702180c"));
  }

  private static Dialect like(String hex) {
    return Dialect.of(Dialect.read(HexFormat.of().parseHex(hex)));
  }

  @Override
  @SuppressWarnings("unchecked")
  byte[] add(byte[] bytes, List<String> ids, IdType type) {
    var sketch = (HyperLogLogPlusPlus<Object>) HyperLogLogPlusPlus.forProto(bytes);
    for (String id : ids) {
      switch (type) {
        case TEXT -> sketch.add(id);
        case LONG -> sketch.add(Long.parseLong(id));
        case INT -> sketch.add(Integer.parseInt(id));
      }
    }
    return sketch.serializeToByteArray();
  }

  @Override
  byte[] union(byte[] first, byte[] second) {
    HyperLogLogPlusPlus<?> union = HyperLogLogPlusPlus.forProto(first);
    union.merge(second);
    return union.serializeToByteArray();
  }

  @Override
  double count(byte[] sketch) {
    return HyperLogLogPlusPlus.forProto(sketch).longResult();
  }
}
