package distinctly.store.file;

import distinctly.core.Hasher;
import distinctly.interop.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The secret that the stores of one folder share unless they are given another. */
public final class FolderSecret {
  public static final String NAME = "distinctly.secret";

  private FolderSecret() {}

  public static Path of(StoreFile store) {
    Path file = store.path();
    return (Files.isSymbolicLink(file) ? StoreFile.real(file) : file).resolveSibling(NAME);
  }

  /** Returns the hasher for a new store, first making the secret if its folder has none. */
  public static Hasher forNewStore(StoreFile store) {
    try {
      Secrets.makeIfAbsent(of(store));
    } catch (IOException e) {
      throw store.cannotCreate(store.path(), e);
    }
    return read(store);
  }

  /** Returns the hasher that a store's sketches were made with, or says why there is none. */
  public static Hasher matching(StoreFile store, Hasher fingerprint) {
    Path file = of(store);
    Hasher hasher = Files.exists(file) ? read(store) : null;
    if (hasher == null || !hasher.equals(fingerprint)) {
      throw store.error(
          ("%s was made with a secret, and %s %s\n"
                  + "Put the store's secret there, or give it with --secret-file. Reports work without it.")
              .formatted(store.path(), file, hasher == null ? "is missing" : "holds another"),
          null);
    }
    return hasher;
  }

  private static Hasher read(StoreFile store) {
    try {
      return Hasher.keyed(Secrets.read(of(store)));
    } catch (IllegalArgumentException e) {
      throw store.error(String.valueOf(e.getMessage()), e);
    } catch (IOException e) {
      throw store.error(
          "the secret %s cannot be read; check its permissions, or give another with --secret-file"
              .formatted(of(store)),
          e);
    }
  }
}
