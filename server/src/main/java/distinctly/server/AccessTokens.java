package distinctly.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.interop.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Says who may read, and who may also write. */
public final class AccessTokens {
  /** The {@code WWW-Authenticate} of a 401. RFC 6750 wants a parameter after the scheme. */
  static final String CHALLENGE = "Bearer realm=\"distinctly\"";

  private static final String SCHEME = "Bearer ";

  /** What a request may do. Each includes those before it. */
  enum Right {
    NONE,
    READ,
    WRITE
  }

  private final byte[] write;
  private final List<byte[]> read = new ArrayList<>();

  /** Takes the token that may do anything, and perhaps one that may only read. */
  public AccessTokens(String token, @Nullable String readToken) {
    if (token.equals(readToken)) {
      throw new IllegalArgumentException(
          "the token of --read-token-file could write; make another");
    }
    write = token.getBytes(ISO_8859_1);
    read.add(forBrowser().getBytes(ISO_8859_1));
    if (readToken != null) {
      read.add(readToken.getBytes(ISO_8859_1));
    }
  }

  /** Reads the token in a file, whatever marks and line ends an editor has put around it. */
  public static String read(Path file) throws IOException {
    String token = new String(Secrets.read(file), UTF_8).replace('\ufeff', ' ').strip();
    if (!token.matches("[!-~]{16,1000}")) {
      throw new IllegalArgumentException(
          file
              + " must hold one token of 16 to 1,000 ASCII characters, without spaces\n"
              + "Make one with: openssl rand -hex 32");
    }
    return token;
  }

  /** Returns the file of a store's own token, which is made if it is not there. */
  public static Path beside(Path store, Consumer<String> notes) throws IOException {
    Path file = Path.of(store + ".token");
    if (Secrets.makeIfAbsent(file)) {
      notes.accept("made the token " + file + ", which clients must send");
    } else if (file.getFileSystem().supportedFileAttributeViews().contains("posix")
        && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).endsWith("------")) {
      throw new IOException(
          file
              + " is open to other users\nRemove it to get a new token, or name it with --token-file.");
    }
    return file;
  }

  /** Returns a token that can only read, since a browser keeps it. It gives no other away. */
  public String forBrowser() {
    MessageDigest digest = sha256();
    digest.update("the page of ".getBytes(ISO_8859_1));
    return HexFormat.of().formatHex(digest.digest(write));
  }

  static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  /** Judges the value of a request's {@code Authorization} header. */
  Right rightOf(@Nullable String header) {
    if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return Right.NONE;
    }
    // The time that isEqual takes depends only on the length of its first argument.
    byte[] given = header.substring(SCHEME.length()).strip().getBytes(ISO_8859_1);
    if (MessageDigest.isEqual(given, write)) {
      return Right.WRITE;
    }
    boolean reads = false;
    for (byte[] token : read) {
      reads |= MessageDigest.isEqual(given, token);
    }
    return reads ? Right.READ : Right.NONE;
  }
}
