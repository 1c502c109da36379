/** What all dialects share. A dialect implements {@link distinctly.interop.common.Format}. */
@NullMarked
package distinctly.interop.common;

import org.jspecify.annotations.NullMarked;
