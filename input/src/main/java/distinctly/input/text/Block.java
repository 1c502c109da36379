package distinctly.input.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import distinctly.input.bytes.Values;
import distinctly.input.bytes.Words;
import distinctly.input.record.Column;
import distinctly.input.record.FilePart;
import java.io.IOException;
import java.util.Arrays;

/**
 * A thread's buffer of whole records, the last one with its line end. Behind them is scratch space
 * for the values that differ from their spelling in the file.
 */
public final class Block {
  public byte[] bytes = new byte[0];

  /** The records are {@code bytes[start, length)}, and a line end is before them unless at 0. */
  public int start;

  public int length;

  /** False if the records are known to have no quote that matters. */
  public boolean quoted = true;

  /** What a table's {@linkplain Framing#survey survey} found. */
  public final Marks marks = new Marks();

  /** The last {@linkplain Framing#heading heading} above these records, or nothing. */
  public String heading = "";

  public boolean last;
  public FilePart part = new FilePart(0);

  /** The end of the scratch space in use. */
  public int scratch;

  /** Returns a block that holds the given text. */
  public static Block of(byte[] text) {
    Block block = new Block();
    block.ensure(text.length + 1);
    System.arraycopy(text, 0, block.bytes, 0, text.length);
    block.length = text.length;
    block.endLine();
    return block;
  }

  /** Returns where the line of {@code --header-row} starts in a block of a file's first lines. */
  public int lineStart(int headerRow) throws IOException {
    int at = 0;
    for (int line = 1; line < headerRow && at < length; line++) {
      at = Parser.afterLine(bytes, Words.lineEnd(bytes, at));
    }
    if (at >= length) {
      throw new IOException(
          "--header-row " + headerRow + " is past the end of the file, or of its first 256 KiB");
    }
    return at;
  }

  /** Makes room for {@code size} bytes. Earlier arrays stay valid for reading the records. */
  public void ensure(int size) {
    if (size + Words.SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, size + size / 8 + Words.SLACK);
    }
  }

  /** Puts the first bytes of a text in front of what is here, and returns whether that moved. */
  boolean prepend(byte[] text, int count) {
    int shift = count + 1 - start;
    if (shift > 0) {
      ensure(length + shift + 1);
      System.arraycopy(bytes, start, bytes, start + shift, length - start);
      start += shift;
      length += shift;
    }
    start -= count;
    System.arraycopy(text, 0, bytes, start, count);
    bytes[start - 1] = '\n';
    return shift > 0;
  }

  /** Returns the last line that has a start, or else the heading from above. */
  String lastHeading(String prefix) {
    String last = heading;
    long marks = Words.repeat(prefix.charAt(0));
    for (int word = start; word < length; word += Long.BYTES) {
      long found = Words.allEqual(Words.get(bytes, word), marks);
      for (; found != 0; found &= found - 1) {
        int at = word + Words.first(found);
        // Joining two files can leave a byte-order mark before the line.
        if (at < length && (at == start || Words.isLineEnd(bytes[at - 1]) || bytes[at - 1] < 0)) {
          String line = Values.decode(bytes, at, Words.lineEnd(bytes, at));
          last = line.startsWith(prefix) ? line : last;
        }
      }
    }
    return last;
  }

  void endLine() {
    if (length > start && !Words.isLineEnd(bytes[length - 1])) {
      bytes[length++] = '\n';
    }
  }

  public void clearScratch() {
    // A stale byte here could be taken for the second half of a CRLF or of a doubled quote.
    bytes[length] = 0;
    scratch = length + 1;
  }

  /** Makes some digits a row's value. */
  public void rewrite(Column column, int row, String digits) {
    byte[] text = digits.getBytes(ISO_8859_1);
    ensure(scratch + text.length);
    column.bytes = bytes;
    System.arraycopy(text, 0, bytes, scratch, text.length);
    column.set(row, scratch, scratch + text.length);
    scratch += text.length;
  }
}
