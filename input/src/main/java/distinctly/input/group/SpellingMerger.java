package distinctly.input.group;

import distinctly.grammar.Spellings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Unites the groups whose values differ only in how a whole number is written: 120 and 120.0. */
final class SpellingMerger {
  private final List<Spellings> spellings = new ArrayList<>();
  private final Map<List<@Nullable String>, Group> united = new HashMap<>();
  private boolean any;

  SpellingMerger(int columns) {
    while (spellings.size() < columns) {
      spellings.add(new Spellings());
    }
  }

  /**
   * Takes note of the spellings in a table's keys. All tables come before the first group, and
   * threads may share them.
   */
  void learn(KeyTable keys) {
    for (int key = 0; key < keys.size; key++) {
      long[] words = keys.words(key);
      for (int column = 0, at = keys.start(key); column < spellings.size(); column++) {
        if (GroupKeys.hasPointOrPlus(words, at)) {
          learn(column, GroupKeys.value(words, at));
        }
        at = GroupKeys.next(words, at);
      }
    }
  }

  private synchronized void learn(int column, @Nullable String value) {
    spellings.get(column).add(value);
    any |= !spellings.get(column).isEmpty();
  }

  /** Returns whether some group may have a twin. */
  boolean isNeeded() {
    return any;
  }

  /**
   * Takes over a group if it may have a twin, and returns whether it did. Threads may share this.
   */
  boolean absorb(Group group) {
    if (!any) {
      return false;
    }
    List<@Nullable String> values = group.values();
    boolean respelled = false;
    for (int column = 0; column < values.size(); column++) {
      String shown = spellings.get(column).shown(values.get(column));
      if (shown != null) {
        values.set(column, shown);
        respelled = true;
      }
    }
    if (respelled) {
      synchronized (united) {
        Group twin = united.get(values);
        united.put(values, twin == null ? group.with(values) : twin.plus(group));
      }
    }
    return respelled;
  }

  Collection<Group> groups() {
    return united.values();
  }
}
