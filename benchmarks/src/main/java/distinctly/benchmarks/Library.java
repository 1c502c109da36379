package distinctly.benchmarks;

import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import distinctly.core.ExaLogLog;
import distinctly.core.Sketch;
import java.util.SplittableRandom;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.apache.datasketches.hll.Union;

/**
 * The libraries under test, in their fastest usage. Each has the size nearest to a standard error
 * of 0.54% after merging, and where none matches, the smaller and so faster one.
 */
public enum Library {
  /** Precision 12: 0.54%. */
  DISTINCTLY,
  /** The classic sketch, precision 15: 0.57%. */
  DISTINCTLY_HLL,
  /** Precision 14: 0.61%. */
  HASH4J_ULL,
  /** Precision 15: 0.57%. */
  HASH4J_HLL,
  /** One byte to a register, lgK 15: 0.57%. */
  DATASKETCHES_HLL,
  /** lgK 14: 0.54%. */
  DATASKETCHES_CPC;

  // hash4j leaves the hash to its user. Each of these was its fastest for that kind of id.
  private static final Hasher64 INTEGERS = Hashing.xxh3_64();
  private static final Hasher64 SHORT_TEXT = Hashing.rapidhashV3();
  private static final Hasher64 LONG_TEXT = Hashing.komihash5_0();

  private static long hash(String id) {
    return id.length() <= 16 ? SHORT_TEXT.hashCharsToLong(id) : LONG_TEXT.hashCharsToLong(id);
  }

  /** One library's sketch. A JMH fork loads a single kind, so these calls are inlined. */
  interface Counter {
    void add(long id);

    void add(String id);

    default void addAll(long[] ids) {
      for (long id : ids) {
        add(id);
      }
    }

    /** Returns the union of sketches of this library, this one among them or not. */
    Object union(Counter[] counters);

    double estimate();
  }

  Counter create() {
    return switch (this) {
      case DISTINCTLY -> new Distinctly(Sketch.create());
      case DISTINCTLY_HLL -> new Distinctly(distinctly.core.HyperLogLog.create(15));
      case HASH4J_ULL -> new Ull(UltraLogLog.create(14));
      case HASH4J_HLL -> new Hll(HyperLogLog.create(15));
      case DATASKETCHES_HLL -> new Hll8(new HllSketch(15, TgtHllType.HLL_8));
      case DATASKETCHES_CPC -> new Cpc(new CpcSketch(14));
    };
  }

  /** Returns so many sketches, each of its own random ids. */
  Counter[] filled(int sketches, int ids) {
    var random = new SplittableRandom(1);
    var counters = new Counter[sketches];
    for (int i = 0; i < sketches; i++) {
      counters[i] = create();
      counters[i].addAll(random.longs(ids).toArray());
    }
    return counters;
  }

  record Distinctly(Sketch sketch) implements Counter {
    @Override
    public void add(long id) {
      sketch.add(id);
    }

    @Override
    public void add(String id) {
      sketch.add(id);
    }

    @Override
    public void addAll(long[] ids) {
      sketch.addAll(ids);
    }

    @Override
    public Object union(Counter[] counters) {
      int precision = sketch.precision();
      Sketch union =
          sketch instanceof ExaLogLog
              ? Sketch.create(precision)
              : distinctly.core.HyperLogLog.create(precision);
      for (Counter counter : counters) {
        union.merge(((Distinctly) counter).sketch);
      }
      return union;
    }

    @Override
    public double estimate() {
      return sketch.estimate().value();
    }
  }

  record Ull(UltraLogLog sketch) implements Counter {
    @Override
    public void add(long id) {
      sketch.add(INTEGERS.hashLongToLong(id));
    }

    @Override
    public void add(String id) {
      sketch.add(hash(id));
    }

    @Override
    public Object union(Counter[] counters) {
      UltraLogLog union = UltraLogLog.create(sketch.getP());
      for (Counter counter : counters) {
        union.add(((Ull) counter).sketch);
      }
      return union;
    }

    @Override
    public double estimate() {
      return sketch.getDistinctCountEstimate();
    }
  }

  record Hll(HyperLogLog sketch) implements Counter {
    @Override
    public void add(long id) {
      sketch.add(INTEGERS.hashLongToLong(id));
    }

    @Override
    public void add(String id) {
      sketch.add(hash(id));
    }

    @Override
    public Object union(Counter[] counters) {
      HyperLogLog union = HyperLogLog.create(sketch.getP());
      for (Counter counter : counters) {
        union.add(((Hll) counter).sketch);
      }
      return union;
    }

    @Override
    public double estimate() {
      return sketch.getDistinctCountEstimate();
    }
  }

  record Hll8(HllSketch sketch) implements Counter {
    @Override
    public void add(long id) {
      sketch.update(id);
    }

    @Override
    public void add(String id) {
      sketch.update(id);
    }

    @Override
    public Object union(Counter[] counters) {
      var union = new Union(sketch.getLgConfigK());
      for (Counter counter : counters) {
        union.update(((Hll8) counter).sketch);
      }
      return union;
    }

    @Override
    public double estimate() {
      return sketch.getEstimate();
    }
  }

  record Cpc(CpcSketch sketch) implements Counter {
    @Override
    public void add(long id) {
      sketch.update(id);
    }

    @Override
    public void add(String id) {
      sketch.update(id);
    }

    @Override
    public Object union(Counter[] counters) {
      var union = new CpcUnion(sketch.getLgK());
      for (Counter counter : counters) {
        union.update(((Cpc) counter).sketch);
      }
      return union;
    }

    @Override
    public double estimate() {
      return sketch.getEstimate();
    }
  }
}
