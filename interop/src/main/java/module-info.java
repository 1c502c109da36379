/** The sketches of other systems. Start at {@link distinctly.interop.Dialect}. */
module distinctly.interop {
  requires transitive distinctly.core;
  requires com.dynatrace.hash4j;
  requires static org.jspecify;

  exports distinctly.interop;
}
