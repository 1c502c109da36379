package distinctly.cli.packaging;

import distinctly.cli.Main;
import distinctly.cli.NativeLibraries;
import distinctly.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Runs every command on small files, so that the launcher learns which classes they load. */
final class ClassArchiveTraining {
  /** An {@code @} stands for a temporary folder. Each command may read the output of the last. */
  static final List<String> COMMANDS =
      List.of(
          "count @ids.txt",
          "count @folder",
          "count @events.csv --id id --time time --by day,page --where page!=x --output table",
          "count @events.jsonl --id id,page --time time --zone Asia/Tokyo --by day --output json",
          "count @access.log.gz --id ip --by path --top 1",
          "count @access.log.gz --id ip --humans --let b=browser(agent) --by b --where path~^/",
          "count @events.parquet --id id --time time --by day,page",
          "count @zstd.parquet --id id --time time --where day=2026-01-02 --where n>0",
          "count @ids.gz",
          "columns @events.csv",
          "sketch @ids.txt -o @ids.sketch",
          "merge @ids.sketch @ids.sketch -o @ids.sketch",
          "inspect @ids.sketch",
          "ingest @store.db @events.csv --id id --time time --key page",
          "ingest @store.db @events.csv --commit-every 1s",
          "report @store.db --by page --output table",
          "report @store.db --where page=a --daily",
          "report @store.db --by page --window 2 --sort change --new --stickiness --fail-above 9999",
          "report @store.db --every week --compare --max-age 36525d --output table",
          "retention @store.db --days 1",
          "retention @store.db --every week --cohort first-seen --output table",
          "overlap @ids.txt @ids.sketch",
          "overlap @store.db --set x: --set y:page=a --funnel",
          "store status @store.db",
          "store set @store.db --null NA",
          "store verify @store.db",
          "store prune @store.db --keep 8d",
          "store backup @store.db @copy.db",
          "store merge @copy.db @store.db",
          "store export @store.db",
          "store import @copy.db",
          "count --help");

  private ClassArchiveTraining() {}

  public static void main(String[] args) throws IOException {
    Locale.setDefault(Locale.getDefault()); // Loads what Main.main needs to set the locale.
    NativeLibraries.useCache();
    Path folder = Files.createTempDirectory("distinctly");
    try {
      writeFiles(folder);
      var out = new ByteArrayOutputStream();
      for (String command : COMMANDS) {
        String[] words = command.split(" ", -1);
        for (int i = 0; i < words.length; i++) {
          words[i] = words[i].startsWith("@") ? folder + "/" + words[i].substring(1) : words[i];
        }
        var in = new ByteArrayInputStream(out.toByteArray());
        out.reset();
        var console = new Console(in, out, OutputStream.nullOutputStream(), false, false);
        if (Main.run(console, words) != 0) {
          throw new IllegalStateException("failed: " + command);
        }
      }
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private static void writeFiles(Path folder) throws IOException {
    StringBuilder ids = new StringBuilder("Another class hashes long ids. ".repeat(3) + "\n");
    StringBuilder table = new StringBuilder("id,time,page\n");
    for (int id = 0; id < 5000; id++) {
      ids.append("visitor-").append(id).append('\n');
      table.append(id).append(",2026-01-0").append(1 + id % 9).append("T10:00:00Z,a\n");
    }
    Files.writeString(folder.resolve("ids.txt"), ids);
    Files.writeString(Files.createDirectory(folder.resolve("folder")).resolve("id.txt"), "a\n");
    Files.writeString(folder.resolve("events.csv"), table);
    Files.writeString(
        folder.resolve("events.jsonl"), "{\"id\":1,\"time\":1767261600,\"page\":\"a\"}\n");
    writeGzip(
        folder.resolve("access.log.gz"),
        "::1 - - [01/Jan/2026:10:00:00 +0000] \"GET / HTTP/1.1\" 200 1 \"-\" \"Mozilla/5.0 Gecko/1 Firefox/1.0\"\n");
    writeGzip(folder.resolve("ids.gz"), ids.toString().repeat(20));
    copy("training.parquet", folder.resolve("events.parquet"));
    copy("zstd.parquet", folder.resolve("zstd.parquet"));
  }

  private static void writeGzip(Path file, String text) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
  }

  private static void copy(String resource, Path file) throws IOException {
    try (InputStream in = ClassArchiveTraining.class.getResourceAsStream(resource)) {
      Files.copy(Objects.requireNonNull(in), file);
    }
  }
}
