package distinctly.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A private PostgreSQL server that listens only on a socket in its own folder. */
final class Postgres implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static final String SETTINGS =
      "-c listen_addresses= -c shared_buffers=2GB -c work_mem=1GB -c max_wal_size=8GB -c jit=off"
          + " -c parallel_setup_cost=0 -c parallel_tuple_cost=0";

  private final Path folder;
  private final Programs programs;
  private final String bin;
  private final Thread stopper = new Thread(this::stop);

  Postgres(Path folder, Programs programs) throws IOException, InterruptedException {
    this.folder = folder.toAbsolutePath();
    this.programs = programs;
    bin = programs.output(List.of("pg_config", "--bindir")).strip();
    if (!Files.exists(folder)) {
      Files.createDirectory(folder);
      if (ROOT) {
        programs.output(List.of("chown", "postgres", folder.toString()));
      }
      control("initdb", "-U", "postgres", "-A", "trust", "--no-locale", "-E", "UTF8");
    }
    Runtime.getRuntime().addShutdownHook(stopper);
    String options = SETTINGS + " -k " + this.folder;
    control("pg_ctl", "-w", "-l", this.folder + "/log", "-o", options, "start");
  }

  /** Returns the command that runs these statements in one transaction. */
  List<String> psql(String... statements) {
    List<String> command =
        new ArrayList<>(
            List.of(bin + "/psql", "-XAtq1", "-U", "postgres", "-h", folder.toString()));
    command.addAll(List.of("-F", ",", "-v", "ON_ERROR_STOP=1"));
    for (String statement : statements) {
      command.addAll(List.of("-c", statement));
    }
    return command;
  }

  private void control(String program, String... arguments)
      throws IOException, InterruptedException {
    // The server refuses to run as root.
    List<String> command = new ArrayList<>(List.of("env", "-C", folder.toString()));
    command.addAll(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.addAll(List.of(bin + "/" + program, "-D", folder.toString()));
    command.addAll(List.of(arguments));
    programs.output(command);
  }

  private void stop() {
    try {
      control("pg_ctl", "-w", "-m", "fast", "stop");
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("PostgreSQL may still be running in " + folder, e);
    }
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(stopper);
    stop();
  }
}
