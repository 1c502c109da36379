/** BigQuery's HLL++ and the ZetaSketch library. */
@NullMarked
package distinctly.interop.bigquery;

import org.jspecify.annotations.NullMarked;
