/** Trino, Presto and their Airlift library. */
@NullMarked
package distinctly.interop.trino;

import org.jspecify.annotations.NullMarked;
