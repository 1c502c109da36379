package distinctly.store;

import distinctly.core.Estimate;
import distinctly.core.Sketch;
import distinctly.grammar.Wording;
import distinctly.store.cells.Period;
import distinctly.store.cells.SketchScan;
import distinctly.store.days.DayRange;
import distinctly.store.days.Frames;
import distinctly.store.days.Frames.Frame;
import distinctly.store.days.Grouping;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** Works out one query's counts and shares. */
final class ReportBuilder {
  /**
   * The memory that one count takes, with its estimate, its share and the lists that hold it. Each
   * further figure takes about as much.
   */
  private static final int BYTES_PER_COUNT = 150;

  private static final long PLAN_AS_KEYS = 4;
  private static final int ROOM_CHECKED_EVERY = 16;

  private final Query query;
  private final Query wholeQuery;
  private final LocalDate last;
  private final Frames frames;
  private final Timeline timeline;
  private final Grouping grouping;
  private final Catalog catalog;
  private final KeyNumbers keys;
  private final SketchScan scan;

  /** The wholes of shares for which no stored key was found. */
  private final Set<Key> unstored = new HashSet<>();

  /** Tells the helping threads, which no interrupt reaches, that nobody waits for them. */
  private volatile boolean failed;

  ReportBuilder(
      Query query,
      LocalDate last,
      Timeline timeline,
      Catalog catalog,
      KeyNumbers keys,
      Sketch empty) {
    this.query = query;
    this.last = last;
    this.timeline = timeline;
    this.catalog = catalog;
    this.keys = keys;
    if (query.since != null && query.every == null) {
      // Planning takes about as much memory as the rows of a few keys.
      requireRoom(
          PLAN_AS_KEYS * query.windows.length * DayRange.checked(query.since, last).length());
    }
    frames = query.frames(last);
    grouping = timeline.grouping();
    scan = keys.scan(empty);
    wholeQuery = query.whole();
  }

  /** Returns the counts, key by key in the query's order. */
  List<Count> counts() {
    WindowPlan plan = plan(frames, query);
    Optional<Frame> basis = KeyOrder.basis(query, last, timeline);
    if (basis.isPresent()) {
      WindowPlan growth = plan(Frames.of(basis.get()), query.figures());
      return counts(plan, ranked(growth, plan, KeyOrder::surestGrowthFirst));
    } else if (query.since != null) {
      // The last day has most of a series' keys, so too large a series is refused early.
      int[] lengths = query.every == null ? query.windows : new int[] {frames.counted().length()};
      Frames sizes = Frames.trailing(new DayRange(last, last), lengths);
      return counts(plan, ranked(plain(sizes), plan, KeyOrder::largestFirst));
    }
    List<Count> counts = new ArrayList<>();
    for (List<Count> ofKey : ranked(plan, plan, KeyOrder::largestFirst)) {
      if (isShown(ofKey)) {
        counts.addAll(ofKey);
      }
    }
    return counts;
  }

  /** Hands over the bare counts of every key that has ids. */
  void forEach(Consumer<Count> visitor) {
    WindowPlan plan = plain(frames);
    countAll(plan, plan.shownPeriods, ofKey -> ofKey.forEach(visitor));
  }

  private WindowPlan plain(Frames some) {
    return plan(some, query.figures().sort(Query.Order.SIZE));
  }

  private WindowPlan plan(Frames some, Query asked) {
    return new WindowPlan(some, asked, timeline, this::stopIfUnwanted);
  }

  private void stopIfUnwanted() {
    catalog.db.stopIfInterrupted();
    if (failed) {
      throw new CancellationException();
    }
  }

  /** Returns the counts of the keys that other counts have ranked. */
  private List<Count> counts(WindowPlan plan, List<List<Count>> ranked) {
    Map<Key, List<Count>> series = new LinkedHashMap<>();
    Set<Key> shown = new HashSet<>();
    Consumer<List<Count>> admit =
        ofKey -> {
          if (isShown(ofKey) && shown.add(ofKey.get(0).key())) {
            requireRoom((long) shown.size() * frames.list().size());
          }
        };
    for (List<Count> ofKey : ranked) {
      admit.accept(ofKey);
      series.put(ofKey.get(0).key(), List.of());
    }
    count(
        MatchingKeys.of(query.only(series.keySet()), grouping, keys, plan.shownPeriods),
        plan,
        new HashMap<>(),
        ofKey -> {
          admit.accept(ofKey);
          series.put(ofKey.get(0).key(), isShown(ofKey) ? ofKey : List.of());
        });
    List<Count> all = new ArrayList<>(shown.size() * frames.list().size());
    series.values().forEach(all::addAll);
    return all;
  }

  /** Without this, the garbage collector would struggle for many minutes before giving up. */
  private void requireRoom(long counts) {
    long parts = 1 + Arrays.stream(Query.Figure.values()).filter(query::has).count();
    long most = Math.min(catalog.memory / (parts * BYTES_PER_COUNT), Integer.MAX_VALUE / 2);
    if (counts > most) {
      String thing = query.since == null ? "report" : "series";
      throw new Query.TooCostlyException(
          "the " + thing + " has more rows than the " + Wording.integer(most) + " that fit",
          catalog.memory);
    }
  }

  /** A key that neither has ids nor has just lost them is left out, unless it was named. */
  private boolean isShown(List<Count> ofKey) {
    for (Count count : ofKey) {
      if (count.ids().value() > 0 || KeyOrder.before(count) > 0) {
        return true;
      }
    }
    return query.by.isEmpty() || query.only != null;
  }

  /** Ranks, by the counts of one plan, the keys that another plan may show. */
  private List<List<Count>> ranked(
      WindowPlan plan, WindowPlan shown, Comparator<List<Count>> order) {
    List<List<Count>> ranked = new ArrayList<>();
    countAll(
        plan,
        shown.shownPeriods,
        counts -> {
          ranked.add(counts);
          if (ranked.size() % ROOM_CHECKED_EVERY == 0) {
            long asCounts = counts.get(0).key().sizeInBytes() / 2 / BYTES_PER_COUNT;
            requireRoom(ranked.size() * (counts.size() + asCounts));
          }
          if (ranked.size() / 2 > query.top) {
            keepTop(ranked, order);
          }
        });
    keepTop(ranked, order);
    return ranked;
  }

  private void keepTop(List<List<Count>> ranked, Comparator<List<Count>> order) {
    ranked.sort(order);
    ranked.subList(Math.min(query.top, ranked.size()), ranked.size()).clear();
  }

  private void countAll(WindowPlan plan, List<Period> activeIn, Consumer<List<Count>> sink) {
    Map<Key, List<Estimate>> wholes = new HashMap<>();
    MatchingKeys.inParts(query, grouping, keys, activeIn, part -> count(part, plan, wholes, sink));
  }

  private void count(
      MatchingKeys parts,
      WindowPlan plan,
      Map<Key, List<Estimate>> wholes,
      Consumer<List<Count>> sink) {
    try {
      addWholes(parts, plan, wholes);
      scan.run(
          parts.numbers(),
          plan.allPeriods,
          plan.frames.list().size(),
          cells -> {
            Key key = parts.groups().get(cells.group);
            return plan.counts(key, cells, wholes.get(key.project(wholeQuery.by)));
          },
          counts -> {
            requireWhole(counts);
            sink.accept(counts);
          });
    } catch (RuntimeException e) {
      failed = true;
      throw e;
    }
  }

  private void requireWhole(List<Count> ofKey) {
    Key whole = ofKey.get(0).key().project(wholeQuery.by);
    if (unstored.contains(whole) && ofKey.stream().anyMatch(count -> count.ids().value() > 0)) {
      throw catalog.db.error(
          "has no sketch of %s to take shares of, only of finer keys".formatted(whole));
    }
  }

  /** Adds the missing counts that the parts are shares of, unless each is its own whole. */
  private void addWholes(MatchingKeys parts, WindowPlan plan, Map<Key, List<Estimate>> counts) {
    if (wholeQuery.columns().size() == query.columns().size()) {
      return;
    }
    Set<Key> needed = new HashSet<>();
    for (Key part : parts.groups()) {
      needed.add(part.project(wholeQuery.by));
    }
    needed.removeIf(counts::containsKey);
    if (needed.isEmpty()) {
      return;
    }
    DayRange days = plan.frames.counted();
    Grouping coarse =
        MatchingKeys.coarsest(wholeQuery.columns(), grouping, days.first(), days.last(), catalog);
    MatchingKeys wholes = MatchingKeys.of(wholeQuery.only(needed), coarse, keys, plan.ownPeriods);
    unstored.addAll(needed);
    for (int i = 0; i < wholes.groups().size(); i++) {
      if (wholes.numbers().get(i).length > 0) {
        unstored.remove(wholes.groups().get(i));
      }
    }
    scan.run(
        wholes.numbers(),
        plan.ownPeriods,
        cells -> Map.entry(wholes.groups().get(cells.group), plan.estimates(cells)),
        whole -> counts.put(whole.getKey(), whole.getValue()));
  }
}
