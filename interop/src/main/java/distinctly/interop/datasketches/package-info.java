/** Apache DataSketches HLL, which Spark and Druid use. */
@NullMarked
package distinctly.interop.datasketches;

import org.jspecify.annotations.NullMarked;
