package distinctly.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import distinctly.grammar.Wording;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes that are killed, race, run out of disk or lack permissions. */
class StoreCrashTest {
  private static final int KILLS = Integer.getInteger("distinctly.kills", 6);
  private static final int FILES = 4;
  private static final List<String> OPTIONS =
      List.of("--id", "id", "--time", "ts", "--key", "page");

  private static final List<Path> INPUTS = new ArrayList<>();

  /** What a store holds after a clean run over the first so many files. */
  private static final List<List<String>> CLEAN = new ArrayList<>();

  @TempDir Path folder;

  @BeforeAll
  static void runCleanly(@TempDir Path shared) throws IOException {
    var random = new Random(1);
    Path store = shared.resolve("clean.db");
    Run.fixSecret(shared);
    CLEAN.add(List.of());
    for (int file = 0; file < FILES; file++) {
      var csv = new StringBuilder("ts,id,page\n");
      for (int i = 0; i < 30_000; i++) {
        LocalDate day = LocalDate.of(2024, 12, 1).plusDays(10 * file + random.nextInt(30));
        csv.append(day + ",user-" + random.nextInt(50_000) + ",/" + random.nextInt(300) + "\n");
      }
      INPUTS.add(Files.writeString(shared.resolve(file + ".csv"), csv));
      Run.of(ingest(store, file)).succeeds();
      CLEAN.add(contents(store));
    }
  }

  @BeforeEach
  void fixSecret() throws IOException {
    Run.fixSecret(folder);
  }

  private static Object[] ingest(Path store, int file) {
    return Stream.concat(Stream.of("ingest", store, INPUTS.get(file)), OPTIONS.stream()).toArray();
  }

  /** Returns a store's rows once it has verified, or none if nothing was ever committed. */
  static List<String> contents(Path store) {
    Run verify = Run.of("store", "verify", store);
    if (verify.err().contains("there is no store")) {
      return List.of();
    }
    verify.succeeds();
    Run export = Run.of("store", "export", store);
    return export.err().contains("holds no data yet")
        ? List.of()
        : export.succeeds().out().lines().sorted().toList();
  }

  /** A heap this small makes an ingest write in several steps before it commits. */
  private ProcessBuilder program(Object... args) {
    List<String> words =
        new ArrayList<>(
            Run.java("-Xmx32m", "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder));
    Stream.of(args).forEach(arg -> words.add(String.valueOf(arg)));
    return new ProcessBuilder(words).redirectOutput(Redirect.DISCARD);
  }

  @Test
  void aKilledIngestIsAllOrNothingAndARerunEqualsACleanRun() throws Exception {
    long start = System.nanoTime();
    assertThat(program(ingest(folder.resolve("timed.db"), 0)).start().waitFor()).isZero();
    long duration = System.nanoTime() - start;
    var random = new Random(Long.getLong("distinctly.seed", 1));
    int[] outcomes = new int[3];
    for (int round = 0, kills = 0; kills < KILLS; round++) {
      Path store = folder.resolve(round / FILES + ".db");
      int file = round % FILES;
      Process writer = program(ingest(store, file)).start();
      File log = new File(store + "-wal");
      // Much of a run is the JVM's start, so half of the delays count from the opening of the
      // store.
      boolean aimed = random.nextBoolean();
      while (aimed && writer.isAlive() && !log.exists()) {
        Thread.sleep(1);
      }
      writer.waitFor(random.nextLong(aimed ? duration / 2 : duration), TimeUnit.NANOSECONDS);
      boolean acknowledged = writer.destroyForcibly().waitFor() == 0;
      boolean open = log.exists();

      List<String> found = contents(store);

      boolean committed = found.equals(CLEAN.get(file + 1));
      assertThat(committed || (!acknowledged && found.equals(CLEAN.get(file))))
          .as("round %s holds all of the ingest or, unless it was acknowledged, none", round)
          .isTrue();
      Run.of(ingest(store, file)).succeeds();
      assertThat(contents(store).equals(CLEAN.get(file + 1))).as("rerun of %s", round).isTrue();
      if (!acknowledged) {
        assertThat(writer.exitValue()).as("ended by the signal").isEqualTo(128 + 9);
        kills++;
        outcomes[committed ? 2 : open ? 1 : 0]++;
      }
    }
    System.out.printf(
        "Killed %s times with the store closed, %s with it open, %s after the commit%n",
        outcomes[0], outcomes[1], outcomes[2]);
  }

  private static Path oldStore(Path copy) throws IOException {
    String golden = "store/src/test/resources/distinctly/store/golden/plain.db";
    return Files.copy(Path.of(System.getProperty("distinctly.root"), golden), copy);
  }

  /** Returns the format in the header of a store that nobody has open. */
  private static int format(Path store) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(store)).getInt(60);
  }

  @Test
  @Timeout(1800)
  void aKilledUpgradeLeavesTheOldStoreOrTheNewOne() throws Exception {
    var csv = new StringBuilder("ts,client,release,signature\n");
    for (int i = 0; i < 20_000; i++) {
      csv.append(LocalDate.of(2025, 1, 1).plusDays(i % 50) + "," + i + ",121,s" + i % 301 + "\n");
    }
    Path events = Files.writeString(folder.resolve("events.csv"), csv);
    Path clean = oldStore(folder.resolve("clean.db"));
    List<String> before = contents(clean);
    long start = System.nanoTime();
    assertThat(program("ingest", clean, events).start().waitFor()).isZero();
    long duration = System.nanoTime() - start;
    List<String> after = contents(clean);
    var random = new Random(Long.getLong("distinctly.seed", 1));
    int[] byFormat = new int[3];
    for (int round = 0; round < KILLS; round++) {
      Path store = oldStore(folder.resolve(round + ".db"));
      Process writer = program("ingest", store, events).start();
      // The log has bytes only once the transaction outgrows SQLite's cache, or commits.
      long deadline =
          System.nanoTime() + (round % 2 == 0 ? 2 * duration : random.nextLong(duration));
      File log = new File(store + "-wal");
      while (writer.isAlive() && log.length() == 0 && System.nanoTime() < deadline) {
        LockSupport.parkNanos(100_000);
      }
      LockSupport.parkNanos(random.nextLong(5_000_000));
      writer.destroyForcibly().waitFor();

      List<String> found = contents(store);
      assertThat(found.equals(format(store) == 1 ? before : after)).as("round %s", round).isTrue();
      byFormat[format(store)]++;
      Run.of("ingest", store, events).succeeds();
      assertThat(contents(store).equals(after)).as("rerun of %s", round).isTrue();
    }
    System.out.printf("Kills left format 1 %s times, and 2 %s times%n", byFormat[1], byFormat[2]);
  }

  @Test
  @Timeout(1800)
  void aKilledLivePipeKeepsAllThatItAcknowledged() throws Exception {
    List<String> lines = Files.readAllLines(INPUTS.get(0)).subList(0, 4001);
    var random = new Random(Long.getLong("distinctly.seed", 1));
    for (int round = 0; round < (KILLS + 1) / 2; round++) {
      Path store = folder.resolve(round + ".db");
      ProcessBuilder program = program("ingest", store, "--commit-every", "10ms");
      program.command().addAll(OPTIONS);
      Process writer = program.start();
      var pipe = writer.outputWriter();
      BufferedReader notes = writer.errorReader();
      int acknowledged = 0;
      pipe.append(lines.get(0)).append('\n');
      for (int left = 1 + random.nextInt(19); left >= 0; left--) {
        List<String> more = lines.subList(1 + acknowledged, 201 + acknowledged);
        pipe.append(String.join("\n", more)).append('\n').flush();
        if (left > 0) {
          acknowledged += more.size();
          String note = "committed up to record " + Wording.integer(acknowledged);
          assertThat(notes.lines().anyMatch(line -> line.endsWith(note))).isTrue();
        }
      }
      LockSupport.parkNanos(random.nextLong(30_000_000));
      writer.destroyForcibly().waitFor();

      List<String> found = contents(store);
      Path known = Files.write(folder.resolve("known.csv"), lines.subList(0, 1 + acknowledged));
      Run.of("ingest", store, known).succeeds();
      assertThat(contents(store).equals(found)).as("round %s lacked nothing", round).isTrue();
    }
  }

  @Test
  @Timeout(300)
  void fourWritersRaceToCreateAStoreBesideAReader() throws Exception {
    Path store = folder.resolve("race.db");
    List<Process> writers = new ArrayList<>();
    for (int file = 0; file < FILES; file++) {
      writers.add(program(ingest(store, file)).start());
    }
    while (writers.stream().anyMatch(Process::isAlive)) {
      Run reader = Run.of("report", store, "--by", "page");
      if (reader.status() != 0) {
        assertThat(reader.err()).containsAnyOf("there is no store", "holds no data yet");
      }
      Thread.sleep(20);
    }
    for (Process writer : writers) {
      assertThat(new String(writer.getErrorStream().readAllBytes(), UTF_8))
          .isEqualTo("distinctly: Counted distinct id in this input.\n");
      assertThat(writer.exitValue()).isZero();
    }
    assertThat(contents(store).equals(CLEAN.get(FILES))).isTrue();
  }

  @Test
  @Timeout(120)
  void aLivePipeIsCommittedWhenItGoesQuietAndOnASignal() throws Exception {
    Path store = folder.resolve("live.db");
    for (String interval : List.of("100ms", "1h")) {
      Process writer =
          program("ingest", store, "--id", "id", "--time", "ts", "--commit-every", interval)
              .start();
      BufferedReader notes = writer.errorReader();
      var pipe = writer.outputWriter();
      pipe.append("{\"ts\":\"2025-01-01\",\"id\":\"" + interval + "\"}\n").flush();
      if (interval.equals("100ms")) {
        assertThat(notes.readLine()).contains("committed up to record 1");
        assertThat(Run.json("report", store).at("/rows/0/estimate").asInt()).isEqualTo(1);
      } else {
        // More than a pipe holds, so the program is reading by the time that this returns.
        pipe.append("{\"ts\":\"2025-01-01\",\"id\":\"filler\"}\n".repeat(10_000)).flush();
      }
      writer.toHandle().destroy();
      writer.waitFor();
    }
    assertThat(Run.json("report", store).at("/rows/0/estimate").asInt()).isEqualTo(3);
  }

  @Test
  @Timeout(120)
  void writersThatRaceForAFoldersSecretAllGetTheSameOne() throws Exception {
    Path fresh = Files.createDirectory(folder.resolve("fresh"));
    List<Process> writers = new ArrayList<>();
    List<Object> merge = new ArrayList<>(List.of("store", "merge", fresh.resolve("all.db")));
    for (int file = 0; file < FILES; file++) {
      merge.add(fresh.resolve(file + ".db"));
      writers.add(program(ingest(fresh.resolve(file + ".db"), file)).start());
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }
    Run.of(merge.toArray()).succeeds();
    Run.of(ingest(fresh.resolve("all.db"), 0)).succeeds();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "INT"})
  @Timeout(120)
  void aSteadyPipeIsCommittedFromItsFirstIntervalAndAtASignal(String signal) throws Exception {
    Path store = folder.resolve("live.db");
    ProcessBuilder program = program("ingest", store, "--id=ip", "--commit-every=300ms");
    // A shell's background jobs, as a build may be, ignore SIGINT.
    program.command().addAll(0, List.of("env", "--default-signal=INT"));
    Process writer = program.start();
    BufferedReader notes = writer.errorReader();
    var pipe = writer.outputWriter();
    int sent = 0;
    while (!notes.ready()) {
      pipe.append(++sent + " - - [01/Jan/2025:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5\n").flush();
      Thread.sleep(100);
    }
    assertThat(notes.readLine()).contains("committed up to record");
    pipe.append(++sent + " - - [01/Jan/2025:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5\n9 - - [01/")
        .flush();

    Run.process(List.of("kill", "-" + signal), writer.pid()).succeeds();

    assertThat(notes.lines()).anyMatch(note -> note.contains("only a part had come"));
    assertThat(Run.json("report", store).at("/rows/0/estimate").asInt()).isEqualTo(sent);
  }

  @Test
  @Timeout(120)
  void anIngestInOneTransactionSaysThatASignalLostIt() throws Exception {
    Path store = folder.resolve("lost.db");
    Process writer = program("ingest", store, "--id=id", "--time=ts").start();
    writer.outputWriter().append("{\"ts\":\"2025-01-01\",\"id\":1}\n".repeat(10_000)).flush();
    writer.toHandle().destroy();

    assertThat(writer.errorReader().lines())
        .anyMatch(note -> note.contains("nothing was committed"));
    assertThat(store).doesNotExist();
  }

  @Test
  void anIngestThatCannotPrintSaysThatItCommitted() throws Exception {
    Path store = folder.resolve("mute.db");
    Process writer = program(ingest(store, 0)).redirectOutput(new File("/dev/full")).start();

    assertThat(writer.errorReader().lines()).anyMatch(note -> note.contains("was committed"));
    assertThat(writer.waitFor()).isOne();
    assertThat(contents(store).equals(CLEAN.get(1))).isTrue();
  }

  @Test
  void aFullDiskFailsTheIngestAndLosesNothing() throws Exception {
    Path store = folder.resolve("full.db");
    Run.of(ingest(store, 0)).succeeds();
    // Enough for SQLite's own library to be unpacked, but not for three more files of events.
    List<String> limited = new ArrayList<>(List.of("prlimit", "--fsize=1200000"));
    limited.addAll(Run.java());

    Run.process(limited, "ingest", store, INPUTS.get(1), INPUTS.get(2), INPUTS.get(3))
        .fails(1, "full.db cannot be", "disk is full", "The store is as it was");

    assertThat(contents(store).equals(CLEAN.get(1))).isTrue();
  }

  @Test
  void aDiskWithoutRoomForLocksStillReports() throws Exception {
    Path store = folder.resolve("full.db");
    Run.of(ingest(store, 0)).succeeds();
    List<String> program = Run.java("-Ddistinctly.cache=" + folder, "-XX:-UsePerfData");
    String report = Run.process(program, "report", store).succeeds().out();
    List<String> limited = new ArrayList<>(List.of("prlimit", "--fsize=1000"));
    limited.addAll(program);

    assertThat(Run.process(limited, "report", store).succeeds().out()).isEqualTo(report);
    Run.process(limited, "store", "backup", store, folder.resolve("copy.db"))
        .fails(1, "no backup was made", "disk is full");
    assertThat(folder.toFile().list()).noneMatch(name -> name.contains("copy"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aReadOnlyStoreReportsAndRefusesWrites(int format) throws Exception {
    Path store = folder.resolve("frozen.db");
    Run.of(ingest(store, 0)).succeeds();
    if (format == 1) {
      try (var connection = DriverManager.getConnection("jdbc:sqlite:" + store);
          var sql = connection.createStatement()) {
        sql.executeUpdate(
            "DROP TABLE journal; DROP INDEX keys_with_twins; PRAGMA user_version = 1");
      }
    }
    Files.setPosixFilePermissions(store, PosixFilePermissions.fromString("r--------"));
    // Root would write regardless, unless it gives up that power.
    List<String> plain = new ArrayList<>();
    if (Files.isWritable(store)) {
      plain.addAll(List.of("setpriv", "--bounding-set=-dac_override"));
    }
    plain.addAll(Run.java());

    Run.process(plain, ingest(store, 1)).fails(1, "frozen.db cannot be written", "read-only");

    assertThat(Run.process(plain, "report", store).succeeds().out()).contains("2024-12-30\t365");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("frozen.db", "distinctly.secret");
    assertThat(format(store)).isEqualTo(format);
  }
}
