package distinctly.spark;

import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.util.LongAccumulator;

/**
 * What became of a rollup's records. Spark adds up every task that succeeds, so one that it runs
 * again after losing its output counts twice here, though not in any sketch.
 */
record RecordCounts(
    boolean skipMalformed, LongAccumulator used, LongAccumulator missing, LongAccumulator malformed)
    implements Serializable {

  RecordCounts(SparkContext spark, boolean skipMalformed) {
    this(
        skipMalformed,
        spark.longAccumulator("records used"),
        spark.longAccumulator("records without an id or a time"),
        spark.longAccumulator("malformed records"));
  }

  /** Counts lines that cannot be read, or fails the job unless they are to be skipped. */
  void reject(int lines, String reason) {
    if (!skipMalformed) {
      throw new MalformedRecordException(reason + ". To skip such records, pass --skip-malformed");
    }
    malformed.add(lines);
  }

  long total() {
    return used.sum() + missing.sum() + malformed.sum();
  }
}
