package distinctly.interop;

import distinctly.core.Hasher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;

/** Makes and reads the files that hold the secrets of {@link Hasher#keyed}. */
public final class Secrets {
  private static final int MAX_BYTES = 1 << 16;
  private static final int RANDOM_BYTES = 32;

  private Secrets() {}

  /**
   * Gives a file that is absent or empty a random secret, which only its owner can read. Of the
   * processes that race here, the first to get the lock writes, and the others do not.
   *
   * @return whether this call made the secret
   */
  public static synchronized boolean makeIfAbsent(Path file) throws IOException {
    if (file.toFile().length() > 0) {
      return false;
    }
    boolean posix = file.getFileSystem().supportedFileAttributeViews().contains("posix");
    Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rw-------");
    FileAttribute<?>[] attributes =
        posix
            ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(ownerOnly)}
            : new FileAttribute<?>[0];
    var options = Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try (FileChannel out = FileChannel.open(file, options, attributes)) {
      out.lock();
      if (out.size() > 0) {
        return false;
      } else if (posix && !Files.getPosixFilePermissions(file).equals(ownerOnly)) {
        Files.setPosixFilePermissions(file, ownerOnly);
      }
      byte[] random = new byte[RANDOM_BYTES];
      new SecureRandom().nextBytes(random);
      Channels.newOutputStream(out)
          .write((HexFormat.of().formatHex(random) + "\n").getBytes(StandardCharsets.UTF_8));
      out.force(true);
      return true;
    }
  }

  /**
   * Returns a file's secret, without any line ends at its end, which editors add and change.
   *
   * @throws IllegalArgumentException if it is too short to protect anything, or too long to be one
   */
  public static byte[] read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    int length = bytes.length;
    if (length > MAX_BYTES) {
      throw new IllegalArgumentException(file + " is too long for a secret, at over 64 KiB");
    }
    while (length > 0 && (bytes[length - 1] == '\n' || bytes[length - 1] == '\r')) {
      length--;
    }
    byte[] secret = Arrays.copyOf(bytes, length);
    try {
      Hasher.keyed(secret);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          file + ": " + e.getMessage() + "\nMake one with: openssl rand -hex 32", e);
    }
    return secret;
  }
}
