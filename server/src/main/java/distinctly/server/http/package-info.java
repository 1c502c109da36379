/** HTTP within limits on connections, time and memory. It knows nothing of stores. */
@NullMarked
package distinctly.server.http;

import org.jspecify.annotations.NullMarked;
