/**
 * Distinctly's functions for Spark SQL, and a job that builds daily rollups.
 *
 * <p>One jar serves Spark 3.5 on Scala 2.12 and Spark 4 on Scala 2.13. Read {@code Seqs} before you
 * use a Spark method that takes or returns a {@code Seq}.
 */
@NullMarked
package distinctly.spark;

import org.jspecify.annotations.NullMarked;
