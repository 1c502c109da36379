package distinctly.benchmarks;

import distinctly.core.Sketch;
import java.util.Locale;
import java.util.SplittableRandom;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;

/** Prints the mean stored size of sketches of equal error, headers included. */
public final class Sizes {
  private static final int SKETCHES = 50;
  private static final int CPC_LG_K = 14;
  private static final int HLL_LG_K = 15;

  private Sizes() {}

  /** Takes no arguments. */
  public static void main(String[] arguments) {
    System.out.println("ids\tDistinctly\tDataSketches CPC\tDataSketches HLL_4");
    double[] bytes = {};
    for (int ids = 1; ids <= 1_000_000; ids *= 10) {
      bytes = meanBytes(ids);
      System.out.printf(Locale.ROOT, "%d\t%.0f\t%.0f\t%.0f%n", ids, bytes[0], bytes[1], bytes[2]);
    }
    // The variances that theory gives each sketch once it has been merged.
    System.out.printf(
        Locale.ROOT,
        "bits x variance\t%.2f\t%.2f\t%.2f%n",
        8 * bytes[0] * Math.pow(Sketch.create().standardError(), 2),
        8 * bytes[1] * Math.pow(Math.log(2), 2) / (1 << CPC_LG_K),
        8 * bytes[2] * (3 * Math.log(2) - 1) / (1 << HLL_LG_K));
  }

  private static double[] meanBytes(int ids) {
    var random = new SplittableRandom(ids);
    double[] bytes = new double[3];
    for (int run = 0; run < SKETCHES; run++) {
      Sketch ours = Sketch.create();
      var cpc = new CpcSketch(CPC_LG_K);
      var hll = new HllSketch(HLL_LG_K, TgtHllType.HLL_4);
      for (long id : random.longs(ids).toArray()) {
        ours.add(id);
        cpc.update(id);
        hll.update(id);
      }
      bytes[0] += ours.toBytes().length / (double) SKETCHES;
      bytes[1] += cpc.toByteArray().length / (double) SKETCHES;
      bytes[2] += hll.toCompactByteArray().length / (double) SKETCHES;
    }
    return bytes;
  }
}
