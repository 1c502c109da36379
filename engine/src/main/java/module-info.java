/** What a user asks for, as plain Java calls. Start at {@link distinctly.engine.Engine}. */
module distinctly.engine {
  requires transitive distinctly.input;
  requires transitive distinctly.interop;
  requires transitive distinctly.store;
  requires com.fasterxml.jackson.core;
  requires static info.picocli;
  requires static org.jspecify;

  exports distinctly.engine;
  exports distinctly.engine.file;
  exports distinctly.engine.live;
}
