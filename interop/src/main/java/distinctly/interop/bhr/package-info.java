/** Mozilla's Background Hang Reporter. */
@NullMarked
package distinctly.interop.bhr;

import org.jspecify.annotations.NullMarked;
