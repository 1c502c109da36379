package distinctly.store;

import distinctly.grammar.Condition;
import distinctly.grammar.NearestValues;
import distinctly.grammar.Wording;
import distinctly.store.cells.Period;
import distinctly.store.days.Grouping;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;

/** What a reader must know about the days and keys behind an answer. */
final class AnswerNotes {
  private AnswerNotes() {}

  /** Returns a sentence for each value that a query's conditions name and no key has. */
  static List<String> unmetConditions(
      Query query, Grouping grouping, KeyNumbers keys, Supplier<List<Period>> counted) {
    List<String> notes = new ArrayList<>();
    for (Condition condition : query.conditions) {
      if (condition.expectsValue() && !keys.hasValue(grouping, condition, counted)) {
        var nearest = new NearestValues(condition);
        boolean[] spelledOtherwise = {false};
        keys.forEach(
            grouping,
            (key, number) -> {
              String value = key.value(condition.column());
              spelledOtherwise[0] |= condition.names(value);
              nearest.offer(value);
            });
        if (!spelledOtherwise[0]) {
          notes.add(nearest.note("key"));
        }
      }
    }
    return notes;
  }

  /** Returns sentences on the events that a key lacks between two days. */
  static List<String> gaps(Grouping grouping, Catalog catalog, LocalDate first, LocalDate last) {
    List<String> notes = new ArrayList<>();
    NavigableSet<LocalDate> population = catalog.populationDays().subSet(first, true, last, true);
    NavigableSet<LocalDate> partial = grouping.partialDays().subSet(first, true, last, true);
    if (!partial.isEmpty()) {
      notes.add(
          "this key lacks events of "
              + Wording.days(partial)
              + (population.isEmpty()
                  ? ", and its shares leave those events out"
                  : ", so its counts and shares are too low"));
    }
    if (catalog.populationDays().isEmpty()) {
      return notes;
    }
    var eventsOnly = new TreeSet<>(grouping.days().subSet(first, true, last, true));
    eventsOnly.removeAll(catalog.populationDays());
    if (!eventsOnly.isEmpty()) {
      notes.add(
          "no --everybody file was ingested for "
              + Wording.days(eventsOnly)
              + ", so everybody is too few and shares are too high");
    }
    return notes;
  }

  /** Names the days whose dates look wrong, if there are any. */
  static Optional<String> wrongDates(
      NavigableSet<LocalDate> days, NavigableSet<LocalDate> believable) {
    if (believable.size() == days.size()) {
      return Optional.empty();
    }
    var doubtful = new TreeSet<>(days);
    doubtful.removeAll(believable);
    return Optional.of(
        doubtful.size() == 1
            ? "passed over " + doubtful.first() + ", which looks like a wrong date"
            : "passed over %s days whose dates look wrong, from %s to %s"
                .formatted(doubtful.size(), doubtful.first(), doubtful.last()));
  }
}
