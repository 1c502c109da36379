/**
 * Files to records, in parallel, and records to sketches. Start at {@link distinctly.input.Input}.
 */
@NullMarked
package distinctly.input;

import org.jspecify.annotations.NullMarked;
