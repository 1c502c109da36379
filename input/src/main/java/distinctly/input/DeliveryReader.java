package distinctly.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import distinctly.grammar.Condition;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.format.OpenFile;
import distinctly.input.format.Table;
import distinctly.input.group.EventList;
import distinctly.input.options.ReadOptions;
import distinctly.input.record.ReadRequest;
import distinctly.input.record.RowBatch;
import distinctly.input.record.WantedColumns;
import distinctly.input.refine.RowRefiner;
import distinctly.input.refine.TimeSearch;
import distinctly.input.result.InputException;
import distinctly.input.result.Summary;
import distinctly.input.result.TooLargeException;
import distinctly.input.source.Source;
import distinctly.input.stream.Decoding;
import distinctly.input.stream.Text;
import distinctly.input.text.Parser;
import distinctly.input.text.TextFormat;
import distinctly.input.time.TimeParser;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads deliveries: texts in memory that come one after another, such as the bodies of requests.
 * Each is read as a file would be. Preparing for that takes far longer than a few records do, so
 * the parser, the stages behind it and the functions' caches are kept while they suit the next
 * text. One thread may use a reader.
 */
public final class DeliveryReader {
  /** The most bytes in a delivery, also once it is unpacked. */
  public static final int MOST_BYTES = 8 << 20;

  /** A plan's buffers stay as large as they have grown, so it is not kept after more than this. */
  private static final int SMALL_BYTES = 1 << 20;

  private static final String NAME = "the body";

  /** A name that no writer of JSON escapes. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\w() ]+");

  private final ReadOptions options;
  private final EventList<?> events;
  private final ReadRequest request;
  private final ReadDiagnostics diagnostics;
  private @Nullable Plan plan;
  private int textBytes;

  /**
   * Reads into a list, with options that have an {@link ReadOptions#arrival arrival}.
   *
   * @param memory the bytes for the caches of all functions together
   */
  public DeliveryReader(ReadOptions options, EventList<?> events, long memory) {
    Objects.requireNonNull(options.arrival(), "deliveries need an arrival time");
    String format = options.format();
    if (format != null && !Formats.named(format).isText()) {
      throw new IllegalArgumentException("live events are text, so --format cannot be " + format);
    }
    this.options = options.copy();
    this.events = events;
    request = events.request();
    diagnostics = new ReadDiagnostics(this.options);
    diagnostics.functions.limit(memory);
    diagnostics.limitLists(2L * MOST_BYTES);
  }

  /**
   * Adds the events of a text, which may be gzipped, to the list. The caller clears that first.
   *
   * @throws InputException if the text is unsound, or a {@link TooLargeException}
   */
  public Summary read(byte[] body) {
    diagnostics.restart();
    Plan last = plan;
    plan = null; // A fault may leave its stages half way through a batch.
    try (OpenFile file = open(body)) {
      if (!(Formats.choose(file, request.wanted()) instanceof TextFormat format)) {
        throw new IOException("only text is taken: JSON, CSV or a log");
      }
      Plan next = last != null && last.suits(file, format) ? last : new Plan(file, format);
      next.body = body;
      try (Table table = next.open(file, next.refiner.stored())) {
        file.noteOddText();
        table.scan(next::refine, table.newSequencer()::post);
      }
      next.body = null;
      boolean small = textBytes + diagnostics.repeated() <= SMALL_BYTES;
      // What one text says of its dates must not settle how the next is read.
      plan = small && next.search == null ? next : null;
    } catch (IOException e) {
      throw InputException.unreadable(NAME, e);
    }
    if (diagnostics.totals.summary(0).records() == 0) {
      return diagnostics.totals.summary(0); // An empty array lacks no key.
    }
    return new PartialRead(diagnostics, options, request.id(), events.missing()).judge();
  }

  /** Returns whether a text has taken a condition to be on a column derived from its time. */
  public boolean isOnTime(Condition condition) {
    return diagnostics.onTime.contains(condition);
  }

  private OpenFile open(byte[] body) throws IOException {
    byte[] text = Decoding.delivery(body, options.encoding(), MOST_BYTES + 1);
    if (text.length > MOST_BYTES) {
      throw new TooLargeException((MOST_BYTES >> 20) + " MiB when it is unpacked");
    }
    textBytes = text.length;
    InputStream in = new ByteArrayInputStream(text);
    return new OpenFile(Source.once(NAME, in), options, diagnostics, in, Text.of(in), -1);
  }

  /** A format, with what reading an earlier text of it has set up. */
  private final class Plan implements TextFormat, TimeParser.Context {
    private final TextFormat format;
    private final RowRefiner refiner;

    /** The names that may be a text's own columns, and whether they were. */
    private final Map<String, Boolean> own = new HashMap<>();

    private @Nullable Supplier<Parser> parsers;
    private @Nullable Parser parser;
    private @Nullable Consumer<RowBatch> stages;

    /** The body that is being read, and the search of it if a time can be read in two ways. */
    private byte @Nullable [] body;

    private @Nullable TimeSearch search;

    Plan(OpenFile file, TextFormat format) {
      this.format = format;
      Predicate<String> isOwn = name -> own.computeIfAbsent(name, unused -> has(file, name));
      refiner = new RowRefiner(request, options, format.timeColumn(), isOwn, diagnostics);
    }

    boolean suits(OpenFile file, TextFormat other) {
      boolean same = format.equals(other);
      for (Map.Entry<String, Boolean> name : own.entrySet()) {
        same = same && has(file, name.getKey()) == name.getValue();
      }
      return same;
    }

    /** JSON cannot have a key that it does not spell, which is far quicker to tell. */
    private boolean has(OpenFile file, String name) {
      boolean lacks =
          format.equals(Formats.JSON)
              && PLAIN_NAME.matcher(name).matches()
              && !new String(file.text().head, ISO_8859_1).contains(name + '"');
      return !lacks && new OwnColumns(file, format).test(name);
    }

    @Override
    public String name() {
      return format.name();
    }

    @Override
    public Layout layout(OpenFile file, WantedColumns wanted) throws IOException {
      Layout layout = format.layout(file, wanted);
      if (!layout.parsers().equals(parsers)) {
        parsers = layout.parsers();
        parser = parsers.get();
        stages = null;
      }
      Parser kept = Objects.requireNonNull(parser);
      return new Layout(layout.text(), layout.start(), layout.framing(), () -> kept, layout.unit());
    }

    void refine(RowBatch batch) {
      if (batch.chosen > 0) {
        stages = stages == null ? refiner.refine(request.sinks().get(), this) : stages;
        stages.accept(batch);
      }
    }

    @Override
    public @Nullable Boolean isDayFirst() {
      return search().isDayFirst();
    }

    @Override
    public boolean hasSeconds() {
      return search().hasSeconds();
    }

    /** It opens the body again, since the kept parser is in the middle of it. */
    private TimeSearch search() {
      if (search == null) {
        try {
          OpenFile again = DeliveryReader.this.open(Objects.requireNonNull(body));
          search = new TimeSearch(format.open(again, refiner.stored()), refiner, options);
        } catch (IOException e) {
          throw InputException.unreadable(NAME, e);
        }
      }
      return search;
    }
  }
}
