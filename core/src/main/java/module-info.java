/** Sketches that count distinct ids. Start at {@link distinctly.core.Sketch}. */
@SuppressWarnings("module") // distinctly.input is compiled later.
module distinctly.core {
  requires com.dynatrace.hash4j;
  requires static org.jspecify;

  exports distinctly.core;
  exports distinctly.core.hash to
      distinctly.input;
}
