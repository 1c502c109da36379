package distinctly.benchmarks.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;

/** Valkey, syncing every write before its reply. It has a key for each page and day. */
final class Valkey extends Contender {
  private static final byte[] EVERYBODY = ascii("everybody");
  private static final byte[] ID = ascii("$" + Visits.ID_BYTES + "\r\n");
  private static final byte[] END = ascii("\r\n");
  private static final byte[][] ADDS = new byte[5000][];
  private static final byte[][] SIZES = new byte[100][];

  static {
    Arrays.setAll(ADDS, ids -> ascii("*" + (ids + 2) + "\r\n$5\r\nPFADD\r\n"));
    Arrays.setAll(SIZES, size -> ascii("$" + size + "\r\n"));
  }

  /** Snapshots and rewrites are off, which spares it their cost. */
  Valkey(Path folder) throws IOException, InterruptedException {
    super(
        folder,
        List.of(
            "valkey-server",
            "--bind",
            "127.0.0.1",
            "--port",
            "PORT",
            "--dir",
            folder.toString(),
            "--appendonly",
            "yes",
            "--appendfsync",
            "always",
            "--save",
            "",
            "--auto-aof-rewrite-percentage",
            "0"));
  }

  @Override
  int add(ByteBuffer out, Visits visits, int count, LocalDate day) {
    byte[] date = ascii(day);
    for (int i = 0; i < count; i++) {
      int user = visits.user();
      putId(putKey(out.put(ADDS[1]), Visits.name(visits.page()), date), visits, user);
      putId(putKey(out.put(ADDS[1]), EVERYBODY, date), visits, user);
    }
    return 2 * count;
  }

  /** Does the same for a client that first sorts its batch, and sends one command for each key. */
  int addGrouped(ByteBuffer out, Visits visits, int count, LocalDate day) {
    byte[] date = ascii(day);
    long[] sorted = new long[count];
    Arrays.setAll(sorted, i -> (long) visits.page() << Integer.SIZE | visits.user());
    Arrays.sort(sorted);
    putKey(out.put(ADDS[count]), EVERYBODY, date);
    Arrays.stream(sorted).forEach(visit -> putId(out, visits, (int) visit));
    int commands = 1;
    for (int from = 0, to = 0; from < count; commands++) {
      int page = (int) (sorted[from] >> Integer.SIZE);
      while (to < count && sorted[to] >> Integer.SIZE == page) {
        to++;
      }
      putKey(out.put(ADDS[to - from]), Visits.name(page), date);
      while (from < to) {
        putId(out, visits, (int) sorted[from++]);
      }
    }
    return commands;
  }

  private static ByteBuffer putKey(ByteBuffer out, byte[] name, byte[] date) {
    return out.put(SIZES[name.length + 1 + date.length])
        .put(name)
        .put((byte) ':')
        .put(date)
        .put(END);
  }

  private static void putId(ByteBuffer out, Visits visits, int user) {
    visits.putId(out.put(ID), user).put(END);
  }

  @Override
  Requests counts(Visits visits, LocalDate last) {
    byte[][] commands = new byte[Visits.PAGES][];
    for (int page = 0; page < commands.length; page++) {
      var command =
          ByteBuffer.allocate(50 * DAYS).put(ascii("*" + (DAYS + 1) + "\r\n$7\r\nPFCOUNT\r\n"));
      for (int back = 0; back < DAYS; back++) {
        putKey(command, Visits.name(page), ascii(last.minusDays(back)));
      }
      commands[page] = Arrays.copyOf(command.array(), command.position());
    }
    return out -> {
      out.put(commands[visits.page()]);
      return 1;
    };
  }

  @Override
  boolean isAnswered(byte[] in, int length, int replies) throws IOException {
    int lines = 0;
    for (int at = 0; at < length; at++) {
      lines += in[at] == '\n' ? 1 : 0;
      if (in[at] == '-') {
        throw new IOException(new String(in, at, length - at, US_ASCII));
      }
    }
    return lines == replies;
  }
}
