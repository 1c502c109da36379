package distinctly.input.refine;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.ColumnTest;
import distinctly.grammar.Condition;
import distinctly.grammar.Expression;
import distinctly.grammar.StoreFilter;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.format.Table;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.Column;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.RowBatch;
import distinctly.input.record.WantedColumns;
import distinctly.input.refine.ColumnPlan.Meaning;
import distinctly.input.result.ColumnException;
import distinctly.input.time.TimeParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a file's stored columns become the wanted ones: functions, conditions, days and the rules for
 * ids.
 */
public final class RowRefiner {
  private final ReadRequest request;
  private final ReadOptions options;
  private final ReadDiagnostics diagnostics;
  private final ColumnPlan plan;
  private final @Nullable Meaning time;
  private final boolean byArrival;
  private final boolean derives;
  private final List<String> names;
  private final List<Meaning> wanted = new ArrayList<>();
  private final List<ColumnTest> tests;
  private final List<Meaning> tested = new ArrayList<>();
  private final List<Meaning> ofHumans = new ArrayList<>();

  /** The stored columns that ids are made from. */
  private final List<String> idSources = new ArrayList<>();

  /**
   * Plans the reading of one file.
   *
   * @param isOwn tells whether the file has a column; it is asked only where that is in doubt
   */
  public RowRefiner(
      ReadRequest request,
      ReadOptions options,
      @Nullable String timeColumn,
      Predicate<String> isOwn,
      ReadDiagnostics diagnostics) {
    this.request = request;
    this.options = options;
    this.diagnostics = diagnostics;
    String timeName = options.time() == null ? timeColumn : options.time();
    byArrival = timeName == null && options.arrival() != null;
    plan = new ColumnPlan(options.definitions(), isOwn, timeName != null || byArrival, byArrival);
    timeName = byArrival ? "day" : timeName;
    time = timeName == null ? null : plan.meaningOfTime(timeName);
    names = new ArrayList<>(request.wanted().names());
    if (request.wanted().all()) {
      names.addAll(options.definitions().names());
    }
    List<Condition> where = new ArrayList<>();
    for (Condition condition : options.where()) {
      where.add(condition.among(isOwn));
    }
    tests = ColumnTest.of(where);
    for (String name : names) {
      wanted.add(plan.meaning(name));
    }
    for (ColumnTest test : tests) {
      tested.add(plan.meaning(test.column()));
      Meaning meaning = tested.get(tested.size() - 1);
      if (meaning.fromTime() && meaning.expression().calls().isEmpty()) {
        test.conditions().forEach(Condition::checkPeriod);
        diagnostics.onTime.addAll(test.conditions());
      }
    }
    for (String name : options.humans() ? StoreFilter.HUMANS_COLUMNS : List.<String>of()) {
      ofHumans.add(forHumans(name, isOwn));
    }
    for (int i = 0; i < request.id().size(); i++) {
      idSources.add(wanted.get(i).expression().column());
    }
    derives = planReading();
  }

  private Meaning forHumans(String name, Predicate<String> isOwn) {
    Meaning meaning = plan.meaning(name);
    String column = meaning.expression().column();
    if (column.equals(name)
        && !options.optionalKeys().contains(name)
        && !options.optionalColumns().contains(name)
        && !isOwn.test(name)) {
      throw new ColumnException(
          ("--humans needs the column '%s'\nIf it has another name, give that with"
                  + " --let %1$s=COLUMN. 'distinctly columns' lists the columns.")
              .formatted(name));
    }
    return meaning;
  }

  /** Plans to read all that is needed, and returns whether any of it is derived from the time. */
  private boolean planReading() {
    List<Meaning> all = new ArrayList<>(wanted);
    all.addAll(tested);
    all.addAll(ofHumans);
    boolean anyDerived = options.arrival() != null;
    for (Meaning meaning : all) {
      anyDerived |= meaning.fromTime();
    }
    // The time comes first. One that the user named is read even if unused, so that a typo shows.
    if (time != null && (anyDerived || options.time() != null)) {
      plan.need(time);
    }
    for (Meaning meaning : all) {
      plan.need(meaning);
    }
    return anyDerived;
  }

  public WantedColumns stored() {
    List<String> optional = new ArrayList<>(options.optionalColumns());
    if (time != null && options.arrival() != null) {
      optional.add(time.expression().column());
    }
    return new WantedColumns(plan.stored, request.wanted().all(), optional, plan.lists);
  }

  /** Returns one thread's stage between the table and the sink. */
  public Consumer<RowBatch> refine(ReadRequest.Sink sink, TimeParser.Context times) {
    return expanding(new Refiner(sink, times));
  }

  /** Returns the rule that skips the parts of the file in which no record meets the conditions. */
  public Table.Skipping skipping(TimeParser.Context times) {
    PartFilter filter = new PartFilter(newParser(times));
    // These two count what they make of every record, whatever the conditions.
    for (int i = 0; i < tests.size() && !options.humans() && plan.expansions.isEmpty(); i++) {
      Meaning meaning = tested.get(i);
      Expression source = (meaning.fromTime() && time != null ? time : meaning).expression();
      if (meaning.expression().calls().isEmpty() && source.calls().isEmpty()) {
        String period = meaning.fromTime() ? meaning.expression().column() : null;
        filter.add(tests.get(i), plan.stored.indexOf(source.column()), period);
      }
    }
    return filter;
  }

  private TimeParser newParser(TimeParser.Context times) {
    return new TimeParser(options.timeFormat(), options.zone(), times);
  }

  /** Returns a stage that passes on each batch with its time. */
  Consumer<RowBatch> times(BiConsumer<RowBatch, Column> next) {
    return expanding(
        batch ->
            next.accept(
                batch, columnsOf(batch, plan.expansions.size()).get(Objects.requireNonNull(time))));
  }

  private Consumer<RowBatch> expanding(Consumer<RowBatch> last) {
    Consumer<RowBatch> stage = last;
    for (int i = plan.expansions.size() - 1; i >= 0; i--) {
      int before = i;
      stage = new ElementRows(plan.expansions.get(i), batch -> columnsOf(batch, before), stage);
    }
    return stage;
  }

  private BatchColumns columnsOf(RowBatch batch, int expanded) {
    List<String> counted = request.wanted().all() ? plan.stored : idSources;
    return new BatchColumns(plan, batch, expanded, diagnostics, counted, options.nulls());
  }

  private final class Refiner implements Consumer<RowBatch> {
    private final ReadRequest.Sink sink;
    private final @Nullable DayColumns days;
    private final IdRules ids = new IdRules(options, diagnostics);
    private final List<Column> columns = new ArrayList<>();
    private final List<RowFilter> beforeDays = new ArrayList<>();
    private final List<RowFilter> afterDays = new ArrayList<>();
    private @Nullable BatchColumns found;
    private @Nullable HumanFilter humans;
    private @Nullable Column timeColumn;
    private boolean sampled;

    Refiner(ReadRequest.Sink sink, TimeParser.Context times) {
      this.sink = sink;
      this.days = derives ? new DayColumns(newParser(times), options.arrival(), byArrival) : null;
    }

    @Override
    public void accept(RowBatch batch) {
      found = found == null ? find(batch) : found;
      found.begin();
      if (request.wanted().all()) {
        int named = plan.expansions.size() + plan.stored.size();
        List<Column> others = batch.columns.subList(named, batch.columns.size());
        columns.subList(names.size(), columns.size()).clear();
        columns.addAll(batch.present == null ? others : batch.present);
      }
      watch(beforeDays, batch);
      if (humans != null) {
        humans.apply(batch);
      }
      apply(beforeDays, batch);
      if (days != null && timeColumn != null) {
        days.derive(batch, timeColumn);
        if (days.usedArrival) {
          noteArrival();
        }
      }
      watch(afterDays, batch);
      apply(afterDays, batch);
      if (request.wanted().all()) {
        ids.applyToEach(batch, columns);
      } else {
        ids.apply(batch, columns, request.id().size());
      }
      if (!sampled && batch.part.index == 0 && batch.chosen > 0) {
        sampled = true;
        lookForAddresses(batch);
      }
      batch.part.kept += batch.chosen;
      sink.accept(batch, columns);
    }

    /** A sender of deliveries who has named no time is not told so in every reply. */
    private void noteArrival() {
      if (options.time() != null) {
        diagnostics.totals.note("records without '" + options.time() + "' got their arrival time");
      } else if (options.live() != null) {
        diagnostics.totals.note(
            "records get their arrival time; if they have their own, name it with --time");
      }
    }

    private BatchColumns find(RowBatch batch) {
      BatchColumns all = columnsOf(batch, plan.expansions.size());
      all.days = days;
      timeColumn = derives && time != null ? all.get(time) : null;
      for (int i = 0; i < names.size(); i++) {
        Column column = all.get(wanted.get(i));
        columns.add(request.wanted().all() ? all.renamed(column, names.get(i)) : column);
      }
      for (int i = 0; i < tests.size(); i++) {
        var filter = new RowFilter(all.get(tested.get(i)), tests.get(i), diagnostics);
        (tested.get(i).fromTime() ? afterDays : beforeDays).add(filter);
      }
      if (options.humans()) {
        String agent = ofHumans.get(0).expression().column();
        boolean needsAgent = ColumnNames.indexOf(options.optionalColumns(), agent) < 0;
        humans =
            new HumanFilter(
                all.get(ofHumans.get(0)), all.get(ofHumans.get(1)), needsAgent, diagnostics);
      }
      return all;
    }

    private void lookForAddresses(RowBatch batch) {
      for (int i = 0; i < idSources.size(); i++) {
        if (wanted.get(i).expression().calls().isEmpty()
            && !idSources.get(i).equals(WantedColumns.RECORD)) {
          AddressHint.check(batch, columns.get(i), idSources.get(i), diagnostics.totals);
        }
      }
    }

    private static void watch(List<RowFilter> filters, RowBatch batch) {
      for (int i = 0; i < filters.size(); i++) {
        filters.get(i).watch(batch);
      }
    }

    private static void apply(List<RowFilter> filters, RowBatch batch) {
      for (int i = 0; i < filters.size(); i++) {
        filters.get(i).apply(batch);
      }
    }
  }
}
