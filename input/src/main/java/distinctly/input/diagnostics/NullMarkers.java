package distinctly.input.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.core.Sketch;
import distinctly.grammar.Numbers;
import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Notices an id such as {@code NA} that may stand for nobody. It could be somebody's name, so it is
 * only reported, and only if a sample has it far more often than other ids.
 */
public final class NullMarkers implements Serializable {
  private static final long serialVersionUID = 1;
  private static final List<String> MARKERS =
      List.of("NA", "N/A", "NaN", "nan", "null", "NULL", "None", "nil", "undefined", "\\N");
  private static final int LONGEST = "undefined".length();

  /** The sample is the first lines of every so many parts, from the first marker on. */
  private static final int LINES = 4096;

  private static final int PARTS_APART = 64;
  private static final int MOST_IDS = 1 << 18;

  private static final int SUSPICIOUS_TIMES = 3;

  private final long[] counts = new long[MARKERS.size()];
  private final long[] words = new long[MARKERS.size()];
  private transient Sketch others = Sketch.create(8);
  private long otherCount;
  private boolean anyMarker;

  NullMarkers() {
    for (int i = 0; i < words.length; i++) {
      words[i] = Words.get(Arrays.copyOf(MARKERS.get(i).getBytes(UTF_8), LONGEST), 0);
    }
  }

  public void sample(RowBatch batch, Column id) {
    if (batch.part.index % PARTS_APART == 0 && batch.lines[0] < LINES && id.isText()) {
      id.loadText();
      add(batch, id);
    }
  }

  private synchronized void add(RowBatch batch, Column id) {
    for (int i = 0; i < batch.chosen && !anyMarker; i++) {
      anyMarker = marker(id, batch.rows[i]) >= 0;
    }
    for (int i = 0; i < batch.chosen && anyMarker && otherCount < MOST_IDS; i++) {
      int row = batch.rows[i];
      int marker = marker(id, row);
      if (marker >= 0) {
        counts[marker]++;
      } else if (id.starts[row] < id.ends[row]) {
        others.add(id.bytes, id.starts[row], id.ends[row] - id.starts[row]);
        otherCount++;
      }
    }
  }

  /** Adds the sample of another read, which has ended. */
  public synchronized void add(NullMarkers other) {
    Arrays.setAll(counts, i -> counts[i] + other.counts[i]);
    others.merge(other.others);
    otherCount += other.otherCount;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeObject(others.toRawBytes());
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    others = Sketch.fromBytes((byte[]) in.readObject());
  }

  /** Returns the place of a row's value among the markers, or -1. */
  private int marker(Column id, int row) {
    int length = id.ends[row] - id.starts[row];
    if (length > LONGEST || Numbers.isDigit(id.bytes[id.starts[row]])) {
      return -1;
    }
    long word = Words.prefix(id.bytes, id.starts[row], length);
    for (int i = 0; i < words.length; i++) {
      if (words[i] == word && MARKERS.get(i).length() == length) {
        return i;
      }
    }
    return -1;
  }

  /** Returns a sentence for each marker that is suspiciously frequent. */
  public synchronized List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] >= SUSPICIOUS_TIMES
          && counts[i] * Math.round(others.estimate().value()) >= SUSPICIOUS_TIMES * otherCount) {
        notes.add(
            ("counted '%s' as an id, though it is far more frequent than others; if it means"
                    + " nobody, pass --null '%1$s'")
                .formatted(MARKERS.get(i)));
      }
    }
    return notes;
  }
}
