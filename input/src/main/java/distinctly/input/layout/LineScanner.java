package distinctly.input.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.grammar.LogRole;
import distinctly.grammar.Numbers;
import distinctly.input.bytes.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Finds the fields of the lines that have one layout, for one thread. */
public final class LineScanner {
  public static final int MISFIT = -1;

  /** The start and the end of each field of the last line, and then those of a missing value. */
  public final int[] bounds;

  private final LineLayout layout;
  private final byte[] before;
  private final Step[] steps;
  private final int status;
  private final int size;

  /** The field at which the last line stopped fitting. */
  private int stuck;

  /** A field, prepared so that one comparison tells whether it ends in the usual way. */
  private static final class Step {
    final Field field;
    final byte[] after;
    final byte[] always;
    final boolean quoted;
    final boolean word;
    final boolean list;
    final boolean beforePort;
    final byte stop;
    final long stops;
    final int length;
    final long mask;
    final long expected;

    /** How many fields from this one on are unwanted, and have only this separator after them. */
    int run;

    Step(Field field, String previous, boolean last) {
      this.field = field;
      after = field.after().getBytes(UTF_8);
      always = field.always().getBytes(ISO_8859_1);
      quoted = previous.endsWith("\"") && field.after().startsWith("\"");
      word = previous.isEmpty() || previous.endsWith(" ");
      list = field.mayBeList();
      beforePort = field.after().equals(":") && LogRole.isAddress(field.name());
      // With nothing between them, a host ends where its path starts.
      stop = after.length > 0 ? after[0] : (byte) (!last ? '/' : field.loose() ? '\n' : ' ');
      stops = Words.repeat(stop & 0xFF);
      length = after.length;
      boolean usual =
          length < Long.BYTES && field.spaces() == 0 && !beforePort && always.length == 0;
      // The last field is followed by a line end, whose high bits are zero.
      mask =
          usual ? Words.mask(after.length) | (last ? 0xF0L << (Byte.SIZE * after.length) : 0) : 0;
      expected = usual ? Words.get(Arrays.copyOf(after, Long.BYTES), 0) : 1;
    }
  }

  /** Creates a scanner that finds every field. */
  public LineScanner(LineLayout layout) {
    this(layout, every(layout));
  }

  /** Creates a scanner that finds the wanted fields, and only checks that the others are there. */
  public LineScanner(LineLayout layout, BitSet wanted) {
    this.layout = layout;
    List<Field> fields = layout.fields();
    before = layout.before().getBytes(UTF_8);
    bounds = new int[2 * fields.size() + 2];
    steps = new Step[Math.max(layout.required(), wanted.length())];
    for (int i = 0; i < steps.length; i++) {
      String previous = i == 0 ? layout.before() : fields.get(i - 1).after();
      steps[i] = new Step(fields.get(i), previous, i + 1 == fields.size());
    }
    Map<LogRole, Integer> roles = layout.roles();
    // A table's columns may have these names and hold anything.
    boolean table = !layout.open() && roles.get(LogRole.REQUEST) == null;
    status = table ? fields.size() : roles.getOrDefault(LogRole.STATUS, fields.size());
    size = table ? fields.size() : roles.getOrDefault(LogRole.BYTES, fields.size());
    for (int i = steps.length - 2; i >= 0; i--) {
      Step step = steps[i];
      if (!wanted.get(i)
          && i != status
          && i != size
          && step.length == 1
          && !step.quoted
          && !step.list
          && step.mask != 0) {
        step.run = steps[i + 1].stop == step.stop ? steps[i + 1].run + 1 : 1;
      }
    }
  }

  private static BitSet every(LineLayout layout) {
    var every = new BitSet();
    every.set(0, layout.fields().size());
    return every;
  }

  /** Reads the line at {@code at}, and returns its end or {@link #MISFIT}. */
  public int scan(byte[] bytes, int at) {
    if (layout.prefixWords() > 0 || before.length > 0) {
      at = afterStart(bytes, at);
    }
    int[] found = bounds;
    for (int i = 0; i < steps.length && at != MISFIT; i++) {
      Step step = steps[i];
      int next = step.run > 1 ? afterRun(bytes, at, step) : MISFIT;
      if (next != MISFIT) {
        at = next;
        i += step.run - 1;
        continue;
      }
      int end =
          step.quoted ? Words.quoteOrControl(bytes, at) : Words.quoteOr(bytes, at, step.stops);
      if ((Words.get(bytes, end) & step.mask) == step.expected
          && (step.quoted
              ? bytes[end - 1] != '\\'
              : end > at && (!step.list || bytes[end - 1] != ','))) {
        found[2 * i] = at;
        found[2 * i + 1] = end;
        at = end + step.length;
      } else {
        at = unusualField(bytes, at, i);
      }
    }
    if (at == MISFIT || !isNumber(bytes, status) || !isNumber(bytes, size)) {
      return MISFIT;
    }
    return Words.isLineEnd(bytes[at]) ? at : endOfRest(bytes, at);
  }

  /** Counts separators a word at a time, and gives up at a quote, a line end or an empty field. */
  private static int afterRun(byte[] bytes, int at, Step step) {
    long previous = 0x80;
    for (int left = step.run; ; at += Long.BYTES) {
      long word = Words.get(bytes, at);
      long found = Words.allEqual(word, step.stops);
      long odd =
          (Words.quotesAndControls(word) & ~found) | (found & (found << Byte.SIZE | previous));
      found &= (odd & -odd) - 1;
      if (Long.bitCount(found) >= left) {
        for (; left > 1; left--) {
          found &= found - 1;
        }
        return at + Words.first(found) + 1;
      } else if (odd != 0) {
        return MISFIT;
      }
      left -= Long.bitCount(found);
      previous = found >>> (Long.SIZE - Byte.SIZE);
    }
  }

  /** Returns the place of the field at which the last line stopped fitting. */
  int stuck() {
    return stuck;
  }

  private int afterStart(byte[] bytes, int at) {
    stuck = 0;
    for (int word = 0; word < layout.prefixWords(); word++) {
      at = skipSpaces(bytes, Words.find(bytes, at, (byte) ' '));
    }
    return after(bytes, layout.padded() ? skipSpaces(bytes, at) : at, before, false);
  }

  private int endOfRest(byte[] bytes, int at) {
    int end = Words.lineEnd(bytes, at);
    return layout.open() || skipSpaces(bytes, at) == end ? end : MISFIT;
  }

  private boolean isNumber(byte[] bytes, int field) {
    int start = bounds[2 * field];
    int end = bounds[2 * field + 1];
    // The characters from + to 9 take in the signs, and the dash that stands for nothing.
    if (start == end
        || (bytes[start] >= '+'
            && bytes[start] <= '9'
            && (Numbers.isDigit(bytes[end - 1]) || end - start == 1))) {
      return true;
    }
    stuck = field;
    return false;
  }

  /** Reads any field, and returns where the next one starts or {@link #MISFIT}. */
  private int unusualField(byte[] bytes, int at, int i) {
    Step step = steps[i];
    boolean word = layout.padded() && step.word;
    at = word ? skipSpaces(bytes, at) : at;
    int ownQuote = word && bytes[at] == '"' ? 1 : 0;
    int start = at + ownQuote;
    boolean quoted = step.quoted || ownQuote > 0;
    boolean last = i + 1 == layout.fields().size();
    boolean mayEnd = i + 1 >= layout.required() && !last;
    int spaces = step.field.spaces();
    stuck = i;
    for (at = step.beforePort ? lastColon(bytes, start) : start; at != MISFIT; at++) {
      at = quoted ? Words.quoteOrEscape(bytes, at) : Words.find(bytes, at, step.stop);
      if (Words.isLineEnd(bytes[at])) {
        boolean absent = at == start && i >= layout.required();
        boolean whole = !quoted && (at > start || !word) && (mayEnd || step.after.length == 0);
        return absent || whole ? keep(i, start, at, at) : MISFIT;
      } else if (quoted && bytes[at] != '"') {
        at += bytes[at] == '\\' && !Words.isLineEnd(bytes[at + 1]) ? 1 : 0;
      } else if (bytes[at] != ' ' || !(spaces-- > 0 || (step.list && joins(bytes, start, at)))) {
        int next = after(bytes, at + ownQuote, step.after, mayEnd);
        // Old servers do not escape quotes, so one that does not end the field is part of it.
        boolean inner = quoted && (bytes[at + 1] & 0xFF) > ' ';
        if (next != MISFIT && !(inner && next == at + 1)) {
          boolean other =
              step.always.length > 0
                  && !Arrays.equals(bytes, start, at, step.always, 0, step.always.length);
          return other ? MISFIT : keep(i, start, at, next);
        } else if (!inner && !step.field.loose()) {
          break;
        }
      }
    }
    return MISFIT;
  }

  private int keep(int field, int start, int end, int next) {
    bounds[2 * field] = start;
    bounds[2 * field + 1] = end;
    return next;
  }

  /** Returns whether the space at {@code at} is inside a list: {@code a, b} or {@code a, b : c}. */
  static boolean joins(byte[] bytes, int start, int at) {
    return at > start
        && (bytes[at - 1] == ','
            || (bytes[at + 1] == ':' && bytes[at + 2] == ' ')
            || (at > start + 1 && bytes[at - 1] == ':' && bytes[at - 2] == ' '));
  }

  /** Finds the colon before a port, which an IPv6 address has others before. */
  private static int lastColon(byte[] bytes, int start) {
    int at = MISFIT;
    for (int next = start; bytes[next] > ' ' && bytes[next] != '|' && bytes[next] != ','; next++) {
      at = bytes[next] == ':' ? next : at;
    }
    return at;
  }

  /** Returns the end of some text that must stand at {@code at}, or {@link #MISFIT}. */
  private int after(byte[] bytes, int at, byte[] text, boolean mayEnd) {
    for (byte expected : text) {
      if (bytes[at] != expected) {
        return mayEnd && Words.isLineEnd(bytes[at]) ? at : MISFIT;
      }
      at = expected == ' ' && layout.padded() ? skipSpaces(bytes, at) : at + 1;
    }
    return at;
  }

  private static int skipSpaces(byte[] bytes, int at) {
    while (bytes[at] == ' ') {
      at++;
    }
    return at;
  }
}
