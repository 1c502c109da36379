/** The hll extension of PostgreSQL. */
@NullMarked
package distinctly.interop.postgres;

import org.jspecify.annotations.NullMarked;
