package distinctly.input.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import distinctly.input.format.FileFormat;
import distinctly.input.format.OpenFile;
import distinctly.input.format.Table;
import distinctly.input.record.WantedColumns;
import distinctly.input.text.LineFormat;
import java.io.IOException;
import java.util.List;

/** Apache Parquet. Only opening a file loads Parquet's libraries. */
public final class ParquetFormat implements FileFormat {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public List<String> extensions() {
    return List.of("parquet");
  }

  /** Checks the bytes after the magic too, since a text file could also start with "PAR1". */
  @Override
  public boolean recognises(byte[] head) {
    String magic = head.length < 8 ? "" : new String(head, 0, 4, ISO_8859_1);
    return (magic.equals("PAR1") && (head[4] == 0x15 || head[4] == 0 || head[7] == 0))
        || (magic.equals("PARE") && head[7] == 0);
  }

  @Override
  public Table open(OpenFile file, WantedColumns wanted) throws IOException {
    if (file.text().head.length == 0 && file.source().size() <= 0) {
      // Hive and Spark leave such a file for a task that had no rows.
      return new LineFormat().open(file, wanted);
    }
    file.close();
    if (!file.source().canReopen()) {
      throw new IOException("Parquet is read from its end, so it must be a file and not a pipe");
    } else if (!hasReader()) {
      // The jar for Spark leaves Parquet to Spark, which reads only whole folders of it.
      throw new IOException("here Parquet is not read from an archive, or among other formats");
    }
    // Parquet's jars share packages, so they are on the class path even if this one is a module.
    getClass().getModule().addReads(getClass().getClassLoader().getUnnamedModule());
    return ParquetTable.open(file.source(), wanted, file.diagnostics());
  }

  /** Looking for the class as a resource would open the jar, which slows a short run. */
  private static boolean hasReader() {
    try {
      Class.forName(
          "distinctly.input.parquet.ParquetTable", false, ParquetFormat.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
