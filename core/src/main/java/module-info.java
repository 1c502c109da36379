/** Sketches that count distinct ids. Start at {@link distinctly.core.Sketch}. */
module distinctly.core {
  requires com.dynatrace.hash4j;
  requires static org.jspecify;

  exports distinctly.core;
}
