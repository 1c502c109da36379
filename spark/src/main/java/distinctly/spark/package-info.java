/**
 * Distinctly's functions for Spark SQL, and a job that builds daily rollups.
 *
 * <p>One jar serves Spark 3.5 on Scala 2.12 and Spark 4 on Scala 2.13. The two disagree on what
 * {@code Seq} means, so nothing here may call a Spark method that takes or returns one; {@link
 * distinctly.spark.Call} explains how such methods are overridden.
 */
@NullMarked
package distinctly.spark;

import org.jspecify.annotations.NullMarked;
