package distinctly.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The quoting under which a table's first rows are the most regular.
 *
 * @param rivals the others that those rows do not rule out, so that a later row may need one
 */
record CsvQuotes(Quoting quoting, byte separator, List<Quoting> rivals) {
  private static final int SAMPLE_BYTES = 1 << 16;

  /** How many records do not fit the rest, the cells in all, and whether a rule was broken. */
  private record Trial(int misfits, int cells, boolean faulty) {}

  /** Chooses between the standard quoting and the others given. */
  static CsvQuotes of(Block head, byte separator, List<Quoting> others) throws IOException {
    int size = Math.min(head.length, SAMPLE_BYTES);
    String sample = new String(head.bytes, 0, size, StandardCharsets.ISO_8859_1);
    boolean escapes = hasEscape(sample, separator);
    List<Quoting> rivals = new ArrayList<>(others);
    Quoting best = Quoting.STANDARD;
    Quoting tied = null;
    Trial fewest = null;
    for (Quoting other : others) {
      if (other == Quoting.NONE ? sample.indexOf('"') < 0 : !escapes) {
        continue;
      }
      fewest = fewest == null ? trial(best, separator, head, size) : fewest;
      Trial trial = trial(other, separator, head, size);
      if (trial.misfits > fewest.misfits) {
        rivals.remove(other);
      } else if (trial.misfits < fewest.misfits && !trial.faulty) {
        // A quote that a faulty one leaves open may have swallowed the other misfits.
        best = other;
        fewest = trial;
        tied = null;
      } else if (trial.cells != fewest.cells && !trial.faulty && tied == null) {
        tied = other;
      }
    }
    if (tied != null) {
      throw new IOException(doubt("the rows", best, tied));
    }
    return new CsvQuotes(best, separator, best == Quoting.STANDARD ? rivals : List.of());
  }

  private static boolean hasEscape(String text, byte separator) {
    int at = text.indexOf('\\');
    for (; at >= 0 && at + 1 < text.length(); at = text.indexOf('\\', at + 2)) {
      char next = text.charAt(at + 1);
      if (next == '"' || next == separator || next == '\n' || next == '\r') {
        return true;
      }
    }
    return false;
  }

  private static Trial trial(Quoting quoting, byte separator, Block head, int size) {
    CsvRewriter reader = new CsvRewriter(quoting, separator);
    Map<Integer, Integer> widths = new HashMap<>();
    int records = 0;
    int usual = 0;
    int cells = 0;
    boolean faulty = false;
    for (int at = 0; at != CsvRewriter.UNFINISHED && at < size; ) {
      at = reader.record(head.bytes, at, head.length);
      cells += reader.used > 0 ? reader.cells : 0;
      if (reader.faulty) {
        faulty = true;
        records++;
      } else if (reader.used > 0) {
        records++;
        widths.put(reader.cells, widths.getOrDefault(reader.cells, 0) + 1);
        usual = Math.max(usual, widths.getOrDefault(reader.cells, 0));
      }
    }
    return new Trial(records - usual, cells, faulty);
  }

  /**
   * Returns a message if a rival makes other, sound rows of an odd one that has {@code cells}
   * cells. It is too late to change over, since the rows before it have been counted.
   */
  @Nullable String doubt(Block block, int start, int end, int cells, int width) {
    for (int i = 0; i < rivals.size(); i++) {
      Quoting rival = rivals.get(i);
      int at = rival == Quoting.ESCAPES ? continued(block.bytes, start) : start;
      CsvRewriter reader = new CsvRewriter(rival, separator);
      boolean sound = true;
      boolean escaped = false;
      int found = 0;
      while (sound && at <= end) {
        at = reader.record(block.bytes, at, block.length);
        sound =
            !reader.faulty && (reader.used == 0 || (reader.used <= width && width <= reader.cells));
        escaped |= reader.escaped;
        found += reader.used == 0 ? 0 : reader.cells;
      }
      if (sound && (escaped || (rival == Quoting.NONE && found != cells))) {
        return doubt("this row", Quoting.STANDARD, rival);
      }
    }
    return null;
  }

  /** Moves back over the lines that end with a backslash. */
  private static int continued(byte[] bytes, int start) {
    while (start >= 2 && bytes[start - 2] == '\\') {
      start -= 2;
      while (start > 0 && bytes[start - 1] != '\n') {
        start--;
      }
    }
    return start;
  }

  private static String doubt(String rows, Quoting one, Quoting other) {
    return String.format(
        "%s can be read in two ways; pass %s, or %s", rows, remedy(other), remedy(one));
  }

  private static String remedy(Quoting quoting) {
    return option(quoting) + " if " + meaning(quoting);
  }

  InputStream standardize(InputStream text) {
    return new CsvRewriter(quoting, separator).rewrite(text);
  }

  String note() {
    return "read with " + option(quoting) + ", as the first rows show that " + meaning(quoting);
  }

  private static String option(Quoting quoting) {
    return "--quoting " + quoting.name().toLowerCase(Locale.ROOT);
  }

  private static String meaning(Quoting quoting) {
    return switch (quoting) {
      case STANDARD -> "quotes enclose values and backslashes are plain text";
      case BACKSLASH -> "a backslash escapes a quote";
      case NONE -> "quotes are plain text";
      case ESCAPES -> "a backslash escapes a separator or line break";
    };
  }
}
