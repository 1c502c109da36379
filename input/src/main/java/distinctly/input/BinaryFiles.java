package distinctly.input;

import distinctly.input.source.Source;
import distinctly.input.stream.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Refuses binary files, which would otherwise be counted as lines of noise. */
final class BinaryFiles {
  /** These compressions are recognised by a file's ending, since most have no signature. */
  private static final List<String> OTHER_COMPRESSION =
      List.of(".7z", ".br", ".deflate", ".lz", ".lz4", ".lzma", ".lzo", ".rar", ".snappy", ".z");

  private static final int CHECKED_BYTES = 1 << 14;

  private BinaryFiles() {}

  /** Throws with advice if a file is binary. The kinds that people often try get their own. */
  static void refuse(Source source, Text text) throws IOException {
    byte[] head = text.head;
    String name = source.name().toLowerCase(Locale.ROOT);
    String ending = name.substring(Math.max(0, name.lastIndexOf('.')));
    if (startsWith(head, "\u00d0\u00cf\u0011\u00e0")) {
      throw new IOException(
          "this is an .xls workbook or an encrypted one; save it as .xlsx without a password, or as CSV");
    } else if (startsWith(head, "\4\"M\30", "\2!L\30")) {
      throw new IOException("this is LZ4 data; pipe it through lz4 -dc");
    } else if (head.length > 262
        && startsWith(Arrays.copyOfRange(head, 257, 262), "ustar")
        && head[99] == 0) {
      throw new IOException("this is a tar archive; unpack it, or pipe it through tar -xO");
    } else if ((ending.equals(".orc") && !text.isUtf8())
        || startsWith(head, "Obj\1", "ARROW1\0", "SQLite format 3\0")) {
      throw new IOException("ORC, Avro, Arrow and SQLite are not read; export Parquet or CSV");
    } else if (isUnmarkedUtf16(head)) {
      throw new IOException("this is UTF-16 text; pass --encoding UTF-16LE or UTF-16BE");
    } else if (OTHER_COMPRESSION.contains(ending) && !text.isUtf8()) {
      throw new IOException("only gzip, zstd, bzip2 and xz are unpacked; decompress it first");
    } else if (isBinary(head)) {
      throw new IOException(
          "this is binary data of a kind that is not read; export Parquet or CSV, or pass --format"
              + " if it is text");
    }
  }

  /**
   * Returns whether control bytes that no text uses are dense anywhere from the start. They are one
   * byte in 16 of compressed data, and crowd the headers of the rest. A stray one is allowed, and a
   * run of zeros, as a crash leaves in a log, counts once.
   */
  private static boolean isBinary(byte[] head) {
    int controls = 0;
    for (int at = 0; at < Math.min(head.length, CHECKED_BYTES); at++) {
      int b = head[at];
      if (b > 26) {
        continue;
      }
      // Hive separates with 1 to 3, terminals use 7 to 13 and 27, and ASCII's separators follow.
      boolean control =
          b == 0 ? at == 0 || head[at - 1] != 0 : (b >= 4 && b <= 6) || (b >= 14 && b <= 26);
      if (control && ++controls >= 3 + at / 64) {
        return true;
      }
    }
    return false;
  }

  /** UTF-16 without a byte-order mark is recognised by the zero in every other byte. */
  private static boolean isUnmarkedUtf16(byte[] head) {
    boolean alternates = head.length >= Long.BYTES;
    for (int at = 1; alternates && at < Long.BYTES; at++) {
      alternates = (head[at] == 0) != (head[at - 1] == 0);
    }
    return alternates;
  }

  private static boolean startsWith(byte[] head, String... magics) {
    String first = new String(head, 0, Math.min(head.length, 16), StandardCharsets.ISO_8859_1);
    for (String magic : magics) {
      if (first.startsWith(magic)) {
        return true;
      }
    }
    return false;
  }
}
