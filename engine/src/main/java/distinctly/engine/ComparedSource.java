package distinctly.engine;

import distinctly.core.Sketch;
import distinctly.engine.file.OutputFile;
import distinctly.engine.file.SketchFile;
import distinctly.input.source.Source;
import distinctly.interop.SketchForm;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One source of a comparison: a sketch, a store or data, told apart by their first bytes. */
final class ComparedSource implements Closeable {
  /** What a source holds. */
  enum Kind {
    SKETCH,
    STORE,
    DATA
  }

  private final String name;
  final Path path;
  final Kind kind;
  final boolean isPipe;

  /** Stays open after its first bytes are read, since a pipe cannot be read again. */
  private final InputStream stream;

  ComparedSource(Path path, Data data) throws IOException {
    this.name = data.name(path);
    this.path = path;
    boolean standard = SketchFile.isStandardStream(path);
    boolean file = !standard && Files.isRegularFile(path);
    isPipe = standard || (!file && Files.exists(path) && !Files.isDirectory(path));
    // Whatever else a path is, the readers of data know what to do with it or to say about it.
    InputStream raw = standard ? data.stream : InputStream.nullInputStream();
    boolean store = file && OutputFile.isDatabase(path);
    if (file && !store) {
      raw = Files.newInputStream(path);
    } else if (isPipe && !standard) {
      raw = new FileInputStream(path.toFile()); // Files.newInputStream seeks, which a pipe refuses.
    }
    stream = new BufferedInputStream(raw);
    stream.mark(SketchForm.HEAD_BYTES);
    byte[] head = stream.readNBytes(SketchForm.HEAD_BYTES);
    stream.reset();
    if (store) {
      kind = Kind.STORE;
    } else {
      kind = SketchFile.holdsSketch(head) ? Kind.SKETCH : Kind.DATA;
    }
  }

  Sketch readSketch() throws IOException {
    return SketchFile.read(stream, name).sketch();
  }

  List<Source> asData() {
    return isPipe ? List.of(Source.once(name, stream)) : Source.list(path);
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  @Override
  public String toString() {
    return name;
  }
}
