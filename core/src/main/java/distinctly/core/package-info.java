/** Sketches that count distinct ids. Start at {@link distinctly.core.Sketch}. */
@NullMarked
package distinctly.core;

import org.jspecify.annotations.NullMarked;
