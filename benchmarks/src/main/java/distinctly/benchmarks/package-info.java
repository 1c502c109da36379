/** Speed, size and accuracy, measured beside other libraries and programs. */
@NullMarked
package distinctly.benchmarks;

import org.jspecify.annotations.NullMarked;
