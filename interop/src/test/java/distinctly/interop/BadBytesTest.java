package distinctly.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import distinctly.core.SketchFormatException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BadBytesTest {
  /** Reads hex in which {@code 00*16} stands for sixteen zero bytes. */
  static byte[] bytes(String hex) {
    String expanded =
        Pattern.compile("(..)\\*(\\d+)")
            .matcher(hex)
            .replaceAll(run -> run.group(1).repeat(Integer.parseInt(run.group(2))));
    return HexFormat.of().parseHex(expanded.replace(" ", ""));
  }

  static List<Vector> samples() {
    return Vector.all().stream()
        .filter(vector -> vector.file().matches(".*user-n(0|1|10|1000)\\..*"))
        .filter(vector -> vector.bytes().length < 3000 && vector.precision() <= 14)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("samples")
  void flippedBitsAreRefusedOrGiveASketchThatWorks(Vector vector) {
    var random = new SplittableRandom(vector.file().hashCode());
    for (int round = 0; round < 200; round++) {
      byte[] bytes = vector.bytes();
      int bit = round < 128 ? round % (8 * bytes.length) : random.nextInt(8 * bytes.length);
      bytes[bit / 8] ^= (byte) (1 << (bit % 8));
      DialectFuzzer.fuzzerTestOneInput(bytes);
    }
  }

  /** Where these forms end is not recorded, so not every cut can be noticed. */
  static List<Vector> samplesOfKnownLength() {
    return samples().stream()
        .filter(vector -> !vector.system().equals("postgres") || vector.bytes()[0] == 0x14)
        .filter(vector -> !vector.params().contains("updatable"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("samplesOfKnownLength")
  void cutOrDoubledSketchesAreRefused(Vector vector) {
    byte[] bytes = vector.bytes();
    for (int length = 0; length < bytes.length; length += length < 64 ? 1 : 37) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThrows(SketchFormatException.class, () -> Dialect.read(cut));
    }
    byte[] doubled = Arrays.copyOf(bytes, 2 * bytes.length);
    System.arraycopy(bytes, 0, doubled, bytes.length, bytes.length);
    assertThrows(SketchFormatException.class, () -> Dialect.read(doubled));
  }

  @ParameterizedTest
  @CsvSource({
    "'', it is empty",
    "ffd8ffe0, starts with the bytes ff d8 ff e0",
    "48594c4c 02 00*11, redis sketch: its encoding is 2",
    "48594c4c 01 00*11 7ffe, cut short in its runs",
    "48594c4c 01 00*11 00 7fff, more than 16384 registers",
    "48594c4c 00 00*11 34 00*12287, register 0 holds 52; the most possible is 51",
    "53484c4c 02000400 00*16, 'version is 2, not 1'",
    "53484c4c 01001f00, 'precision is 31, but must be from 4 to 18'",
    "53484c4c 01000400 3e 00*15, holds 62",
    "53484c4c 01011200 00000040 ffffffff, (0 of 21474836475 bytes)",
    "53484c4c 01010400 00000040 00000001 0000001001, register 16",
    "53484c4c 01010400 00000040 00000002 0000000101 0000000102, repeated",
    "108b7f, UNDEFINED",
    "11837f, precision is 3",
    "118bff, expthresh",
    "118b7f00, more bytes than it should",
    "128b7f 00*12, cut short in its hashes",
    "128b7f 00*16, out of order",
    "138b7f 0021 00, middle of a register",
    "138b7f 0041 0021, register 1 is out of order",
    "14917f 00, cut short in its registers",
    "14c47f fe 00*13, holds 127; the most possible is 60",
    "0201070c03080800, 8 coupons",
    "0201071603080000, precision is 22",
    "0201070c03080003, mode and type",
    "0a01070c03080000, does not suit",
    "0201070c030c0100 01000004, marked as empty",
    "0201070c03080100 01000000, no rank",
    "0201070c03080200 01000004 01000004, repeated",
    "0301070405080001 00000000, which precision 4 never has",
    "0301070c05080001 ffffffff, cut short in its coupons",
    "030107151a000001 01000000, cut short in its coupons",
    "030107157f000001 01000000, 2^127 slots",
    "0a0107150000000a 00*32, cut short in its registers",
    "0a0107040000000a 00*32 40 00*15, holds 64",
    "0a01070400080002 00*32 0f 00*7, 1 exceptions but declares 0",
    "0a01070402080002 00*28 01000000 0f 00*7 01000040, register 1 is wrongly listed",
    "0a01070402080002 00*28 01000000 0f 00*7 00000038, impossible rank 14",
    "020c 0080, negative",
    "020c ff7f, cut short in its entries",
    "020c 0100 27000000, impossible or out of order",
    "020c 0200 41000000 42000000, impossible or out of order",
    "0304 00 00*8 0100 1000 01, register 16 is wrongly listed",
    "0304 00 f0 00*7 0100 0000 00, overflow of 0",
    "0304 00 f0 00*7 0200 0000 0000 0101, listed twice",
    "0304 3d 10 00*7 0000, holds 62",
    "0870 1000 820702 180a, encoding version",
    "0870 1802 820702 1819, precision is 25",
    "0870 1802 820704 180c 200b, sparse precision is 11",
    "0870 1802 8207 ffffffffffffffffff01, cut short in its data",
    "0870 10 ff*10 01, longer than 10 bytes",
    "0870 1802 820705 1818 2a0100, '1 registers, not 16777216'",
    "0870 1802 82070d 10ffffffff07 180a 200f 320101, cannot hold its 2147483647 entries",
    "0870 1802 820709 1001 180a 200f 320120, entry 0 is impossible",
    "0870 1802 82070a 1001 180a 200f 32020101, more than the 1 entries",
    "0870 1802 82070c 1002 180a 200f 3204 818004 01, repeats",
    "0870 1802 820707 1001 180a 320101, in the normal form"
  })
  void theFaultIsNamedBeforeMuchIsAllocated(String hex, String fault) {
    byte[] bytes = bytes(hex);
    assertThatThrownBy(() -> Dialect.read(bytes))
        .isInstanceOf(SketchFormatException.class)
        .hasMessageContaining(fault);

    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    assertThrows(SketchFormatException.class, () -> Dialect.read(bytes));
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(200_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"p": 4, "d": "AAAA"}|3 registers, not 16
          {"p": 19, "d": "AAAA"}|precision is 19
          {"p": 4.5, "d": "AAAA"}|not a small integer
          {"p": 4, "d": "AA?A"}|not base64
          {"d": "AAAAAAAAAAAAAAAAAAAAAA=="}|members "p" and "d"
          {"p": 4, "d": "PgAAAAAAAAAAAAAAAAAAAA=="}|holds 62
          """)
  void aFaultInJsonIsNamed(String json, String fault) {
    assertThatThrownBy(() -> Dialect.read(json.getBytes(UTF_8)))
        .isInstanceOf(SketchFormatException.class)
        .hasMessageContainingAll("bhr", fault);
  }
}
