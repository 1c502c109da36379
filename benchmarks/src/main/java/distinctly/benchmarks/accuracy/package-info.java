/** Seeded simulations that measure every table and plot of docs/accuracy.md. */
@NullMarked
package distinctly.benchmarks.accuracy;

import org.jspecify.annotations.NullMarked;
