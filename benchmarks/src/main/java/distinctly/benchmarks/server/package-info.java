/** The server under load from this process, beside Valkey. */
@NullMarked
package distinctly.benchmarks.server;

import org.jspecify.annotations.NullMarked;
