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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    final List<String> where;
    private final List<Condition> conditions;
    private final Map<List<Match>, Part> parts = new HashMap<>();
    List<String> id;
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

    private void add(List<String> columns, Group group) {
      List<Match> matches = new ArrayList<>();
      for (Condition condition : conditions) {
        String value = group.values().get(columns.indexOf(condition.column()));
        matches.add(Match.of(condition, Objects.toString(value, "")));
      }
      Part part = parts.computeIfAbsent(matches, unused -> new Part(sketch.copy()));
      part.sketch.merge(group.sketch());
      part.records += group.ids();
    }

    /** As in a store, 120.0 is the number 120 unless some record has that very text. */
    private void choose() {
      List<List<Match>> chosen = new ArrayList<>(parts.keySet());
      for (int i = 0; i < conditions.size(); i++) {
        int at = i;
        boolean isText = parts.keySet().stream().anyMatch(key -> key.get(at) == Match.TEXT);
        Match meant = isText ? Match.TEXT : Match.NUMBER;
        chosen.removeIf(key -> (key.get(at) == meant) != conditions.get(at).equal());
      }
      records = 0;
      parts.forEach(
          (key, part) -> {
            if (chosen.contains(key)) {
              sketch.merge(part.sketch);
              records += (double) part.records;
            }
          });
    }
  }

  /** How a record's value equals that of a condition. */
  private enum Match {
    TEXT,
    NUMBER,
    NONE;

    static Match of(Condition condition, String value) {
      if (value.equals(condition.value())) {
        return TEXT;
      }
      return value.equals(condition.valueAsNumber()) ? NUMBER : NONE;
    }
  }

  /** The records that match a side's conditions in one way. */
  private static final class Part {
    final Sketch sketch;
    long records;

    Part(Sketch sketch) {
      this.sketch = sketch;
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
    }
    Grouper.Sink sort = (grouping, group) -> sides.forEach(side -> side.add(columns, group));
    var grouper = new Grouper(sides.get(0).id, List.of(columns), empty::copy).overflowTo(sort);
    List<Path> files = isPipe ? List.of() : List.of(path);
    Summary summary = reading.read(files, stream, console, input -> input.group(grouper));
    grouper.drain(sort);
    sides.forEach(Side::choose);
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
