/** The {@code distinctly} command: arguments in, tables out. It holds no counting logic. */
@NullMarked
package distinctly.cli;

import org.jspecify.annotations.NullMarked;
