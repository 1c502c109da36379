package distinctly.cli;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import distinctly.store.Query;
import distinctly.store.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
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
      String id = String.join(",", snapshot.settings().id());
      String zone = snapshot.settings().zone().getId();
      for (List<String> key : snapshot.settings().keys()) {
        var partial = snapshot.partialDays(Query.by(key.toArray(new String[0])));
        if (!partial.isEmpty()) {
          console.note(
              "rows cannot record that the key %s lacks events of %s; 'store backup' does"
                  .formatted(String.join(",", key), StoreCommand.days(partial)));
        }
      }
      if (form == Form.CSV) {
        console.out.write(csv(RowFormat.COLUMNS));
      }
      snapshot.forEach(
          (day, key, sketch) -> {
            try {
              String bytes = Base64.getEncoder().encodeToString(sketch.toBytes());
              var row = List.of(day.toString(), RowFormat.toJson(key), bytes, id, zone);
              console.out.write(form == Form.CSV ? csv(row) : json(row));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    }
  }

  private static String csv(List<String> row) {
    var line = new StringJoiner(",", "", "\n");
    row.forEach(cell -> line.add(Escapes.forCsv(cell)));
    return line.toString();
  }

  private static String json(List<String> row) {
    var line = new StringBuilder();
    for (int i = 0; i < row.size(); i++) {
      String column = RowFormat.COLUMNS.get(i);
      line.append(i == 0 ? "{\"" : ",\"").append(column).append("\":");
      if (column.equals("key")) {
        line.append(row.get(i));
      } else {
        JsonStringEncoder.getInstance().quoteAsString(row.get(i), line.append('"'));
        line.append('"');
      }
    }
    // The escapes for a terminal are JSON's own, so nothing is lost.
    return Escapes.forTerminal(line.toString()) + "}\n";
  }
}
