/** Events that keep coming: adding them to a store, and counting those of the last minutes. */
@NullMarked
package distinctly.engine.live;

import org.jspecify.annotations.NullMarked;
