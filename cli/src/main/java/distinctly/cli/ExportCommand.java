package distinctly.cli;

import distinctly.core.Sketch;
import distinctly.store.Query;
import distinctly.store.Settings;
import distinctly.store.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Print every daily sketch as a row that 'store import' reads.",
    footerHeading = "%nExample:%n",
    footer = "  distinctly store export hangs.db | gzip > hangs.jsonl.gz")
final class ExportCommand extends StoreCommand.OnStore {
  /** The forms of text. */
  enum Form {
    JSONL,
    CSV
  }

  @Option(
      names = {"--format", "--output"},
      paramLabel = "FORM",
      description = "jsonl or csv. Default: jsonl.")
  private Form form = Form.JSONL;

  @Override
  public void run(Console console) throws IOException {
    try (Snapshot snapshot = Stores.at(file).read()) {
      Settings settings = snapshot.settings();
      if (form == Form.CSV) {
        console.out.write(csv(RowFormat.COLUMNS));
      }
      for (List<String> columns : settings.keys()) {
        for (LocalDate day : snapshot.partialDays(Query.by(columns.toArray(new String[0])))) {
          write(day, RowFormat.toJson(columns), settings.sketch(), settings, console);
        }
      }
      snapshot.forEach(
          (day, key, sketch) -> write(day, RowFormat.toJson(key), sketch, settings, console));
    }
  }

  private void write(LocalDate day, String key, Sketch sketch, Settings settings, Console console) {
    String bytes = Base64.getEncoder().encodeToString(sketch.toBytes());
    String id = String.join(",", settings.id());
    var row = List.of(day.toString(), key, bytes, id, settings.zone().getId());
    try {
      console.out.write(form == Form.CSV ? csv(row) : json(row));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String csv(List<String> row) {
    var line = new StringJoiner(",", "", "\n");
    row.forEach(cell -> line.add(Escapes.forCsv(cell)));
    return line.toString();
  }

  private static String json(List<String> row) {
    var line = new StringJoiner(",", "{", "}");
    for (int i = 0; i < row.size(); i++) {
      String column = RowFormat.COLUMNS.get(i);
      String value = column.equals("key") ? row.get(i) : RowFormat.quote(row.get(i));
      line.add('"' + column + "\":" + value);
    }
    // The escapes for a terminal are JSON's own, so nothing is lost.
    return Escapes.forTerminal(line.toString()) + "\n";
  }
}
