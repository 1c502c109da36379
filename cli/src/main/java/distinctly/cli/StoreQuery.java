package distinctly.cli;

import distinctly.input.Condition;
import distinctly.store.Query;
import distinctly.store.Snapshot;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a store's keys and days. */
final class StoreQuery {
  @Option(
      names = "--where",
      paramLabel = "COL=VALUE",
      order = 10,
      description = "Count only keys with this value, or with COL!=VALUE without it. Repeatable.")
  List<String> where = new ArrayList<>();

  @Option(
      names = {"--as-of", "--to"},
      paramLabel = "DATE",
      order = 11,
      description = "The last day, as 2026-01-31. Default: the newest day with data.")
  private @Nullable String asOf;

  @Option(names = "--from", paramLabel = "DATE", order = 12, description = "The first day.")
  private @Nullable String from;

  /** Narrows a query to the keys that meet the conditions. */
  Query narrow(Query query, Snapshot snapshot) {
    for (String text : where) {
      query = narrow(query, text, snapshot, last(snapshot));
    }
    return query;
  }

  /** Takes 120.0 for the number 120, unless the store has had that very text by the last day. */
  static Query narrow(Query query, String text, Snapshot snapshot, LocalDate last) {
    Condition condition = Condition.parse(text);
    String column = condition.column();
    String value = condition.value();
    Query asTyped = Query.everybody().where(column, value).windows(Query.MAX_WINDOW).asOf(last);
    if (!value.equals(condition.valueAsNumber()) && snapshot.union(asTyped).isEmpty()) {
      value = condition.valueAsNumber();
    }
    return condition.equal() ? query.where(column, value) : query.whereNot(column, value);
  }

  LocalDate last(Snapshot snapshot) {
    return asOf == null ? snapshot.newestDay() : date(asOf);
  }

  boolean hasFirst() {
    return from != null;
  }

  /** Returns the first day: by default the first with data for the query, if that is in time. */
  LocalDate first(Snapshot snapshot, Query query) {
    LocalDate last = last(snapshot);
    if (from == null) {
      LocalDate first = since(snapshot, query);
      return first == null || first.isAfter(last) ? last : first;
    }
    if (date(from).isAfter(last)) {
      throw new UsageException("--from " + from + " is after the last day, " + last);
    }
    return date(from);
  }

  /** Returns a query's first day with data, past any early ones whose dates look wrong. */
  static @Nullable LocalDate since(Snapshot snapshot, Query query) {
    NavigableSet<LocalDate> believable = snapshot.believableDays();
    return snapshot.days(query).ceiling(believable.isEmpty() ? LocalDate.MIN : believable.first());
  }

  /** Returns what the user should know about the days behind the answer to a query. */
  List<String> notes(Snapshot snapshot, Query query) {
    List<String> notes = new ArrayList<>();
    String doubts = doubts(snapshot);
    if (asOf == null && doubts != null) {
      notes.add(doubts + "; choose other days with --from and --as-of");
    }
    LocalDate since = since(snapshot, query);
    if (since == null) {
      notes.add("this key has no data yet");
    } else if (!since.equals(since(snapshot, Query.everybody()))) {
      notes.add("this key has data only from " + since + ", and so do its shares");
    }
    NavigableSet<LocalDate> partial = snapshot.partialDays(query);
    if (!partial.isEmpty()) {
      notes.add(
          "this key lacks events of %s, and its shares leave those events out"
              .formatted(StoreCommand.days(partial)));
    }
    return notes;
  }

  /** Names the days whose dates look wrong, if there are any. */
  static @Nullable String doubts(Snapshot snapshot) {
    var doubtful = new TreeSet<>(snapshot.days());
    doubtful.removeAll(snapshot.believableDays());
    if (doubtful.isEmpty()) {
      return null;
    }
    return doubtful.size() == 1
        ? "passed over " + doubtful.first() + ", which looks like a wrong date"
        : "passed over %s days whose dates look wrong, from %s to %s"
            .formatted(doubtful.size(), doubtful.first(), doubtful.last());
  }

  static LocalDate date(String text) {
    try {
      LocalDate date = LocalDate.parse(text.strip());
      if (Math.abs(date.getYear()) <= 9999) {
        return date;
      }
    } catch (DateTimeParseException e) {
      throw notADate(text);
    }
    throw notADate(text);
  }

  private static UsageException notADate(String text) {
    return new UsageException("expected a date such as 2026-01-31, not '" + text + "'");
  }

  /** Reads a number of days, such as {@code 28} or {@code 28d}. */
  static int days(String text) {
    String digits = text.strip();
    try {
      int days =
          Integer.parseInt(
              digits.endsWith("d") ? digits.substring(0, digits.length() - 1) : digits);
      if (days >= 1 && days <= Query.MAX_WINDOW) {
        return days;
      }
    } catch (NumberFormatException e) {
      throw notDays(text);
    }
    throw notDays(text);
  }

  private static UsageException notDays(String text) {
    return new UsageException(
        "expected a number of days from 1 to %s, not '%s'".formatted(Query.MAX_WINDOW, text));
  }

  /** Reads numbers of days, and returns them in order without repeats. */
  static int[] days(List<String> texts) {
    var sorted = new TreeSet<Integer>();
    for (String text : texts) {
      sorted.add(days(text));
    }
    int[] days = new int[sorted.size()];
    int next = 0;
    for (int length : sorted) {
      days[next++] = length;
    }
    return days;
  }
}
