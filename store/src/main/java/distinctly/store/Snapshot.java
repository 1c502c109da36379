package distinctly.store;

import distinctly.core.Sketch;
import distinctly.grammar.CalendarUnit;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.Condition;
import distinctly.store.cells.CoverPlanner;
import distinctly.store.cells.Period;
import distinctly.store.days.DayRange;
import distinctly.store.days.Grouping;
import distinctly.store.days.OtherFilter;
import distinctly.store.file.Database;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store as it was at one moment, and the questions that it answers. One thread may use it at a
 * time. Close it soon: until then, the store's log of later commits keeps growing.
 *
 * <p>A query for columns that no key of the store has is an {@link IllegalArgumentException}.
 */
public final class Snapshot implements AutoCloseable {
  final Database db;
  private final Catalog catalog;
  private final KeyNumbers keys;
  private final Clock clock;
  private @Nullable Runnable release;
  private @Nullable NavigableSet<LocalDate> believableDays;

  /** Takes one key's sketch of one day. */
  public interface Visitor {
    /** Takes a sketch that is the visitor's own. */
    void visit(LocalDate day, Key key, Sketch sketch);
  }

  /** Uses a catalog in a read transaction, which {@code release} ends. */
  Snapshot(Catalog catalog, KeyNumbers keys, Clock clock, long memory, Runnable release) {
    this.db = catalog.db;
    this.catalog = catalog;
    this.keys = keys;
    this.release = release;
    this.clock = clock;
    catalog.memory = memory;
  }

  /** Returns the settings. With a secret, their sketch has only its fingerprint. */
  public Settings settings() {
    Settings settings = catalog.settings();
    if (settings == null) {
      throw noData();
    }
    return settings;
  }

  /** Returns the days that have data. */
  public NavigableSet<LocalDate> days() {
    return Collections.unmodifiableNavigableSet(catalog.days());
  }

  /** Returns the days that have data for a query: fewer if its key was added later. */
  public NavigableSet<LocalDate> days(Query query) {
    return Collections.unmodifiableNavigableSet(grouping(query).days());
  }

  /** Returns those of a query's days on which some events were added without its key. */
  public NavigableSet<LocalDate> partialDays(Query query) {
    return Collections.unmodifiableNavigableSet(grouping(query).partialDays());
  }

  /** Returns the days on which some or all events were added without the key of these columns. */
  List<LocalDate> daysLacking(List<String> columns) {
    Grouping grouping = catalog.find(columns);
    return catalog.days().stream()
        .filter(day -> grouping == null || !grouping.isCompleteOn(day))
        .toList();
  }

  /**
   * Returns the days with data except those whose date looks wrong: before 1971, in the future, or
   * apart from the rest and with far fewer ids.
   */
  public NavigableSet<LocalDate> believableDays() {
    if (believableDays == null) {
      LocalDate today =
          LocalDate.now(
              clock.withZone(catalog.days().isEmpty() ? ZoneOffset.UTC : settings().zone()));
      believableDays = catalog.believableDays(today, this::idsOn);
    }
    return Collections.unmodifiableNavigableSet(believableDays);
  }

  private long idsOn(LocalDate day) {
    return Math.round(union(Query.everybody().windows(1).asOf(day)).estimate().value());
  }

  /** Returns the last of the {@link #believableDays}, where windows end unless a query says. */
  public LocalDate newestDay() {
    if (catalog.days().isEmpty()) {
      throw noData();
    }
    if (believableDays().isEmpty()) {
      throw db.error(
          "has only days whose dates look wrong, the last being %s; name the day with --as-of"
              .formatted(catalog.days().last()));
    }
    return believableDays().last();
  }

  /** Returns the day on which a query's windows end: by default the newest that it chooses. */
  public LocalDate lastDay(Query query) {
    if (query.asOf != null) {
      return query.asOf;
    }
    Query resolved = resolve(query);
    return believableDays().descendingSet().stream()
        .filter(resolved::chooses)
        .findFirst()
        .orElseGet(this::newestDay);
  }

  /** Returns the date in the store's zone. */
  public LocalDate today() {
    return LocalDate.now(clock.withZone(settings().zone()));
  }

  /**
   * Returns a query with its conditions as this store reads them: with dates for {@code today} and
   * {@code yesterday}, and on its own columns where their names have an operator in them.
   */
  public Query resolve(Query query) {
    Query resolved = query.withEach(condition -> condition.among(this::hasColumn).asOf(today()));
    resolved.onDays.forEach(Condition::checkPeriod);
    return resolved;
  }

  private boolean hasColumn(String name) {
    return settings().keys().stream().anyMatch(key -> ColumnNames.indexOf(key, name) >= 0);
  }

  /**
   * Returns a query of one window, shortened to leave out the days on which its key or another
   * query's lacks events that the other has.
   */
  public Query comparableWith(Query query, Query other) {
    LocalDate last = lastDay(query);
    Grouping a = grouping(query.everyDay());
    Grouping b = grouping(other.everyDay());
    for (LocalDate day :
        days().subSet(last.minusDays(query.windows[0]), false, last, true).descendingSet()) {
      if (a.days().contains(day) != b.days().contains(day)
          || a.isCompleteOn(day) != b.isCompleteOn(day)) {
        if (day.equals(last)) {
          throw new IllegalArgumentException(
              "one of the keys lacks events of %s; ingest that day again, or choose another with --as-of"
                  .formatted(day));
        }
        return query.windows((int) ChronoUnit.DAYS.between(day, last));
      }
    }
    return query;
  }

  /** Returns a query's first day with data, past any early ones whose dates look wrong. */
  public Optional<LocalDate> firstDay(Query query) {
    LocalDate start = believableDays().isEmpty() ? LocalDate.MIN : believableDays().first();
    return Optional.ofNullable(days(query).ceiling(start));
  }

  /** Returns whether a day has not ended yet in the store's zone, so that its counts will grow. */
  public boolean isUnfinished(LocalDate day) {
    return !day.isBefore(today());
  }

  /** Returns the days on which everybody also holds the ids that had no event. */
  public NavigableSet<LocalDate> populationDays() {
    return Collections.unmodifiableNavigableSet(catalog.populationDays());
  }

  /** Returns a sentence on the days that {@link #newestDay} passes over, if there are any. */
  public List<String> wrongDates() {
    String newest = believableDays().isEmpty() ? "" : "the newest day is " + newestDay() + "; ";
    return AnswerNotes.wrongDates(days(), believableDays()).map(note -> newest + note).stream()
        .toList();
  }

  /**
   * Returns a sentence for each filter besides the store's that chose events in a range of days.
   */
  public List<String> otherFilters(LocalDate first, LocalDate last) {
    List<String> sentences = new ArrayList<>();
    for (OtherFilter other : OtherFilter.in(settings().defaults())) {
      if (!other.first().isAfter(last) && !other.last().isBefore(first)) {
        sentences.add(other.sentence());
      }
    }
    return sentences;
  }

  /**
   * Returns sentences on what could mislead in the answer to a query, from a day to its last: wrong
   * dates, a value that no key has, a key that began late, and days that lack events.
   */
  public List<String> notes(Query query, LocalDate first) {
    List<String> notes = new ArrayList<>();
    if (query.asOf == null) {
      AnswerNotes.wrongDates(days(), believableDays())
          .ifPresent(note -> notes.add(note + "; choose other days with --from and --as-of"));
    }
    Grouping grouping = grouping(query);
    Supplier<List<Period>> counted = () -> cover(grouping, new DayRange(first, lastDay(query)));
    notes.addAll(AnswerNotes.unmetConditions(resolve(query), grouping, keys, counted));
    Optional<LocalDate> since = firstDay(query.everyDay());
    if (since.isEmpty()) {
      notes.add("this key has no data yet");
    } else if (days(query).isEmpty()) {
      notes.add("no day with data meets the conditions on day");
    } else if (!since.equals(firstDay(Query.everybody()))) {
      notes.add("this key has data only from " + since.get() + ", and so do its shares");
    }
    notes.addAll(AnswerNotes.gaps(grouping, catalog, first, lastDay(query)));
    return notes;
  }

  /**
   * Returns, key by key, a count for each window or period, without keys that have no ids.
   *
   * @throws Query.TooCostlyException if the counts would not fit in memory
   */
  public List<Count> report(Query query) {
    return prepare(query).counts();
  }

  /**
   * Returns the rolling series: key by key, a count for each window on every day from the first to
   * the query's last, whether or not that day has events.
   */
  public List<Count> series(Query query, LocalDate first) {
    return report(query.daily(first));
  }

  /**
   * Visits the counts of all of a query's keys that have ids, also those beyond its top. They come
   * in no order and without further figures, and are not kept in memory.
   */
  public void forEachCount(Query query, Consumer<Count> visitor) {
    prepare(query).forEach(visitor);
  }

  /**
   * Returns the window or period whose change orders a query's keys: the latest, and then the
   * shortest, that is like the one before it. Windows end yesterday while today is running. If
   * there is none, or the query does not sort by change, the keys are in order of size.
   */
  public Optional<Window> sortedOn(Query query) {
    Timeline timeline = timeline(query);
    return KeyOrder.basis(query, lastDay(query), timeline).map(timeline::window);
  }

  /** Returns one sketch of all the ids that a query's conditions select in its longest window. */
  public Sketch union(Query query) {
    return union(query, DayRange.ending(lastDay(query), query.windows[query.windows.length - 1]));
  }

  /** Returns one sketch of all the ids that a query's conditions select on some days. */
  Sketch union(Query query, DayRange range) {
    Grouping grouping = grouping(query);
    List<Period> periods = cover(grouping, range);
    MatchingKeys matching = MatchingKeys.of(resolve(query), grouping, keys, periods);
    return keys.scan(settings().sketch()).union(matching.numbers(), periods);
  }

  private List<Period> cover(Grouping grouping, DayRange range) {
    return new CoverPlanner(grouping.days(), catalog.days()).cover(range, null);
  }

  /** Follows the ids of each day, from the first, to the days that come so many days later. */
  public List<Retention> retention(Query query, LocalDate first, int... after) {
    List<Integer> gaps = Arrays.stream(after).boxed().toList();
    LocalDate last = lastDay(query.everyDay());
    return retention(query, new Cohorts(CalendarUnit.DAY, Cohorts.Kind.ACTIVE, first, last, gaps));
  }

  /**
   * Returns, for each cohort of the ids that a query's conditions select, how many were seen again
   * in later periods. Days after the query's last, and periods that have data but none that is
   * complete for its key, are not guessed at. Conditions on days choose only the cohorts' days.
   *
   * @throws Query.TooCostlyException if the rows would not fit in memory
   */
  public List<Retention> retention(Query query, Cohorts cohorts) {
    return cohorts.follow(this, query);
  }

  /**
   * Visits every key's sketch of every day, by day and then by key, so that the order does not
   * depend on how the store was filled.
   */
  public void forEach(Visitor visitor) {
    Contents.forEach(catalog, keys, settings().sketch(), visitor);
  }

  /** Returns what the store holds for everybody, and then for each key of its settings. */
  public List<Holding> holdings() {
    return Contents.holdings(catalog);
  }

  /**
   * What a store holds for one list of columns.
   *
   * @param values how many combinations of values it has sketches for
   * @param days the days for which it has data
   * @param partialDays those of them on which some events came without these columns
   * @param populationDays those of them on which it also got the ids that had no event
   */
  public record Holding(
      List<String> columns,
      long values,
      NavigableSet<LocalDate> days,
      NavigableSet<LocalDate> partialDays,
      NavigableSet<LocalDate> populationDays) {}

  /**
   * Checks the file's structure, every key and sketch, and that each month and year is the union of
   * its days.
   *
   * @return the first hundred faults; none if the store is sound
   */
  public List<String> verify() {
    Catalog uncached = Catalog.forReading(db);
    return Verifier.faults(uncached, new KeyNumbers(uncached));
  }

  private ReportBuilder prepare(Query query) {
    return new ReportBuilder(
        resolve(query), lastDay(query), timeline(query), catalog, keys, settings().sketch());
  }

  Timeline timeline(Query query) {
    Query all = query.everyDay();
    NavigableSet<LocalDate> history = days(all);
    LocalDate since = firstDay(all).orElse(LocalDate.MAX);
    history = history.lower(since) == null ? history : new TreeSet<>(history.tailSet(since, true));
    return new Timeline(
        grouping(query), history, catalog.days(), OtherFilter.in(settings().defaults()), today());
  }

  private Grouping grouping(Query query) {
    db.stopIfInterrupted();
    settings();
    Query resolved = resolve(query);
    return resolved.chosenDays(MatchingKeys.longest(resolved.columns(), catalog));
  }

  /** Returns the bytes that a question may use. */
  long memory() {
    return catalog.memory;
  }

  private RuntimeException noData() {
    return StoreException.noData(db.file);
  }

  @Override
  public void close() {
    Runnable once = release;
    release = null;
    if (once != null) {
      once.run();
    }
  }
}
