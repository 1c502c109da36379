package distinctly.store;

import distinctly.core.Estimate;
import distinctly.core.Sketch;
import distinctly.grammar.CalendarUnit;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.ColumnTest;
import distinctly.grammar.Condition;
import distinctly.grammar.Dates;
import distinctly.grammar.Wording;
import distinctly.store.days.DayRange;
import distinctly.store.days.Frames;
import distinctly.store.days.Grouping;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What to ask of a {@link Snapshot}. Each method that sets something returns a changed copy. */
public final class Query {
  /** The columns to group by, sorted as a key's columns are. */
  List<String> by = List.of();

  private List<String> byAsNamed = List.of();

  /** The conditions that choose keys, and those that choose days. */
  List<Condition> conditions = List.of();

  List<Condition> onDays = List.of();
  List<String> shareOf = List.of();
  int[] windows = {7, 28, 365};
  @Nullable LocalDate asOf;
  int top = Integer.MAX_VALUE;
  @Nullable Set<Key> only;
  Function<Sketch, Estimate> estimator = Sketch::estimate;
  private Set<Figure> figures = Set.of();
  Order order = Order.SIZE;

  /** The first day of a series, and the kind of its periods unless it has trailing windows. */
  @Nullable LocalDate since;

  @Nullable CalendarUnit every;

  /** What a {@link Count} may have besides its ids and their share. */
  public enum Figure {
    /** {@link Count#previous}: the change since the window or period before. */
    CHANGE,
    /** {@link Count#novelty}: the ids that are new, and those that return. */
    NEW,
    /** {@link Count#stickiness}. */
    STICKINESS
  }

  /** The orders of keys. */
  public enum Order {
    /** The most ids first: in the longest window, or in all the periods together. */
    SIZE,
    /** The surest growth first, new keys included, in the window of {@link Snapshot#sortedOn}. */
    CHANGE
  }

  /** The answer to a query would not fit in the memory that it was given. */
  public static final class TooCostlyException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    TooCostlyException(String problem, long memory) {
      super(
          ("%s in %s MB of memory\nAsk for fewer with --top, --from or --window, or allow more"
                  + " memory, as with JAVA_OPTS=-Xmx16g.")
              .formatted(problem, Wording.integer(memory >> 20)));
    }
  }

  private Query() {}

  /** Asks for everybody over the 7, 28 and 365 days up to the store's newest day. */
  public static Query everybody() {
    return new Query();
  }

  /** Asks the same for each combination of values in these columns. */
  public static Query by(String... columns) {
    return everybody().groupedBy(List.of(columns));
  }

  /** Returns this query for each combination of values in other columns. */
  public Query groupedBy(List<String> columns) {
    Query query = copy();
    query.byAsNamed = List.copyOf(columns);
    query.by = ColumnNames.sorted(query.byAsNamed);
    return query;
  }

  /**
   * Counts only keys with this value in a column, or with any of those given for that column. Null
   * or empty text is the missing value.
   */
  public Query where(String column, @Nullable String value) {
    return with(column, value, true);
  }

  /** Counts only keys with another value than this in a column. */
  public Query whereNot(String column, @Nullable String value) {
    return with(column, value, false);
  }

  private Query with(String column, @Nullable String value, boolean equal) {
    String stored = Objects.toString(Key.of(column, value).value(column), "");
    return where(List.of(new Condition(column, stored, equal)));
  }

  /** Counts only keys that meet these conditions too. One on {@code day} chooses days. */
  public Query where(List<Condition> more) {
    Query query = copy();
    query.conditions = new ArrayList<>(conditions);
    query.onDays = new ArrayList<>(onDays);
    more.forEach(
        condition -> (condition.isOn("day") ? query.onDays : query.conditions).add(condition));
    return query;
  }

  /** Returns this query without its conditions on days. */
  public Query everyDay() {
    Query query = copy();
    query.onDays = List.of();
    return query;
  }

  /** Returns this query with each condition as {@code change} gives it. */
  Query withEach(UnaryOperator<Condition> change) {
    Query query = everyDay();
    query.conditions = List.of();
    return query.where(conditions().stream().map(change).toList());
  }

  /** Returns whether a day meets the conditions on days. */
  boolean chooses(LocalDate day) {
    return new ColumnTest("day", onDays).passes(day.toString());
  }

  /** Returns the part of a grouping that lies on the chosen days. */
  Grouping chosenDays(Grouping grouping) {
    return onDays.isEmpty() ? grouping : grouping.on(this::chooses);
  }

  /** Gives shares of the ids with the same values in these columns, instead of everybody. */
  public Query shareOf(String... columns) {
    Query query = copy();
    query.shareOf = ColumnNames.sorted(List.of(columns));
    return query;
  }

  /** Sets the windows' lengths in days. */
  public Query windows(int... days) {
    Query query = copy();
    query.windows = lengths(days, "a window");
    return query;
  }

  /** Sets the last day of the windows. Null is the store's newest day. */
  public Query asOf(@Nullable LocalDate day) {
    Query query = copy();
    query.asOf = day;
    return query;
  }

  /** Asks for the windows that end on every day, from this one to the last. */
  public Query daily(LocalDate first) {
    return series(first, null);
  }

  /** Asks for calendar periods instead of windows, and counts the days from this to the last. */
  public Query every(CalendarUnit period, LocalDate first) {
    return series(first, period);
  }

  private Query series(LocalDate first, @Nullable CalendarUnit period) {
    Query query = copy();
    query.since = first;
    query.every = period;
    return query;
  }

  /** Returns the first day of {@link #daily} or {@link #every}, if the query is such a series. */
  public Optional<LocalDate> seriesStart() {
    return Optional.ofNullable(since);
  }

  /** Returns the period of {@link #every}, unless the query is for trailing windows. */
  public Optional<CalendarUnit> period() {
    return Optional.ofNullable(every);
  }

  /** Asks for these further figures in each count, and for no others. */
  public Query figures(Figure... wanted) {
    Query query = copy();
    query.figures = Set.copyOf(Arrays.asList(wanted));
    return query;
  }

  /** Returns whether each count has a figure. An order by change brings the change with it. */
  public boolean has(Figure figure) {
    return figures.contains(figure) || (figure == Figure.CHANGE && order == Order.CHANGE);
  }

  /** Sets the order of the keys, which {@link #top} follows. */
  public Query sort(Order order) {
    Query query = copy();
    query.order = order;
    return query;
  }

  /** Returns the order of the keys. */
  public Order order() {
    return order;
  }

  /** Keeps only this many keys: the first in the {@link #sort order}. */
  public Query top(int keys) {
    if (keys < 1) {
      throw new IllegalArgumentException("the number of keys must be at least 1, not " + keys);
    }
    Query query = copy();
    query.top = keys;
    return query;
  }

  /** Does the same, unless the query keeps fewer already. */
  public Query atMost(int keys) {
    return top(Math.min(top, keys));
  }

  /** Returns whether {@link #top} may leave out some keys. */
  public boolean hasTop() {
    return top < Integer.MAX_VALUE;
  }

  /** Asks for just these keys, such as those of an earlier answer, even if they have no ids. */
  public Query only(Collection<Key> keys) {
    Query query = copy();
    query.only = Set.copyOf(keys);
    return query;
  }

  /** Counts by another estimator than the sketches' own. It is called from several threads. */
  public Query estimator(Function<Sketch, Estimate> estimator) {
    Query query = copy();
    query.estimator = estimator;
    return query;
  }

  /** Returns this query for one count of all the keys that its conditions choose. */
  public Query ungrouped() {
    if (by.isEmpty()) {
      return this;
    }
    Query query = copy();
    query.by = query.byAsNamed = query.shareOf = List.of();
    query.only = null;
    return query;
  }

  /** Returns the windows or periods that this query asks for, given its last day. */
  Frames frames(LocalDate last) {
    DayRange dates = DayRange.checked(since == null ? last : since, last);
    return every == null ? Frames.trailing(dates, windows) : Frames.calendar(dates, every);
  }

  /** Returns the columns of {@link #by}, in the order in which they were named. */
  public List<String> groupColumns() {
    return byAsNamed;
  }

  /** Returns the columns of {@link #shareOf}. */
  public List<String> shareColumns() {
    return shareOf;
  }

  /** Returns the conditions that choose keys, and then those that choose days. */
  public List<Condition> conditions() {
    return Stream.concat(conditions.stream(), onDays.stream()).toList();
  }

  /** Returns the windows' lengths, shortest first. */
  public int[] windowLengths() {
    return windows.clone();
  }

  /** Returns the columns that a grouping needs to answer this query. */
  List<String> columns() {
    List<String> columns = new ArrayList<>(by);
    for (Condition condition : conditions) {
      columns.add(condition.column());
    }
    return ColumnNames.sorted(columns);
  }

  /** Returns the query for what this one's keys are shares of. */
  Query whole() {
    if (!ColumnNames.containsAll(columns(), shareOf)) {
      throw new IllegalArgumentException(
          "a share of %s needs keys that are grouped or chosen by it"
              .formatted(ColumnNames.text(shareOf)));
    }
    List<String> shared = new ArrayList<>(by);
    shared.removeIf(column -> ColumnNames.indexOf(shareOf, column) < 0);
    Query whole = by(shared.toArray(new String[0]));
    whole.conditions = new ArrayList<>(conditions);
    whole.conditions.removeIf(condition -> ColumnNames.indexOf(shareOf, condition.column()) < 0);
    return whole;
  }

  /** Checks numbers of days, and returns them in order without repeats. */
  static int[] lengths(int[] days, String what) {
    int[] sorted = Arrays.stream(days).sorted().distinct().toArray();
    if (sorted.length == 0 || sorted[0] < 1 || sorted[sorted.length - 1] > Dates.MAX_DAYS) {
      int[] wrong =
          Arrays.stream(sorted).filter(n -> n < 1 || n > Dates.MAX_DAYS).limit(1).toArray();
      throw new IllegalArgumentException(
          "%s must be 1 to %s days, not %s"
              .formatted(what, Dates.MAX_DAYS, Arrays.toString(wrong)));
    }
    return sorted;
  }

  private Query copy() {
    var copy = new Query();
    copy.by = by;
    copy.byAsNamed = byAsNamed;
    copy.conditions = conditions;
    copy.onDays = onDays;
    copy.shareOf = shareOf;
    copy.windows = windows;
    copy.asOf = asOf;
    copy.top = top;
    copy.only = only;
    copy.estimator = estimator;
    copy.figures = figures;
    copy.order = order;
    copy.since = since;
    copy.every = every;
    return copy;
  }
}
