package distinctly.engine;

import distinctly.core.Estimate;
import distinctly.core.Share;
import distinctly.engine.formats.Json;
import distinctly.grammar.Escapes;
import distinctly.grammar.Wording;
import distinctly.input.result.Summary;
import java.io.IOException;
import java.io.Writer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows that answer a request, what they counted, and notes on what was skipped or assumed. It
 * also lists the rows' columns, so that a front end can print any answer without knowing its type.
 */
public final class Answer<R> {
  /** A column for programs. Its values are strings, longs, doubles, booleans or null. */
  public record Field<R>(String name, boolean inGroup, Function<R, @Nullable Object> value) {}

  /** A column for people. */
  public record Shown<R>(String title, boolean alignRight, Function<R, String> text) {}

  private final List<R> rows;
  private final List<String> scope = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, @Nullable Object> details = new LinkedHashMap<>();
  private final List<Field<R>> fields = new ArrayList<>();
  private final List<Shown<R>> shown = new ArrayList<>();
  private final List<String> footnotes = new ArrayList<>();
  private final List<String> alerts = new ArrayList<>();
  private Answer<?> table = this;
  private boolean grouped;

  Answer(List<R> rows) {
    this.rows = rows;
  }

  /** Returns the rows. */
  public List<R> rows() {
    return rows;
  }

  /** Returns sentences on what was counted: the id, the dates, the filters and the shares. */
  public List<String> scope() {
    return scope;
  }

  /** Returns remarks on what was skipped or assumed, and on what could mislead. */
  public List<String> notes() {
    return notes;
  }

  /** Returns a sentence for each breach of a limit that the request set. */
  public List<String> alerts() {
    return alerts;
  }

  /**
   * Returns the values that JSON has beside the rows, such as {@code as_of} and {@code records}.
   */
  public Map<String, @Nullable Object> details() {
    return details;
  }

  /** Returns the columns of JSON, CSV and TSV. */
  public List<Field<R>> fields() {
    return fields;
  }

  /** Returns the columns of a table for people. */
  public List<Shown<R>> shown() {
    return shown;
  }

  /** Returns the rows and {@link #shown} columns to show people: these, or a triangle of them. */
  public Answer<?> table() {
    return table;
  }

  /** Returns the lines that follow such a table, before the {@link #scope}. */
  public List<String> footnotes() {
    return footnotes;
  }

  /** Writes the rows and the {@link #details} as one JSON object on one line. */
  public void writeJson(Writer out) throws IOException {
    StringBuilder text = new StringBuilder("{\"rows\":[");
    Map<String, @Nullable Object> group = new LinkedHashMap<>();
    Map<String, @Nullable Object> row =
        new LinkedHashMap<>(grouped ? Map.of("group", group) : Map.of());
    for (int i = 0; i < rows.size(); i++) {
      for (Field<R> field : fields) {
        (field.inGroup ? group : row).put(field.name, field.value.apply(rows.get(i)));
      }
      Json.append(text.append(i == 0 ? "" : ","), row);
      // In pieces, so that a large answer is never held as text.
      if (text.length() > 1 << 15) {
        out.append(text);
        text.setLength(0);
      }
    }
    out.append(text).write((details.isEmpty() ? "]" : "],") + Json.of(details).substring(1) + "\n");
  }

  /** Adds the columns that rows are grouped by. JSON has them in an object, even if empty. */
  Answer<R> group(List<String> columns, BiFunction<R, Integer, @Nullable String> value) {
    grouped = true;
    for (int i = 0; i < columns.size(); i++) {
      int place = i;
      addText(columns.get(i), true, row -> value.apply(row, place));
    }
    return this;
  }

  Answer<R> text(String name, Function<R, @Nullable String> value) {
    return addText(name, false, value);
  }

  private Answer<R> addText(String name, boolean inGroup, Function<R, @Nullable String> value) {
    fields.add(new Field<>(name, inGroup, value::apply));
    return remark(
        name,
        row -> {
          String text = value.apply(row);
          return text == null ? "(missing)" : text;
        });
  }

  Answer<R> integer(String name, ToLongFunction<R> value) {
    field(name, row -> value.applyAsLong(row));
    return figure(name, row -> Wording.integer(value.applyAsLong(row)));
  }

  /** Adds a count without its interval, which is empty in the rows that have none. */
  Answer<R> rounded(String name, Function<R, @Nullable Estimate> estimate) {
    Function<R, Optional<Long>> whole =
        row -> Optional.ofNullable(estimate.apply(row)).map(ids -> Math.round(ids.value()));
    field(name, row -> whole.apply(row).orElse(null));
    return figure(name, row -> whole.apply(row).map(Wording::integer).orElse(""));
  }

  /** Adds how many {@code days} there are, and the {@code first} and {@code last}. */
  Answer<R> days(Function<R, NavigableSet<LocalDate>> days) {
    return integer("days", row -> days.apply(row).size())
        .text("first", row -> Objects.toString(days.apply(row).ceiling(LocalDate.MIN), null))
        .text("last", row -> Objects.toString(days.apply(row).floor(LocalDate.MAX), null));
  }

  /** Adds {@code estimate}, {@code lower} and {@code upper}, whose bounds are rounded outwards. */
  Answer<R> estimate(Function<R, Estimate> estimate) {
    return estimate("estimate", "", estimate);
  }

  /** Adds a further count, and its bounds as {@code NAME_lower} and {@code NAME_upper}. */
  Answer<R> estimate(String name, Function<R, Estimate> estimate) {
    return estimate(name, name + "_", estimate);
  }

  private Answer<R> estimate(String name, String prefix, Function<R, Estimate> estimate) {
    integer(name, row -> Math.round(estimate.apply(row).value()));
    field(prefix + "lower", row -> lower(estimate.apply(row)));
    field(prefix + "upper", row -> upper(estimate.apply(row)));
    return interval(
        row ->
            Wording.integer(lower(estimate.apply(row)))
                + " – "
                + Wording.integer(upper(estimate.apply(row))));
  }

  static long lower(Estimate ids) {
    return (long) Math.floor(ids.lower());
  }

  static long upper(Estimate ids) {
    return (long) Math.ceil(ids.upper());
  }

  /** Adds {@code share}, {@code share_lower} and {@code share_upper}, empty where it is null. */
  Answer<R> share(Function<R, @Nullable Share> share) {
    return share("share", share);
  }

  /** Does the same under another name. */
  Answer<R> share(String name, Function<R, @Nullable Share> share) {
    Function<R, Optional<Share>> any = row -> Optional.ofNullable(share.apply(row));
    field(name, row -> any.apply(row).map(Share::value).orElse(null));
    field(name + "_lower", row -> any.apply(row).map(Share::lower).orElse(null));
    field(name + "_upper", row -> any.apply(row).map(Share::upper).orElse(null));
    figure(name, row -> any.apply(row).map(Share::value).map(Wording::percent).orElse(""));
    return interval(row -> any.apply(row).map(Answer::range).orElse(""));
  }

  static String range(Share share) {
    return Wording.percent(share.lower()) + " – " + Wording.percent(share.upper());
  }

  Answer<R> interval(Function<R, String> range) {
    return figure("95% interval", range);
  }

  /** Adds a column of numbers for people only, which is left out if it is empty in every row. */
  Answer<R> figure(String title, Function<R, String> text) {
    shown.add(new Shown<>(title, true, text));
    return this;
  }

  /** Has people shown another answer's rows and columns. */
  Answer<R> laidOutAs(Answer<?> other) {
    table = other;
    return this;
  }

  /** Adds the outcome of checking a limit, which JSON lists in {@code alerts} even if empty. */
  Answer<R> alerts(List<String> breaches) {
    alerts.addAll(breaches);
    return detail("alerts", alerts);
  }

  /** Adds a column for programs only. */
  Answer<R> field(String name, Function<R, @Nullable Object> value) {
    fields.add(new Field<>(name, false, value));
    return this;
  }

  /** Adds a column for people only, which is left out if it is empty in every row. */
  Answer<R> remark(String title, Function<R, String> text) {
    shown.add(new Shown<>(title, false, text));
    return this;
  }

  /** Adds a line below the table for people. */
  Answer<R> footnote(String line) {
    footnotes.add(line);
    return this;
  }

  /** Says what was counted, in every form of output. */
  Answer<R> scope(Scope counted) {
    scope.addAll(counted.sentences);
    details.putAll(counted.fields);
    return this;
  }

  /** Adds a string, long, double, boolean or list of strings beside {@code rows} in JSON. */
  Answer<R> detail(String name, @Nullable Object value) {
    details.put(name, value);
    return this;
  }

  /** Adds the totals of some reads beside {@code rows} in JSON. */
  Answer<R> summary(Summary... reads) {
    long records = 0;
    long missing = 0;
    long malformed = 0;
    for (Summary read : reads) {
      records += read.records();
      missing += read.missing();
      malformed += read.malformed();
    }
    return detail("records", records).detail("missing", missing).detail("malformed", malformed);
  }

  /** Adds a note of one line. A line break in it can only be the user's text, and is escaped. */
  Answer<R> note(String line) {
    notes.add(Escapes.forTerminal(line));
    return this;
  }

  /** Lists any notes so far in JSON too, for those who have no standard error to read. */
  Answer<R> notesInJson() {
    return notes.isEmpty() ? this : detail("notes", notes);
  }

  /** Adds notes as they are. */
  Answer<R> notes(List<String> more) {
    notes.addAll(more);
    return this;
  }
}
