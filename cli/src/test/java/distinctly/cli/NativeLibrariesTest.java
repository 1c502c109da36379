package distinctly.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(
    value = {OS.LINUX, OS.MAC},
    architectures = {"amd64", "x86_64", "aarch64"})
class NativeLibrariesTest {
  @Test
  void withACacheNoneNeedsTheTemporaryFolder(@TempDir Path cache) throws Exception {
    Path files =
        Path.of(System.getProperty("distinctly.root"), "cli/src/main/resources/distinctly/cli")
            .resolve("packaging");
    Path noFolder = Files.createFile(cache.resolve("file"));
    List<String> java = Run.java("-Djava.io.tmpdir=" + noFolder, "-Ddistinctly.cache=" + cache);

    Run.process(
            java,
            "ingest",
            cache.resolve("store.db"),
            files.resolve("training.parquet"),
            files.resolve("zstd.parquet"),
            "--id=id",
            "--time=time",
            "--key=page")
        .succeeds();

    assertThat(cache.resolve("native-" + System.getProperty("os.arch")).toFile().list())
        .hasSameSizeAs(NativeLibraries.values());
  }
}
