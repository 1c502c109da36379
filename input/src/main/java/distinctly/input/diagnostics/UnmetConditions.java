package distinctly.input.diagnostics;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.Condition;
import distinctly.grammar.IdGuard;
import distinctly.grammar.NearestValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds, over all files and threads, the values that conditions name and no record has. */
public final class UnmetConditions {
  /** Enough to show the values of a column of categories, and few enough to cost no time. */
  private static final int MOST_OFFERS = 5000;

  private final Map<String, Watch> watches = new LinkedHashMap<>();

  /** The search for one condition's value. */
  public static final class Watch {
    public volatile boolean seen;
    private final Condition condition;
    private final NearestValues nearest;
    private int offersLeft = MOST_OFFERS;

    private Watch(Condition condition) {
      this.condition = condition;
      this.nearest = new NearestValues(condition);

      this.seen = !condition.expectsValue();
    }

    public synchronized boolean wantsOthers() {
      return offersLeft > 0;
    }

    public synchronized void offer(String value) {
      offersLeft--;
      nearest.offer(value);
    }

    private synchronized String note(IdGuard guard) {
      boolean ofIds = guard.mayShow(condition.column());
      // Days are derived only for the records that meet the other conditions.
      return (ofIds ? new NearestValues(condition) : nearest)
          .note(ColumnNames.isDerived(condition.column()) ? "chosen record" : "record");
    }
  }

  UnmetConditions(List<Condition> conditions) {
    for (Condition condition : conditions) {
      if (condition.expectsValue()) {
        watch(condition);
      }
    }
  }

  /** Returns the search for a condition that names a value in some file. */
  public synchronized Watch watch(Condition condition) {
    return watches.computeIfAbsent(condition.toString(), text -> new Watch(condition));
  }

  /** Returns whether some value has not been seen so far. */
  public synchronized boolean any() {
    for (Watch watch : watches.values()) {
      if (!watch.seen) {
        return true;
      }
    }
    return false;
  }

  /** Returns a sentence for each condition whose value has not been seen. None shows an id. */
  public synchronized Map<String, String> notes(IdGuard guard) {
    Map<String, String> notes = new LinkedHashMap<>();
    for (Watch watch : watches.values()) {
      if (!watch.seen) {
        notes.put(watch.condition.toString(), watch.note(guard));
      }
    }
    return notes;
  }
}
