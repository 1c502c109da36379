package distinctly.engine.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import distinctly.store.Store;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Writes the files that a user asks for, so that a failure loses nothing. */
public final class OutputFile {
  private OutputFile() {}

  /** Fails now if writing would, so that no long read is wasted. */
  public static void checkWritable(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException(path + ": is a folder, not a file");
    } else if (Files.exists(path)) {
      if (!Files.isWritable(path)) {
        throw new AccessDeniedException(path.toString());
      }
      if (path.toRealPath().endsWith(Store.SECRET_NAME)) {
        throw new IllegalArgumentException(
            path + " is the secret of some stores, and is not overwritten");
      }
      // A store is often the only record of its events.
      if (Files.isRegularFile(path) && Files.isReadable(path) && isDatabase(path)) {
        throw new IllegalArgumentException(
            path + " is a store or another database, and is not overwritten");
      }
    } else if (!Files.isDirectory(path.toAbsolutePath().resolveSibling("."))) {
      throw new NoSuchFileException(String.valueOf(path.getParent()));
    }
  }

  /**
   * Returns whether a regular file is an SQLite database, as every store is. One with SQLite's
   * index beside it is not looked into. This process may have it open, and closing any descriptor
   * of a file drops all the process's locks on it.
   */
  public static boolean isDatabase(Path file) throws IOException {
    return Files.exists(Path.of(file.toRealPath() + "-shm"))
        || new String(SketchFile.head(file), ISO_8859_1).startsWith("SQLite format 3\0");
  }

  /** Writes a file whole or not at all. */
  public static void write(Path path, byte[] contents) throws IOException {
    write(path, contents, null);
  }

  /** Does the same, and lets only the owner read a new file, such as a sketch. */
  public static void writePrivate(Path path, byte[] contents) throws IOException {
    write(path, contents, PosixFilePermissions.fromString("rw-------"));
  }

  private static void write(Path path, byte[] contents, @Nullable Set<PosixFilePermission> ifNew)
      throws IOException {
    boolean exists = Files.exists(path);
    if (exists && !Files.isRegularFile(path)) {
      Files.write(path, contents); // a pipe or a device, which a rename would destroy
      return;
    }
    Path target = exists ? path.toRealPath() : path;
    Path draft =
        target.resolveSibling(".distinctly-%x".formatted(ThreadLocalRandom.current().nextLong()));
    try {
      boolean posix = draft.getFileSystem().supportedFileAttributeViews().contains("posix");
      Set<PosixFilePermission> wanted =
          posix && exists ? Files.getPosixFilePermissions(target) : ifNew;
      FileAttribute<?>[] attributes =
          posix && wanted != null
              ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(wanted)}
              : new FileAttribute<?>[0];
      try (FileChannel out = FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), attributes)) {
        if (posix && wanted != null) {
          Files.setPosixFilePermissions(draft, wanted); // past the umask
        }
        Channels.newOutputStream(out).write(contents);
        out.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (AccessDeniedException e) {
      throw new AccessDeniedException(path.toString());
    } catch (IOException e) {
      throw new IOException(path + " was not written: " + e.getMessage(), e);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
