package distinctly.spark;

import static distinctly.spark.DistinctlyFunctions.distinctlyMerge;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_from_unix_date;
import static org.apache.spark.sql.functions.lit;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What a rollup computes, as its tasks receive it.
 *
 * @param keys each key's columns; the empty key stands for everybody
 */
record RollupPlan(
    List<String> id,
    String time,
    List<List<String>> keys,
    ZoneId zone,
    @Nullable String timeFormat,
    Recipe recipe,
    RecordCounts counts)
    implements Serializable {

  /** Returns the columns to read, each once. */
  List<String> columns() {
    return Stream.concat(Stream.of(id, List.of(time)), keys.stream())
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** Reads all the events now, and returns the rows that {@code distinctly store import} loads. */
  Dataset<Row> run(SparkSession spark, Events.Selection input) {
    StructType schema = input.schema();
    // Refuses a bad type or format here, before any task starts.
    new DailySketches(this, schema, Collections.emptyIterator(), 0);
    JavaRDD<Row> partials =
        input
            .rows()
            .mapPartitions(
                rows -> new DailySketches(this, schema, rows, SketchTable.defaultAllowance()));
    DistinctlyExtensions.register(spark);
    // An adaptive plan runs up to its last shuffle as soon as it is asked for its RDD.
    spark.conf().set("spark.sql.adaptive.enabled", true);
    Dataset<Row> merged =
        spark
            .createDataFrame(partials, DailySketches.SCHEMA)
            .groupBy("epoch_day", "key")
            .agg(distinctlyMerge(col("sketch")).as("sketch"));
    return spark
        .createDataFrame(merged.javaRDD(), merged.schema())
        .select(date_from_unix_date(col("epoch_day")).as("day"), col("key"), col("sketch"))
        .withColumn("id_columns", lit(String.join(",", id)))
        .withColumn("zone", lit(zone.getId()));
  }
}
