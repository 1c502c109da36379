package distinctly.cli;

import distinctly.core.Sketch;
import distinctly.input.Condition;
import distinctly.input.Group;
import distinctly.input.Grouper;
import distinctly.input.Summary;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** An argument of {@code overlap}: a sketch, a store or data, told apart by their first bytes. */
final class OverlapSource implements Closeable {
  /** What a source holds. */
  enum Kind {
    SKETCH,
    STORE,
    DATA
  }

  /** The ids that some conditions choose from a source. */
  static final class Side {
    final OverlapSource source;
    final List<String> id;
    final List<String> where;
    private final List<Condition> conditions;
    Sketch sketch = Sketch.create();

    /** How many records had an id, if they were read. */
    double records = Double.POSITIVE_INFINITY;

    Side(OverlapSource source, List<String> id, List<String> where) {
      this.source = source;
      this.id = id;
      this.where = where;
      try {
        conditions = where.stream().map(Condition::parse).toList();
      } catch (IllegalArgumentException e) {
        throw new UsageException(e);
      }
    }

    private boolean takes(List<String> columns, Group group) {
      for (Condition condition : conditions) {
        String value = group.values().get(columns.indexOf(condition.column()));
        if (Objects.toString(value, "").equals(condition.value()) != condition.equal()) {
          return false;
        }
      }
      return true;
    }
  }

  final Path path;
  final Kind kind;
  final boolean isPipe;

  /** Stays open after its first bytes are read, since a pipe cannot be read again. */
  private final InputStream stream;

  OverlapSource(Path path, Console console) throws IOException {
    this.path = path;
    boolean standard = SketchFile.isStandardStream(path);
    boolean file = !standard && Files.isRegularFile(path);
    isPipe = standard || (!file && Files.exists(path) && !Files.isDirectory(path));
    // Whatever else a path is, the readers of data know what to do with it or to say about it.
    InputStream raw = standard ? console.in : InputStream.nullInputStream();
    if (file) {
      raw = Files.newInputStream(path);
    } else if (isPipe && !standard) {
      raw = new FileInputStream(path.toFile()); // the other kind seeks, which a pipe refuses
    }
    stream = new BufferedInputStream(raw);
    stream.mark(SketchForm.HEAD_BYTES);
    byte[] head = stream.readNBytes(SketchForm.HEAD_BYTES);
    stream.reset();
    if (file && Stores.isDatabase(head)) {
      kind = Kind.STORE;
    } else {
      kind = SketchFile.holdsSketch(head) ? Kind.SKETCH : Kind.DATA;
    }
  }

  Sketch readSketch() throws IOException {
    return SketchFile.read(stream, toString()).sketch();
  }

  /** Fills one side or both in a single pass over the data. */
  Summary readData(List<Side> sides, Sketch empty, ReadingOptions reading, Console console) {
    List<String> columns =
        sides.stream()
            .flatMap(s -> s.conditions.stream())
            .map(Condition::column)
            .distinct()
            .toList();
    for (Side side : sides) {
      side.sketch = empty.copy();
      side.records = 0;
    }
    Grouper.Sink sort =
        (grouping, group) -> {
          for (Side side : sides) {
            if (side.takes(columns, group)) {
              side.sketch.merge(group.sketch());
              side.records += (double) group.ids();
            }
          }
        };
    var grouper = new Grouper(sides.get(0).id, List.of(columns), empty::copy).overflowTo(sort);
    List<Path> files = isPipe ? List.of() : List.of(path);
    Summary summary = reading.read(files, stream, console, input -> input.group(grouper));
    grouper.drain(sort);
    return summary;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  @Override
  public String toString() {
    return SketchFile.isStandardStream(path) ? "standard input" : path.toString();
  }
}
