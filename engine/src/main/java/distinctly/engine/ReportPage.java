package distinctly.engine;

import distinctly.engine.page.KeySection;
import distinctly.engine.page.PageDays;
import distinctly.engine.page.PeriodSection;
import distinctly.engine.page.Subjects;
import distinctly.engine.page.Template;
import distinctly.grammar.CalendarUnit;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.ColumnTest;
import distinctly.grammar.Condition;
import distinctly.grammar.StoreFilter;
import distinctly.store.Count;
import distinctly.store.Key;
import distinctly.store.Query;
import distinctly.store.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A report as one page that needs no other file: which parts it has, and what each counted. */
final class ReportPage {
  /** How many of the tables' keys get a point for every day, which is most of a page's cost. */
  private static final int CHARTED_KEYS = 25;

  private static final int LEAST_CHARTED_KEYS = 5;

  private final Snapshot snapshot;
  private final Query query;
  private final Query everyKey;
  private final PageDays days;
  private final Answer<Count> overall;

  /** Prepares the page of a resolved query of trailing windows, with charts from the first day. */
  ReportPage(Snapshot snapshot, Query query, LocalDate first) {
    LocalDate last = snapshot.lastDay(query);
    days =
        new PageDays(
            first, last, snapshot.isUnfinished(last) ? snapshot.today().minusDays(1) : last);
    this.snapshot = snapshot;
    this.query = query.figures();
    everyKey = this.query.sort(Query.Order.SIZE).top(Integer.MAX_VALUE);
    overall = ReportAnswer.of(snapshot, everyKey.ungrouped());
  }

  /**
   * Returns the page.
   *
   * @param dated whether its one window was given by dates, and not by a length
   */
  String render(Path store, @Nullable String title, @Nullable CalendarUnit every, boolean dated)
      throws IOException {
    Query all = everyKey.ungrouped();
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("title", title == null || title.isBlank() ? usualTitle() : title);
    data.put("store", String.valueOf(store.getFileName()));
    data.put("scope", scope(all));
    data.put("notes", overall.notes().stream().map(Scope::sentence).toList());
    data.put("first", days.first().toEpochDay());
    data.put("last", days.last().toEpochDay());
    data.put("finished", days.finished().toEpochDay());
    data.put("windows", Arrays.stream(query.windowLengths()).boxed().toList());
    data.put("dated", dated);
    data.put("byChange", query.order() == Query.Order.CHANGE);
    data.put("whole", whole(query));
    data.put("overallWhole", ReportAnswer.hasShares(all) ? whole(all) : "");
    data.put("overall", Subjects.overall(snapshot, all, days, overall.rows()));
    Set<List<String>> sections = sections();
    int charted = Math.max(LEAST_CHARTED_KEYS, CHARTED_KEYS / Math.max(1, sections.size()));
    data.put("sections", sections.stream().map(columns -> section(columns, charted)).toList());
    data.put("periods", PeriodSection.of(snapshot, all, days, every));
    return Template.saved(data);
  }

  private String usualTitle() {
    List<String> conditions = new ArrayList<>(snapshot.settings().filter().shown());
    query.conditions().forEach(condition -> conditions.add(condition.toString()));
    String where = conditions.isEmpty() ? "" : " " + StoreFilter.describe(conditions, ", ");
    return "Distinct count of " + String.join(" + ", snapshot.settings().id()) + where;
  }

  /**
   * Under a title about crashes, the count of all active users would pass for those who crashed.
   */
  private List<String> scope(Query all) {
    List<String> scope = new ArrayList<>(overall.scope());
    if (!ReportAnswer.hasShares(all) && snapshot.populationDays().floor(days.last()) != null) {
      scope.add("The totals include the ids that were ingested with --everybody.");
    }
    return scope;
  }

  private static String whole(Query query) {
    String shared = String.join(" and ", query.shareColumns());
    return shared.isEmpty() ? "everybody" : "its " + shared;
  }

  /**
   * Returns the query's columns or, if it has none, those of each key that can meet its conditions.
   * A column that they hold to one value is left out.
   */
  private Set<List<String>> sections() {
    if (!query.groupColumns().isEmpty()) {
      return Set.of(query.groupColumns());
    }
    List<ColumnTest> tests = ColumnTest.of(query.everyDay().conditions());
    List<String> tested = tests.stream().map(ColumnTest::column).toList();
    List<String> fixed =
        tests.stream().filter(ReportPage::namesOneValue).map(ColumnTest::column).toList();
    Set<List<String>> sections = new LinkedHashSet<>();
    for (List<String> key : snapshot.settings().keys()) {
      List<String> free = key.stream().filter(c -> ColumnNames.indexOf(fixed, c) < 0).toList();
      if (ColumnNames.containsAll(key, tested) && !free.isEmpty()) {
        sections.add(free);
      }
    }
    return sections;
  }

  private static boolean namesOneValue(ColumnTest test) {
    return test.conditions().stream().filter(Condition::equal).count() == 1;
  }

  private Map<String, Object> section(List<String> columns, int charted) {
    Query every = everyKey.groupedBy(columns);
    Query table = query.groupedBy(columns).atMost(KeySection.MOST_KEYS);
    if (table.order() == Query.Order.CHANGE) {
      // The order has chosen the keys. Its remarks are for a terminal.
      List<Key> keys = snapshot.report(table).stream().map(Count::key).toList();
      table = every.only(keys);
    }
    Answer<Count> answer = ReportAnswer.of(snapshot, table);
    int listed = answer.rows().size() / query.windowLengths().length;
    boolean isCut = query.hasTop() || listed == KeySection.MOST_KEYS;
    Map<String, Object> data = KeySection.of(snapshot, every, days, answer.rows(), isCut, charted);
    data.put("scope", beyond(overall.scope(), answer.scope()));
    data.put(
        "notes", beyond(overall.notes(), answer.notes()).stream().map(Scope::sentence).toList());
    return data;
  }

  private static List<String> beyond(List<String> said, List<String> sentences) {
    return sentences.stream().filter(sentence -> !said.contains(sentence)).toList();
  }
}
