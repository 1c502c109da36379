package distinctly.engine;

import static java.util.Comparator.comparingInt;

import distinctly.core.Estimate;
import distinctly.core.IncompatibleSketchException;
import distinctly.core.SetExpression;
import distinctly.core.Share;
import distinctly.core.Sketch;
import distinctly.core.Venn;
import distinctly.engine.ComparedSource.Kind;
import distinctly.engine.Comparison.Part;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.StoreFilter;
import distinctly.grammar.Wording;
import distinctly.input.result.Summary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts the parts of sets that have been read, and says what they are. */
final class ComparisonAnswer {
  private final List<ComparedSet> sets;
  private final List<String> names;
  private final SetReader reader;
  private final Venn venn;

  ComparisonAnswer(List<ComparedSet> sets, SetReader reader, boolean inclusionExclusion) {
    this.sets = sets;
    this.reader = reader;
    names = sets.stream().map(set -> set.name).toList();
    Map<String, Sketch> sketches = new LinkedHashMap<>();
    for (ComparedSet set : sets) {
      sketches.put(set.name, set.sketch);
      try {
        Sketch.union(sets.get(0).sketch, set.sketch);
      } catch (IncompatibleSketchException e) {
        throw new IncompatibleSketchException(
            sets.get(0).source + " and " + set.source + ": " + e.getMessage());
      }
    }
    venn = inclusionExclusion ? Venn.byInclusionExclusion(sketches) : Venn.of(sketches);
  }

  /** Answers for a and b, with their shares of each other. */
  Answer<Part> pair() {
    List<Part> parts =
        List.of(
            new Part("both", count("a & b"), null),
            new Part("either", count("a | b"), null),
            new Part("only_a", count("a - b"), null),
            new Part("only_b", count("b - a"), null));
    reader.scope.fields.put("where_a", sets.get(0).conditions());
    reader.scope.fields.put("where_b", sets.get(1).conditions());
    Answer<Part> answer = finish(counts(parts), name -> name.toUpperCase(Locale.ROOT)).footnote("");
    addShare(answer, "share_of_a", "Share of A also in B", venn.share("b", "a"));
    addShare(answer, "share_of_b", "Share of B also in A", venn.share("a", "b"));
    addShare(answer, "jaccard", "Jaccard similarity", venn.share("a & b", "a | b"));
    return answer;
  }

  /** Answers for every region: those in the most sets first, and then in the order of the sets. */
  Answer<Part> regions() {
    return expressions(
        IntStream.range(0, (1 << names.size()) - 1)
            .boxed()
            .sorted(comparingInt(Integer::bitCount))
            .map(this::region)
            .toList());
  }

  /** Names the region outside the sets whose bits are set, the first set's being the highest. */
  private String region(int outside) {
    List<String> in = new ArrayList<>();
    var out = new StringBuilder();
    for (int i = 0; i < names.size(); i++) {
      if ((outside >> (names.size() - 1 - i) & 1) == 0) {
        in.add(names.get(i));
      } else {
        out.append(" - ").append(names.get(i));
      }
    }
    return String.join(" & ", in) + out;
  }

  Answer<Part> expressions(List<String> expressions) {
    return finish(
        counts(expressions.stream().map(text -> new Part(text, count(text), null)).toList()),
        name -> name);
  }

  Answer<Part> funnel() {
    List<Part> steps = new ArrayList<>();
    String step = names.get(0);
    steps.add(new Part(step, count(step), null));
    for (String name : names.subList(1, names.size())) {
      Share share = venn.share(name, step);
      step += " & " + name;
      steps.add(new Part(step, count(step), share));
    }
    reader.scope.sharesOf("the step before").say("the steps may have happened in any order");
    Answer<Part> answer = finish(counts(steps).share(Part::share), name -> name).footnote("");
    addShare(answer, "conversion", "First step to last", venn.share(step, names.get(0)));
    return answer;
  }

  /** No part has more ids than the records that it could come from. */
  private Estimate count(String expression) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the comparison was interrupted");
    }
    double records = sets.stream().mapToDouble(set -> set.records).sum();
    if (reader.reads.size() == 1 && records < Double.POSITIVE_INFINITY) {
      records = Math.min(records, (double) reader.reads.get(0).records());
    }
    for (String name : SetExpression.enclosingSets(expression, names)) {
      records = Math.min(records, sets.get(names.indexOf(name)).records);
    }
    return venn.count(expression).atMost(records);
  }

  private static Answer<Part> counts(List<Part> parts) {
    return new Answer<>(parts).text("part", Part::name).estimate(Part::ids);
  }

  /** Adds what was counted. People are shown each set's name as {@code label} gives it. */
  private Answer<Part> finish(Answer<Part> answer, UnaryOperator<String> label) {
    answer
        .remark(
            "",
            part ->
                part.ids().lower() == 0 && part.ids().upper() > 0 ? "cannot be told from zero" : "")
        .scope(scope(label))
        .notes(List.copyOf(reader.notes));
    for (ComparedSet set : sets) {
      if (set.sketch.isEmpty()) {
        answer.note(label.apply(set.name) + " has no ids: " + describe(set));
      }
    }
    return reader.reads.isEmpty()
        ? answer.notesInJson()
        : answer.summary(reader.reads.toArray(new Summary[0]));
  }

  private Scope scope(UnaryOperator<String> label) {
    Scope scope = reader.scope;
    List<String> shared = new ArrayList<>(sets.get(0).remembered);
    sets.forEach(set -> shared.retainAll(set.remembered));
    shared.removeAll(scope.where);
    scope.where.addAll(0, shared);
    scope.sentences.addAll(
        0, sets.stream().map(set -> label.apply(set.name) + ": " + describe(set)).toList());
    List<String> id = ids().stream().findFirst().orElse(List.of());
    scope.fields.put("id", id);
    scope.fields.put("sets", sets.stream().map(ComparisonAnswer::fields).toList());
    boolean lines = sets.stream().anyMatch(set -> set.source.kind == Kind.DATA);
    return scope.counted(!id.isEmpty() ? ColumnNames.text(id) : lines ? "lines" : "ids");
  }

  /** Returns the different columns that are known to be the sets' ids. */
  private List<List<String>> ids() {
    return sets.stream().filter(ComparisonAnswer::hasId).map(set -> set.id).distinct().toList();
  }

  private static boolean hasId(ComparedSet set) {
    return set.source.kind != Kind.SKETCH && !set.id.isEmpty();
  }

  private String describe(ComparedSet set) {
    List<String> conditions = new ArrayList<>(set.remembered);
    if (!set.where.isEmpty()) {
      conditions.add(StoreFilter.join(StoreFilter.texts(set.where, false), " and "));
    }
    return (ids().size() > 1 && hasId(set) ? ColumnNames.text(set.id) + " in " : "")
        + set.source
        + (conditions.isEmpty() ? "" : " with " + String.join(" and ", conditions));
  }

  private static Map<String, @Nullable Object> fields(ComparedSet set) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("name", set.name);
    fields.put("source", set.source.toString());
    fields.put("where", set.conditions());
    if (!set.dates.isEmpty()) {
      fields.put("first", set.dates.get(0).toString());
      fields.put("last", set.dates.get(1).toString());
    }
    return fields;
  }

  private static void addShare(Answer<Part> answer, String name, String title, Share share) {
    String interval = Answer.range(share);
    answer
        .detail(name, share.value())
        .detail(name + "_lower", share.lower())
        .detail(name + "_upper", share.upper())
        .footnote("%-20s  %7s  (%s)".formatted(title, Wording.percent(share.value()), interval));
  }
}
