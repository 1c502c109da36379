package distinctly.engine.flags;

import distinctly.engine.Answer;
import distinctly.engine.Engine;
import distinctly.engine.Question;
import distinctly.store.Cohorts;
import distinctly.store.Query;
import distinctly.store.Retention;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of retention. */
public final class RetentionOptions {
  @Option(
      names = {"--after", "--days"},
      paramLabel = "N",
      description =
          "How many days, or periods of --every, later to look. Default: 1,7,28, or with --every all (but 30 days at most).")
  private List<String> after = new ArrayList<>();

  @Option(
      names = "--cohort",
      paramLabel = "KIND",
      description =
          "Follow all who were active in a period (the default), or those first-seen in it.")
  private Cohorts.Kind cohort = Cohorts.Kind.ACTIVE;

  @Mixin private QueryOptions choice = new QueryOptions();

  /** Answers the question that these flags ask of a store. */
  public Answer<Retention> answer(Engine engine, Path store) {
    Question question = choice.ask(engine, store, Query.everybody()).cohort(cohort);
    return question.retention(QueryOptions.days(after));
  }
}
