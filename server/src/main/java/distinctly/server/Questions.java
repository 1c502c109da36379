package distinctly.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.engine.Answer;
import distinctly.engine.Data;
import distinctly.engine.Engine;
import distinctly.engine.flags.ReportOptions;
import distinctly.engine.flags.RetentionOptions;
import distinctly.engine.flags.SetOptions;
import distinctly.grammar.Condition;
import distinctly.server.http.Refusal;
import distinctly.server.http.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Answers with the commands' own flags and JSON. Any thread may ask. */
final class Questions {
  private final Engine engine;
  private final Path store;
  private final int mostBytes;
  private final Parameters<ReportOptions> report = new Parameters<>(ReportOptions::new);
  private final Parameters<RetentionOptions> retention = new Parameters<>(RetentionOptions::new);
  private final Parameters<OverlapOptions> overlap = new Parameters<>(OverlapOptions::new);
  private final Parameters<NoOptions> status = new Parameters<>(NoOptions::new);

  /** The flags of {@code overlap} that apply to a store. */
  private static final class OverlapOptions {
    @Mixin private SetOptions sets = new SetOptions();

    @Option(names = "--where")
    private List<String> where = new ArrayList<>();
  }

  @Command
  private static final class NoOptions {}

  /** Takes the most bytes that an answer may have. */
  Questions(Engine engine, Path store, int mostBytes) {
    this.engine = engine;
    this.store = store;
    this.mostBytes = mostBytes;
  }

  Reply report(Map<String, List<String>> parameters) throws IOException {
    ReportOptions flags = report.read(parameters);
    if (flags.title != null) {
      throw new Refusal(400, "title is the heading of the page, which is at /");
    }
    return json(flags.ask(engine, store).report());
  }

  Reply page(Map<String, List<String>> parameters) throws IOException {
    Reply page = Pages.saved(report.read(parameters).ask(engine, store).html());
    requireRoom(page.body().length);
    return page;
  }

  Reply retention(Map<String, List<String>> parameters) throws IOException {
    return json(retention.read(parameters).answer(engine, store));
  }

  Reply overlap(Map<String, List<String>> parameters) throws IOException {
    OverlapOptions flags = overlap.read(parameters);
    if (List.of("set", "where-a", "where-b").stream().noneMatch(parameters::containsKey)) {
      throw new Refusal(400, "give set=NAME:CONDITION for each set, or where-a and where-b");
    }
    List<Condition> where = Condition.parseAll(flags.where);
    Data data = Data.in(store).reading(options -> where.forEach(options::where));
    // While the store is open, the comparison knows it for one without opening its file again.
    try (var open = engine.store(store).read()) {
      open.settings();
      return json(flags.sets.applyTo(engine.compare(data)).run());
    }
  }

  Reply status(Map<String, List<String>> parameters) throws IOException {
    status.read(parameters);
    return json(engine.status(store));
  }

  private Reply json(Answer<?> answer) throws IOException {
    var bytes =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] piece, int start, int length) {
            requireRoom((long) size() + length);
            super.write(piece, start, length);
          }
        };
    var text = new OutputStreamWriter(bytes, UTF_8);
    answer.writeJson(text);
    text.flush();
    return new Reply(200, Reply.JSON, bytes.toByteArray(), Map.of());
  }

  private void requireRoom(long bytes) {
    if (bytes > mostBytes) {
      throw new Refusal(
          413,
          "the answer is larger than the limit of %s MiB; ask for less with top, where or from"
              .formatted(mostBytes >> 20));
    }
  }
}
