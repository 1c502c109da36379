/** Redis and Valkey. */
@NullMarked
package distinctly.interop.redis;

import org.jspecify.annotations.NullMarked;
