/** The sketches of other systems. Start at {@link distinctly.interop.Dialect}. */
@NullMarked
package distinctly.interop;

import org.jspecify.annotations.NullMarked;
