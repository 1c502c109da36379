package distinctly.spark;

import static distinctly.spark.LocalSpark.rows;
import static distinctly.spark.LocalSpark.spark;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamingTest {
  @TempDir Path events;
  @TempDir Path checkpoint;

  private static Dataset<Row> aggregate(Dataset<Row> lines) {
    // One dense group, and more sparse ones than Spark aggregates by hashing.
    return lines
        .groupBy(expr("if(int(value) % 2 = 0, 0, int(value) % 400)").as("g"))
        .agg(expr("distinctly_sketch(value)"), expr("distinctly_count(value)"));
  }

  private void arrive(String file, long from, long to) throws Exception {
    Files.write(events.resolve(file), LongStream.range(from, to).mapToObj(Long::toString).toList());
  }

  /** Starts the query, lets it read what has arrived and stops it. Returns the rows it read. */
  private long catchUp() throws Exception {
    spark().conf().set("spark.sql.streaming.checkpointLocation", checkpoint.toString());
    StreamingQuery query =
        aggregate(spark().readStream().text(events.toString()))
            .writeStream()
            .outputMode("complete")
            .format("memory")
            .queryName("running")
            .trigger(Trigger.AvailableNow())
            .start();
    query.awaitTermination();
    return query.lastProgress().numInputRows();
  }

  @Test
  void anAggregationResumesFromItsCheckpoint() throws Exception {
    arrive("monday", 0, 20_000);
    assertThat(catchUp()).isEqualTo(20_000);
    arrive("tuesday", 15_000, 30_000);
    assertThat(catchUp()).isEqualTo(15_000);

    assertThat(rows("SELECT * FROM running"))
        .hasSize(201)
        .containsExactlyInAnyOrderElementsOf(
            aggregate(spark().read().text(events.toString())).collectAsList());
  }
}
