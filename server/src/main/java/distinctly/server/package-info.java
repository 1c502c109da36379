/** A store behind HTTP: events in, answers out. Start at {@link distinctly.server.Server}. */
@NullMarked
package distinctly.server;

import org.jspecify.annotations.NullMarked;
