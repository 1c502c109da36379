package distinctly.input.diagnostics;

import distinctly.grammar.Wording;
import distinctly.input.options.ErrorLimit;
import distinctly.input.record.FilePart;
import distinctly.input.result.InputException;
import distinctly.input.result.Summary;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The running totals of one read, over all files and threads, and what to tell the user. */
@SuppressWarnings("serial") // The collections are of serializable classes.
public final class ReadTotals implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int NOTES_OF_A_KIND = 4;

  private final ErrorLimit limit;

  /** The kind of each note. */
  private final Map<String, String> notes = new LinkedHashMap<>();

  private final Map<String, Integer> kinds = new HashMap<>();
  private final List<String> examples = new ArrayList<>();
  private long records;
  private long malformed;
  private long otherLines;
  private long kept;

  /** How many records each rule of {@code --humans} has removed. Empty without that option. */
  private final long[] notHuman;

  ReadTotals(ErrorLimit limit, boolean humans) {
    this.notHuman = new long[humans ? NotHuman.values().length : 0];
    this.limit = limit;
  }

  synchronized void clear() {
    notes.clear();
    kinds.clear();
    examples.clear();
    records = malformed = otherLines = kept = 0;
    Arrays.fill(notHuman, 0);
  }

  synchronized void add(FilePart part) {
    records += part.records;
    malformed += part.malformed;
    otherLines += part.otherLines;
    kept += part.kept;
    if (!limit.percent()) {
      checkLimit();
    }
  }

  /** Adds the totals of another read, which has ended. */
  public synchronized void add(ReadTotals other) {
    records += other.records;
    malformed += other.malformed;
    otherLines += other.otherLines;
    kept += other.kept;
    addNotHuman(other.notHuman);
    other.examples.forEach(this::example);
    other.notes.forEach(this::note);
  }

  /** Adds a number of records for each {@link NotHuman} rule. */
  public synchronized void addNotHuman(long[] removed) {
    for (int rule = 0; rule < removed.length; rule++) {
      notHuman[rule] += removed[rule];
    }
  }

  synchronized void example(String fault) {
    if (examples.size() < FilePart.EXAMPLES) {
      examples.add(fault);
    }
  }

  public void note(String note) {
    note(note, note);
  }

  /** Keeps a few notes of each kind, so that many harmless ones cannot hide a grave one. */
  public synchronized void note(String note, String kind) {
    if (!notes.containsKey(note)) {
      int before = kinds.getOrDefault(kind, 0);
      kinds.put(kind, Math.min(before + 1, NOTES_OF_A_KIND));
      notes.putIfAbsent(before < NOTES_OF_A_KIND ? note : "further such notes left out", kind);
    }
  }

  /** Throws if more records are malformed than may be. */
  public synchronized void checkLimit() {
    if (!limit.allows(malformed, records)) {
      throw new InputException(
          String.format(
              Locale.ROOT,
              "%,d of %s malformed, more than --max-errors %s allows; check --format, or raise"
                  + " the limit to skip them%s",
              malformed,
              Wording.count(records, "record") + (malformed == 1 ? " is" : " are"),
              limit,
              examples()));
    }
  }

  public synchronized Summary summary(long missing) {
    List<String> all = new ArrayList<>(notes.keySet());
    if (otherLines > 0) {
      all.add("skipped " + Wording.count(otherLines, "line") + " of other text among the records");
    }
    if (notHuman.length > 0 && records > 0) {
      all.add(NotHuman.note(notHuman));
    }
    if (missing > 0) {
      all.add("skipped " + Wording.count(missing, "record") + " without an id");
    }
    if (malformed > 0) {
      all.add("skipped " + Wording.count(malformed, "malformed record") + examples());
    }
    return new Summary(records, records - malformed - kept, missing, malformed, List.copyOf(all));
  }

  private String examples() {
    return "\n  " + String.join("\n  ", examples);
  }
}
