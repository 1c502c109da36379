package distinctly.engine;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.Condition;
import distinctly.grammar.Escapes;
import distinctly.grammar.IdGuard;
import distinctly.grammar.StoreFilter;
import distinctly.input.options.ReadOptions;
import distinctly.store.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The conditions of one ingest: the given ones, and those of the store's filter that they leave.
 */
final class IngestFilter {
  private final Settings settings;
  private final IdGuard guard;
  private final List<Condition> given;
  private final List<Condition> remembered;
  private final List<Condition> inForce = new ArrayList<>();
  private final boolean humans;

  IngestFilter(Settings settings, ReadOptions options, Consumer<String> notes) {
    this.settings = settings;
    guard = new IdGuard(settings.id(), options.definitions());
    given = options.where();
    StoreFilter own = settings.filter();
    for (String column : own.idColumns()) {
      if (given.stream().noneMatch(condition -> isOn(column, condition))) {
        throw new IllegalArgumentException(
            ("the store's filter has a --where on %1$s, and a store keeps no ids, so give it again\n"
                    + "To take every %1$s instead, give --where '%1$s!='.")
                .formatted(column));
      }
    }
    remembered = new ArrayList<>(own.conditions());
    remembered.removeIf(known -> given.stream().anyMatch(condition -> replaces(condition, known)));
    Consumer<String> lines = line -> notes.accept(Escapes.forTerminal(line));
    for (String text : StoreFilter.texts(remembered, own.humans() && !options.humans())) {
      lines.accept("keeping only records with " + text + ", as the store remembers");
    }
    for (String text : StoreFilter.of(given, options.humans(), guard).texts()) {
      if (!own.includes(StoreFilter.parse(List.of(text)))) {
        lines.accept(
            (text.equals(StoreFilter.HUMANS) ? text : "--where " + text)
                + " applies to this run only; 'store set' changes the store's filter");
      }
    }
    inForce.addAll(remembered);
    inForce.addAll(given);
    humans = own.humans() || options.humans();
  }

  private boolean isOn(String column, Condition condition) {
    return ColumnNames.same(source(column), source(condition.column()))
        || condition.among(column::equals).isOn(column);
  }

  private String source(String name) {
    return guard.definitions().resolve(name).column();
  }

  private static boolean replaces(Condition given, Condition known) {
    boolean opposite = known.equal() && given.operator().namesValue() && given.names(known.value());
    return given.isOn(known.column()) && (given.equal() || given.sameAs(known) || opposite);
  }

  /** Returns the filter to record for these events, without the given conditions on their time. */
  StoreFilter chosenBy(Predicate<Condition> isOnTime) {
    List<Condition> lasting = new ArrayList<>(remembered);
    given.stream().filter(isOnTime.negate()).forEach(lasting::add);
    return StoreFilter.of(lasting, humans, guard);
  }

  /** Starts the description of what this ingest counts. */
  Scope scope() {
    return new Scope(settings.id(), StoreFilter.texts(inForce, humans))
        .defining(guard.definitions());
  }

  /**
   * Adds the remembered conditions to the given ones, and lets the data lack columns that the store
   * knows: a quiet day's JSON may have no value for one, and a list of people may not have it at
   * all.
   */
  void applyTo(ReadOptions options, @Nullable Settings stored, boolean everybody) {
    List<String> optional = new ArrayList<>();
    (everybody ? settings.keys() : stored == null ? List.<List<String>>of() : stored.keys())
        .forEach(optional::addAll);
    if (stored != null) {
      List<String> known = stored.filter().columns();
      inForce.stream()
          .map(Condition::column)
          .filter(column -> ColumnNames.indexOf(known, column) >= 0)
          .forEach(optional::add);
      optional.addAll(stored.filter().humans() ? StoreFilter.HUMANS_COLUMNS : List.of());
    }
    dispensable(optional, options)
        .forEach(everybody ? options::optionalColumn : options::optionalKey);
    // A filter of events must not drop the people of a list that lacks the filter's column.
    remembered.forEach(condition -> options.where(everybody ? condition.orMissing() : condition));
    options.humans(humans);
  }

  /**
   * Lets JSON lack any key but the id's, since a few records need not have them all. A feed's given
   * filter is one of events too, so its lists of people are spared as by the remembered one.
   */
  void adaptToDeliveries(ReadOptions options, boolean everybody) {
    List<String> optional = new ArrayList<>(humans ? StoreFilter.HUMANS_COLUMNS : List.of());
    settings.keys().forEach(optional::addAll);
    inForce.forEach(condition -> optional.add(condition.column()));
    dispensable(optional, options)
        .forEach(everybody ? options::optionalColumn : options::optionalKey);
    if (everybody) {
      options.whereOrMissing();
    }
  }

  /** Returns the stored columns behind some names, except those of the id and the time. */
  private List<String> dispensable(List<String> names, ReadOptions options) {
    List<String> needed = new ArrayList<>(settings.id());
    needed.add(Objects.toString(options.time(), ""));
    needed.replaceAll(this::source);
    List<String> columns = new ArrayList<>(names);
    columns.replaceAll(this::source);
    columns.removeIf(column -> ColumnNames.indexOf(needed, column) >= 0);
    return columns;
  }
}
