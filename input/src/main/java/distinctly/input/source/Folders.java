package distinctly.input.source;

import distinctly.input.bytes.Words;
import distinctly.input.result.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which files of a folder are data. The rules are public, for hosts with other file systems. */
public final class Folders {
  private static final List<String> TABLE_MARKERS =
      List.of(
          "_delta_log",
          ".hoodie",
          ".hoodie_partition_metadata",
          ".hoodie_partition_metadata.parquet");
  private static final String ICEBERG_METADATA = "(v\\d|\\d+-).*\\.metadata\\.json(\\.gz)?";

  /** A key near the end of a Parquet footer, with the bytes that Thrift puts around it. */
  private static final String ICEBERG_KEY = "\16iceberg.schema\30";

  private static final int FOOTER_BYTES = 1 << 16;

  private Folders() {}

  /** Returns the data files in a folder and those below it, in the order of their names. */
  static Set<Path> dataFiles(Path folder) throws IOException {
    // A link may lead into a table, and a table's folder may be a link.
    for (Path named : List.of(folder.toAbsolutePath().normalize(), folder.toRealPath())) {
      for (Path above = named.getParent(); above != null; above = above.getParent()) {
        requirePlain(above);
      }
    }
    Set<Path> files = new TreeSet<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes)
              throws IOException {
            if (!path.equals(folder) && !isData(path)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            requirePlain(path);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException e) {
            if (path.equals(folder) || isData(path)) {
              boolean loop = e instanceof FileSystemLoopException;
              throw new InputException(
                  path + (loop ? ": the link leads back to its folder" : ": cannot be listed"), e);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            if (isData(path)) {
              files.add(path);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    if (files.isEmpty()) {
      throw new InputException(folder + ": the folder holds no data files");
    }
    Set<String> looked = new HashSet<>();
    for (Path file : files) {
      String parent = String.valueOf(file.getParent());
      if (looked.add(parent) && isTableFile(Source.local(file))) {
        throw refusal(parent);
      }
    }
    return files;
  }

  /** Lists what one folder holds. */
  public interface Lister {
    /** Returns the names in a subfolder, any list for a file, or null if there is neither. */
    @Nullable List<String> namesIn(String child) throws IOException;
  }

  /**
   * Returns whether a folder is a Delta Lake, Hudi or Iceberg table, which keeps deleted rows. Data
   * may be at any depth in one, so every folder above the data must be asked about.
   */
  public static boolean isTable(Lister folder) throws IOException {
    for (String marker : TABLE_MARKERS) {
      if (folder.namesIn(marker) != null) {
        return true;
      }
    }
    List<String> metadata = folder.namesIn("metadata");
    return metadata != null && metadata.stream().anyMatch(name -> name.matches(ICEBERG_METADATA));
  }

  /**
   * Returns whether Iceberg wrote a Parquet file. It can keep its data far from its metadata, so
   * one file of each folder must be asked about.
   */
  public static boolean isTableFile(Source file) throws IOException {
    if (!file.name().endsWith(".parquet") || !file.canReopen()) {
      return false;
    }
    byte[] end = new byte[(int) Math.min(file.size(), FOOTER_BYTES)];
    try (InputStream in = file.opener().open(file.size() - end.length)) {
      in.readNBytes(end, 0, end.length);
    }
    // A footer is followed by its length and four letters. A small one is far quicker to search.
    int trailer = end.length - Long.BYTES;
    long footer = trailer < 0 ? 0 : Words.get(end, trailer) & 0xFFFFFFFFL;
    int from = (int) Math.max(0, trailer - footer);
    return new String(end, from, end.length - from, StandardCharsets.ISO_8859_1)
        .contains(ICEBERG_KEY);
  }

  /** Returns the fault of reading a table's files as they are. */
  public static InputException refusal(String table) {
    return new InputException(
        table
            + ": a Delta Lake, Hudi or Iceberg table keeps files of rows that have been deleted"
            + " or replaced; export the table, or name the files to read");
  }

  private static void requirePlain(Path folder) throws IOException {
    if (isTable(child -> namesIn(folder.resolve(child)))) {
      throw refusal(folder.toString());
    }
  }

  private static @Nullable List<String> namesIn(Path folder) {
    if (!Files.exists(folder)) {
      return null;
    }
    String[] names = folder.toFile().list();
    return names == null ? List.of() : List.of(names);
  }

  private static boolean isData(Path path) {
    return isData(String.valueOf(path.getFileName()));
  }

  /** Hadoop's rule: {@code _SUCCESS} and {@code .crc} are markers, {@code _day=1} a partition. */
  public static boolean isData(String name) {
    return !name.startsWith(".")
        && (!name.startsWith("_") || name.contains("="))
        && !name.equals("distinctly.secret");
  }
}
