package distinctly.outside;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.engine.Data;
import distinctly.engine.Engine;
import distinctly.store.Query;
import java.io.File;
import java.io.IOException;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The engine works with the modules that it requires on the module path, and the rest not. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class ModulePathTest {
  /** A user's program. Its package must not be one of the module's. */
  static final class Program {
    public static void main(String[] arguments) throws IOException {
      var engine = new Engine(Clock.systemUTC(), 64 << 20);
      Path store = Path.of("visits.db");
      engine.ingest(store, Data.in(Path.of("visits.csv")).id("user")).key("browser(agent)").run();
      String page = engine.ask(store, Query.by("browser(agent)")).html();
      System.out.println(Engine.class.getModule() + " saw Firefox: " + page.contains("Firefox"));
    }
  }

  @Test
  void itIngestsAgentsAndDrawsThePage(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("visits.csv"),
        "day,user,agent\n2026-03-02,ann,Mozilla/5.0 (X11) Gecko/20100101 Firefox/120.0\n");
    List<String> classPath =
        new ArrayList<>(List.of(System.getProperty("java.class.path").split(File.pathSeparator)));
    List<String> modulePath = new ArrayList<>();
    addRequired("distinctly.engine", modulesAmong(classPath), modulePath);
    classPath.removeAll(modulePath);

    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--module-path=" + String.join(File.pathSeparator, modulePath),
                "--class-path=" + String.join(File.pathSeparator, classPath),
                "--add-modules=distinctly.engine",
                Program.class.getName())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(program.getInputStream().readAllBytes(), UTF_8))
        .contains("module distinctly.engine saw Firefox: true");
    assertThat(program.waitFor()).isZero();
  }

  private record Entry(String path, ModuleReference module) {}

  private static Map<String, Entry> modulesAmong(List<String> paths) {
    Map<String, Entry> byName = new HashMap<>();
    for (String path : paths) {
      try {
        for (ModuleReference module : ModuleFinder.of(Path.of(path)).findAll()) {
          byName.put(module.descriptor().name(), new Entry(path, module));
        }
      } catch (FindException ignored) {
        // A jar that cannot be a module stays on the class path.
      }
    }
    return byName;
  }

  /** Moves a module, and all that it needs to run, from those that are left to a path. */
  private static void addRequired(String name, Map<String, Entry> left, List<String> path) {
    Entry entry = left.remove(name);
    if (entry != null) {
      path.add(entry.path);
      for (Requires other : entry.module.descriptor().requires()) {
        if (!other.modifiers().contains(Requires.Modifier.STATIC)) {
          addRequired(other.name(), left, path);
        }
      }
    }
  }
}
