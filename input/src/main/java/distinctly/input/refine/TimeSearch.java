package distinctly.input.refine;

import distinctly.input.format.Table;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import distinctly.input.time.TimeParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Settles how a file writes its times by reading it a second time, up to the first that can be read
 * only one way, however late that comes. One search serves all threads.
 */
public final class TimeSearch implements TimeParser.Context {
  private final Table table;
  private final RowRefiner refiner;
  private final ReadOptions options;
  private final Question order = new Question(TimeParser::evidentOrder);
  private final Question seconds = new Question(parser -> parser.evidentSeconds() ? true : null);

  /** Takes a table, and the refiner that finds the time in its columns. */
  public TimeSearch(Table table, RowRefiner refiner, ReadOptions options) {
    this.refiner = refiner;
    this.table = table;
    this.options = options;
  }

  @Override
  public @Nullable Boolean isDayFirst() {
    return order.answer();
  }

  @Override
  public boolean hasSeconds() {
    return seconds.answer() != null;
  }

  private final class Question {
    private final Function<TimeParser, @Nullable Boolean> evidence;
    private boolean searched;
    private @Nullable Boolean answer;

    Question(Function<TimeParser, @Nullable Boolean> evidence) {
      this.evidence = evidence;
    }

    synchronized @Nullable Boolean answer() {
      if (!searched) {
        // The parser that does the search cannot start another search.
        var parser = new TimeParser(options.timeFormat(), options.zone(), UNKNOWN);
        try (Table again = table.reopen()) {
          again.scan(
              refiner.times((batch, time) -> search(batch, time, parser, again)), part -> {});
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        searched = true;
      }
      return answer;
    }

    private void search(RowBatch batch, Column time, TimeParser parser, Table again) {
      for (int row = 0; row < batch.chosen && answer == null; row++) {
        if (time.day(row, parser) != TimeParser.INVALID) {
          answer = evidence.apply(parser);
        }
      }
      if (answer != null) {
        again.stop();
      }
    }
  }
}
