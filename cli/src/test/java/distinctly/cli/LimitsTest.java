package distinctly.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large and hostile input, in a JVM with a small heap and the launcher's options. */
class LimitsTest {
  @TempDir Path folder;

  private static List<String> java(int megabytes) {
    Path options = Path.of(System.getProperty("distinctly.root"), "cli/src/main/bin");
    return Run.java(
        "@" + options.resolve("jvm.options"),
        "@" + options.resolve("short-run.options"),
        "-Xmx" + megabytes + "m");
  }

  private Path write(String name, String first, int count, IntFunction<String> piece)
      throws IOException {
    Path file = folder.resolve(name);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(first);
      for (int i = 0; i < count; i++) {
        out.write(piece.apply(i));
      }
    }
    return file;
  }

  @Test
  void aTemporaryFolderThatCannotHoldNativeCodeGetsTheRemedy() throws Exception {
    Path zstd = Files.write(folder.resolve("ids.zst"), Zstd.compress(new byte[] {'a', '\n'}));
    Path snappy =
        Path.of(System.getProperty("distinctly.root"), "cli/src/main/resources/distinctly/cli")
            .resolve("packaging/training.parquet");
    List<String> java = Run.java("-Djava.io.tmpdir=" + zstd);
    Run.process(java, "count", zstd).fails(1, "native code for zstd", "-Djava.io.tmpdir=DIR");
    // Snappy prints a stack trace of its own first.
    Run run = Run.process(java, "columns", snappy);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("native code for snappy", "-Djava.io.tmpdir=DIR");
  }

  @Test
  void aUsualCountLoadsNoLibraryThatItDoesNotNeed() throws Exception {
    Path file = write("ids.csv", "id,key\n", 10, i -> i + ",a\n");

    Run run = Run.process(Run.java("-Xlog:class+load"), "count", file, "--id", "id", "--by", "key");

    assertThat(run.succeeds().out())
        .contains("distinctly.engine.Engine ")
        .doesNotContain("] picocli.", "] org.sqlite.", "] com.fasterxml.");
  }

  @Test
  void groupsThatThreadsShareFitInASmallHeap() throws Exception {
    var text = new StringBuilder("id,key\n");
    for (int i = 0; i < 150_000; i++) {
      text.append(i).append(",user").append(i).append('\n');
    }
    Path file = Files.writeString(folder.resolve("shared.csv"), text);
    Run run = Run.process(java(64), "count", file, "--id=id", "--by=key");
    assertThat(run.out().lines().count()).isEqualTo(150_001);
  }

  @Test
  void aKeyThatDoesNotComeAgainKeepsNoLongRecordInMemory() throws Exception {
    var text = new StringBuilder();
    for (int i = 0; i < 40; i++) {
      text.append("{\"k" + i + "\":1,\"body\":\"" + "x".repeat(2_500_000) + "\"}\n");
    }
    Path file = Files.writeString(folder.resolve("long.jsonl"), text);
    Run run = Run.process(java(96), "columns", file, "--threads=2");
    assertThat(run.out().lines().count()).isEqualTo(42);
  }

  @Test
  void aMillionSmallGroupsFitIn256MegabytesAndTooManyGetTheRemedy() throws Exception {
    // Groups have one, two or three ids, far apart in the file.
    Path file =
        write(
            "groups.csv",
            "id,key\n",
            2_000_001,
            i -> {
              int group = i < 1_000_000 ? i : i < 1_666_667 ? i - 1_000_000 : i - 1_666_667;
              return i + "," + new UUID(group, group) + "\n";
            });
    String out =
        Run.process(java(256), "count", file, "--id=id", "--by=key", "--threads=8")
            .succeeds()
            .out();
    assertThat(out.lines().count()).isEqualTo(1_000_001);
    assertThat(out.lines().filter(line -> line.endsWith("\t3\t3\t3")).count()).isEqualTo(333_334);

    Run.process(java(64), "count", file, "--id=id", "--by=key").fails(1, "do not fit", "-Xmx");
  }

  @Test
  void anEndlessLineInAGzipOfGigabytesIsRefusedEarly() throws Exception {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(member)) {
      out.write("a".repeat(10_000_000).getBytes(UTF_8));
    }
    Path file = folder.resolve("endless.gz");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int i = 0; i < 500; i++) {
        member.writeTo(out);
      }
      out.write("damage that is never reached".getBytes(UTF_8));
    }
    Run.process(java(256), "count", file).fails(1, "line 1", "16 MiB");
    Run.process(java(256), "count", file, "--id=x").fails(1, "16 MiB");
  }

  @Test
  void aRecordJustUnderTheLimitIsRead() throws Exception {
    Path file = write("long.csv", "id,x\n1,a\n\"", 1, i -> "a\"\"\n".repeat(4_000_000) + "\",b\n");
    assertThat(Run.process(java(256), "count", file, "--id=id").succeeds().out()).isEqualTo("2\n");
  }

  @Test
  void aQuoteThatNeverClosesInALargeFileIsRefused() throws Exception {
    Path file = write("open.csv", "id,x\n1,a\n2,\"", 5_000_000, i -> "3,b\n");
    Run.process(java(256), "count", file, "--id=id").fails(1, "line 3", "quote");
  }

  @Test
  void deepNestingAndTooManyColumnsAreRefused() throws Exception {
    Path deep = write("deep.jsonl", "{\"id\":", 1_000_000, i -> "[");
    Run.process(java(256), "count", deep, "--id=id").fails(1, "line 1", "500 levels");
    Path keys = write("keys.jsonl", "", 100_000, i -> "{\"k" + i + "\":1}\n");
    Run.process(java(256), "columns", keys).fails(1, "20000");
    Path wide = write("wide.csv", "id", 1_000_000, i -> ",c" + i);
    Run.process(java(256), "columns", wide).fails(1, "20000");
  }

  @Test
  void aTableAsWideAsASpreadsheetIsRead() throws Exception {
    Path file =
        write(
            "wide.csv",
            "",
            3 * 16_384,
            i -> "a long column name " + i + (i % 16_384 == 16_383 ? "\n" : ","));
    assertThat(Run.process(java(256), "columns", file).succeeds().out().lines())
        .hasSize(16_385)
        .endsWith("a long column name 16383\t2\t2\t2\t0");
  }
}
