/** XXH3 for short ids, and bytes and digits read or written eight at a time. */
@NullMarked
package distinctly.core.hash;

import org.jspecify.annotations.NullMarked;
