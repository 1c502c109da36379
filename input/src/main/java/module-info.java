/**
 * Files to records, in parallel, and records to sketches. Start at {@link distinctly.input.Input}.
 */
@SuppressWarnings("requires-automatic") // SLF4J has no module descriptor.
module distinctly.input {
  requires transitive distinctly.core;
  requires transitive distinctly.grammar;
  requires com.fasterxml.aalto;
  requires com.github.luben.zstd_jni;
  requires java.xml;
  requires org.apache.commons.compress;
  requires org.apache.commons.io;
  requires org.codehaus.stax2;
  // Parquet brings it along, and the module of sqlite-jdbc fails if it finds it on the class path.
  requires org.slf4j;
  requires org.tukaani.xz;
  requires static info.picocli;
  requires static org.jspecify;

  exports distinctly.input;
  exports distinctly.input.group;
  exports distinctly.input.options;
  exports distinctly.input.result;
  exports distinctly.input.source;
}
