/** The subms-hyperloglog crate and its Java port. */
@NullMarked
package distinctly.interop.shll;

import org.jspecify.annotations.NullMarked;
