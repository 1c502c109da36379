package distinctly.cli.sketch;

import distinctly.cli.console.Console;
import distinctly.core.Sketch;
import distinctly.engine.Answer;
import distinctly.engine.file.OutputFile;
import distinctly.engine.file.SketchFile;
import distinctly.interop.SketchForm;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command writes its sketch, and in which form. An option that was not given is null. */
final class SketchOutput {
  @Option(
      names = "-o",
      paramLabel = "OUT",
      description = "Write the sketch to this file, or with - to standard output.")
  @Nullable Path path;

  @Option(
      names = "--as",
      paramLabel = "FORM",
      description = "Write it raw (the default), or as hex, psql (hex after \\x) or base64.")
  @Nullable SketchForm form;

  /** Returns the path, having checked that a sketch can go there. */
  Path check(Console console) throws IOException {
    if (path == null) {
      throw new IllegalArgumentException("say where to write the sketch: -o OUT");
    } else if (!SketchFile.isStandardStream(path)) {
      OutputFile.checkWritable(path);
    } else if (console.outIsTerminal && (form == null || form == SketchForm.RAW)) {
      throw new IllegalArgumentException("a raw sketch would garble the terminal: add --as base64");
    }
    return path;
  }

  void write(Answer<Sketch> answer, Console console) throws IOException {
    answer.notes().forEach(console::note);
    Sketch sketch = answer.rows().get(0);
    Path target = check(console);
    byte[] contents = (form == null ? SketchForm.RAW : form).encode(sketch.toBytes());
    if (SketchFile.isStandardStream(target)) {
      console.binaryOut.write(contents);
    } else {
      OutputFile.writePrivate(target, contents);
    }
  }
}
