/** The flags of the questions about a store, for the command line and the server. */
@NullMarked
package distinctly.engine.flags;

import org.jspecify.annotations.NullMarked;
