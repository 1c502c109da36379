package distinctly.cli;

import distinctly.core.Hasher;
import distinctly.core.Sketch;
import distinctly.input.Input;
import distinctly.input.Summary;
import distinctly.interop.Dialect;
import distinctly.store.Query;
import distinctly.store.Settings;
import distinctly.store.Snapshot;
import distinctly.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Add events to a store of daily sketches. The first ingest creates it.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  distinctly ingest hangs.db *.jsonl.gz --id client_id --time ts --key signature",
      "  distinctly ingest hangs.db today.jsonl",
      "  tail -F access.log | distinctly ingest visits.db --id ip --commit-every 5s",
      "",
      "The store remembers its settings. An ingest takes effect whole or not at all, and repeating"
          + " it changes nothing."
    })
final class IngestCommand extends StoreCommand.OnStore {
  static final String REPLACE_DAYS =
      "First discard all that the store has for each day that occurs in the input.";

  @Parameters(index = "1..*", paramLabel = "FILE", description = CountCommand.FILES)
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--id",
      paramLabel = "COLS",
      split = ColumnNames.COMMA,
      hideParamSyntax = true,
      order = 1,
      description = "The columns that identify a thing, by name or number.")
  private List<String> id = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "COLS",
      order = 2,
      description = "Also keep sketches for each value of these columns. Repeatable.")
  private List<String> keys = new ArrayList<>();

  @Option(names = "--replace-days", order = 3, description = REPLACE_DAYS)
  private boolean replaceDays;

  @Option(
      names = "--commit-every",
      paramLabel = "TIME",
      order = 4,
      description = "For a live pipe: commit this often, such as 5s, and on Ctrl-C.")
  private @Nullable String commitEvery;

  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private SizingOptions sizing = new SizingOptions();
  @Mixin private DialectOptions dialect = new DialectOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public void run(Console console) throws IOException {
    Duration interval = commitEvery == null ? null : duration(commitEvery);
    if (interval != null && replaceDays) {
      throw new UsageException(
          "--replace-days needs whole days, so --commit-every cannot go with it");
    }
    Store store = Stores.at(file);
    Settings stored = store.settings().orElse(null);
    List<String> typed = List.copyOf(reading.where);
    Settings settings = settings(stored);
    store.check(settings);
    for (String condition : reading.where) {
      if (!typed.contains(condition)) {
        console.note("keeping only records with " + condition + ", as the first ingest did");
      }
    }
    if (stored != null) {
      noteNewKeys(stored, settings, console);
      allowAbsentKeys(stored);
    }
    try (Snapshot before = replaceDays && stored != null ? store.read() : null;
        var ingestion =
            new Ingestion(
                settings,
                stored == null,
                () -> replaceDays ? store.replaceDays(settings) : store.write(settings))) {
      Summary read;
      if (interval == null) {
        read = reading.read(files, console, input -> input.group(ingestion.grouper));
        ingestion.finish(read);
      } else {
        var input = new Input(files, console.in, reading.toOptions().live(true));
        read = ingestion.follow(input, interval, console);
        read.notes().forEach(console::note);
      }
      if (before != null) {
        try (Snapshot after = store.read()) {
          noteLosses(before, after, ingestion.days, console);
        }
      }
      print(ingestion, read, console);
    }
  }

  /** Returns the settings that the options give, with the store's for those that were left out. */
  private Settings settings(@Nullable Settings stored) throws IOException {
    if (stored == null && id.isEmpty()) {
      throw new UsageException("there is no store at " + file + " yet; a new one needs --id");
    }
    ZoneId zone = stored == null ? ZoneId.of("UTC") : stored.zone();
    zone = reading.zone == null ? zone : ReadingOptions.zone(reading.zone);
    reading.zone = zone.getId();
    List<String> idColumns = stored != null && id.isEmpty() ? stored.id() : id;
    boolean remembers = stored != null && !stored.defaults().isEmpty();
    Map<String, List<String>> defaults =
        stored != null && remembers ? stored.defaults() : RememberedOptions.of(reading, idColumns);
    RememberedOptions.fillIn(reading, defaults);
    List<List<String>> allKeys = new ArrayList<>(stored == null ? List.of() : stored.keys());
    keys.forEach(key -> allKeys.add(columnsOf(key, idColumns)));
    try {
      return new Settings(
          idColumns,
          zone,
          stored == null ? dialect.create(sizing) : sketchLike(stored.sketch()),
          allKeys,
          defaults);
    } catch (IllegalArgumentException e) {
      throw new UsageException(e);
    }
  }

  /** Returns a key's columns, unless they could be the id's under other names. */
  private static List<String> columnsOf(String key, List<String> id) {
    List<String> columns = List.of(key.split(ColumnNames.COMMA, -1));
    if (covers(columns, id, ColumnNames::holds)) {
      throw new UsageException("the key " + key + " holds the id, and a store keeps no ids");
    }
    if (covers(columns, id, ColumnNames::mayHold)) {
      throw new UsageException(
          ("the key %s could be the id %s, and a store keeps no ids\n"
                  + "Give the columns of --id and --key all by name, or all by number.")
              .formatted(key, String.join(",", id)));
    }
    return columns;
  }

  private static boolean covers(
      List<String> key, List<String> id, BiPredicate<String, String> holds) {
    return id.stream().allMatch(part -> key.stream().anyMatch(column -> holds.test(column, part)));
  }

  /** Returns the store's kind of sketch with the options applied; the store refuses a change. */
  private Sketch sketchLike(Sketch stored) throws IOException {
    Dialect kind = Dialect.of(stored);
    if (dialect.name() != null && !kind.name().equalsIgnoreCase(dialect.name())) {
      return dialect.create(sizing);
    }
    Hasher keyed = sizing.keyedHasher();
    if (keyed != null) {
      kind = kind.withHasher(keyed);
    } else if (Sketch.hasMagic(stored.toBytes()) && !stored.hasher().equals(Hasher.standard())) {
      throw new IOException(file + " was made with a secret; give it with --secret-file");
    }
    Integer precision = DialectOptions.precision(kind, sizing);
    return dialect.applyTo(kind).create(precision == null ? stored.precision() : precision);
  }

  /** A quiet day's JSON may lack a key that the store knows. Without ids or times it is no data. */
  private void allowAbsentKeys(Settings stored) {
    stored.keys().forEach(reading.optionalKeys::addAll);
    reading.optionalKeys.addAll(RememberedOptions.conditionColumns(reading, stored.defaults()));
    reading.optionalKeys.removeIf(key -> stored.id().contains(key) || key.equals(reading.time));
  }

  private static void noteNewKeys(Settings stored, Settings settings, Console console) {
    for (List<String> key : settings.keys().subList(stored.keys().size(), settings.keys().size())) {
      console.note(
          "adding the key %s; it has no data for earlier days unless they are ingested again"
              .formatted(String.join(",", key)));
    }
  }

  /** A log that is not rotated at midnight leaves part of a day in another file. */
  private static void noteLosses(
      Snapshot before, Snapshot after, NavigableSet<LocalDate> days, Console console) {
    List<String> losses = new ArrayList<>();
    for (LocalDate day : days) {
      Query query = Query.everybody().windows(1).asOf(day);
      long had = Math.round(before.union(query).estimate().value());
      long has = Math.round(after.union(query).estimate().value());
      if (has < had) {
        losses.add(
            "%s fell from %s to %s ids".formatted(day, Results.integer(had), Results.integer(has)));
      }
    }
    if (!losses.isEmpty()) {
      console.note(
          losses.get(0)
              + (losses.size() > 1
                  ? ", and " + StoreCommand.days(losses.size() - 1) + " after it fell too"
                  : "")
              + "; if other files have events that belong there, ingest them again");
    }
  }

  private void print(Ingestion ingestion, Summary read, Console console) throws IOException {
    long undated = ingestion.undated();
    if (undated > 0) {
      console.note(
          "skipped %s record%s without a time"
              .formatted(Results.integer(undated), undated == 1 ? "" : "s"));
    }
    NavigableSet<LocalDate> days = ingestion.days;
    output.print(
        new Results<>(List.of(ingestion.ids))
            .integer("records", ids -> read.records())
            .integer("days", ids -> days.size())
            .text("first", ids -> days.isEmpty() ? null : days.first().toString())
            .text("last", ids -> days.isEmpty() ? null : days.last().toString())
            .estimate(ids -> ids.estimate().atMost((double) read.records()))
            .summary(read)
            .beside("missing", read.missing() + undated),
        console);
  }

  private static Duration duration(String text) {
    Matcher parts = Pattern.compile("([1-9]\\d{0,5}) ?(ms|s|m|h|)").matcher(text);
    if (!parts.matches()) {
      throw new UsageException(
          "--commit-every takes a time such as 500ms, 5s, 10m or 1h, not '" + text + "'");
    }
    long amount = Long.parseLong(parts.group(1));
    return switch (parts.group(2)) {
      case "ms" -> Duration.ofMillis(amount);
      case "m" -> Duration.ofMinutes(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofSeconds(amount);
    };
  }
}
