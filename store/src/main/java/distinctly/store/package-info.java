/** Sketches per key and day in one SQLite file. Start at {@link distinctly.store.Store}. */
@NullMarked
package distinctly.store;

import org.jspecify.annotations.NullMarked;
