package distinctly.cli;

import com.github.luben.zstd.util.ZstdVersion;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.UUID;
import org.sqlite.util.LibraryLoaderUtil;
import org.xerial.snappy.OSInfo;

/**
 * Left to themselves, these libraries unpack their native code on every run, which takes longer
 * than a short run's work. If the launcher names a cache folder, they load it from there.
 */
public enum NativeLibraries {
  SQLITE("sqlitejdbc", "org.sqlite.lib.path", true),
  SNAPPY("snappyjava", "distinctly.snappy.library", false),
  ZSTD("zstd-jni", "ZstdNativePath", false),
  LIBDEFLATE("jlibdeflate", "jlibdeflate.library.path", true);

  private final String file;
  private final String property;
  private final boolean namesFolder;

  NativeLibraries(String name, String property, boolean namesFolder) {
    this.file = System.mapLibraryName(name);
    this.property = property;
    this.namesFolder = namesFolder;
  }

  /** Points each library at the cache, which is filled if it is new. The user's settings win. */
  public static void useCache() {
    String cache = System.getProperty("distinctly.cache");
    if (cache == null) {
      return;
    }
    File folder = new File(cache, "native-" + System.getProperty("os.arch")).getAbsoluteFile();
    boolean isNew = folder.mkdir();
    for (NativeLibraries library : values()) {
      File code = new File(folder, library.file);
      if (isNew) {
        library.unpack(code.toPath());
      }
      // No file can be executed where the cache is mounted as noexec.
      if (code.canExecute() && System.getProperty(library.property) == null) {
        System.setProperty(library.property, (library.namesFolder ? folder : code).getPath());
      }
    }
  }

  /** If this fails, or the jar has no code for this platform, the library goes its own way. */
  private void unpack(Path code) {
    Path draft = code.resolveSibling(UUID.randomUUID().toString());
    try (InputStream in = NativeLibraries.class.getResourceAsStream(resource())) {
      if (in != null) {
        Files.write(
            draft, in.readAllBytes(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        draft.toFile().setExecutable(true, false);
        Files.move(draft, code, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      draft.toFile().delete();
    }
  }

  private String resource() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String arch = System.getProperty("os.arch");
    boolean mac = os.startsWith("mac");
    return switch (this) {
      case SQLITE -> LibraryLoaderUtil.getNativeLibResourcePath() + "/" + file;
      case SNAPPY ->
          "/org/xerial/snappy/native/" + OSInfo.getNativeLibFolderPathForCurrentOS() + "/" + file;
      case ZSTD ->
          String.join(
              "/",
              mac ? "/darwin" : "/" + os,
              arch,
              System.mapLibraryName("zstd-jni-" + ZstdVersion.VERSION));
      case LIBDEFLATE ->
          "/native/" + (mac ? "osx" : os) + "-" + arch.replace("amd64", "x86_64") + "/" + file;
    };
  }
}
