package distinctly.input.stream;

import distinctly.input.bytes.Limits;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * The members of a gzip file (RFC 1952), inflated by the JDK. The JDK's own reader stops silently
 * at a damaged member or at a pause between two. Commons Compress feeds the inflater only 8 KiB at
 * a time, which is slower.
 */
final class GzipStream extends BulkStream {
  private static final int MAGIC_AND_METHOD = 0x088B1F;
  private static final int HEADER_CRC = 2;
  private static final int EXTRA = 4;
  private static final int NAME = 8;
  private static final int COMMENT = 16;
  private static final int RESERVED = 0xE0;
  private static final int TIME_AND_SYSTEM_BYTES = 6;

  private final InputStream in;
  private final byte[] buffer = new byte[Limits.BLOCK_BYTES / 2];
  private final ByteBuffer input = ByteBuffer.wrap(buffer).limit(0);
  private final Inflater inflater = new Inflater(true);
  private final CRC32 crc = new CRC32();
  private boolean inMember;

  GzipStream(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      if (!inMember && !startMember()) {
        return -1;
      }
      try {
        count = inflater.inflate(bytes, offset, length);
      } catch (DataFormatException e) {
        throw new IOException(e.getMessage(), e);
      }
      crc.update(bytes, offset, count);
      if (count == 0 && inflater.finished()) {
        endMember();
      } else if (count == 0 && !hasInput()) {
        throw new EOFException();
      }
    }
    return count;
  }

  /** Returns false at the end of the file, which tapes and block devices pad with zeros. */
  private boolean startMember() throws IOException {
    while (hasInput() && buffer[input.position()] == 0) {
      input.get();
    }
    if (!input.hasRemaining()) {
      return false;
    }
    boolean known = take(3) == MAGIC_AND_METHOD;
    int flags = known ? take(1) : RESERVED;
    if ((flags & RESERVED) != 0) {
      throw new IOException("a header is not gzip's");
    }
    drop(TIME_AND_SYSTEM_BYTES);
    drop((flags & EXTRA) == 0 ? 0 : take(2));
    for (int texts = Integer.bitCount(flags & (NAME | COMMENT)); texts > 0; ) {
      texts -= take(1) == 0 ? 1 : 0;
    }
    drop((flags & HEADER_CRC) == 0 ? 0 : 2);
    crc.reset();
    inflater.reset();
    inflater.setInput(input);
    inMember = true;
    return true;
  }

  private void endMember() throws IOException {
    if (take(4) != (int) crc.getValue() || take(4) != (int) inflater.getBytesWritten()) {
      throw new IOException("the text does not match its checksum");
    }
    inMember = false;
  }

  /** Reads a little-endian number. */
  private int take(int bytes) throws IOException {
    int value = 0;
    for (int i = 0; i < bytes; i++) {
      if (!hasInput()) {
        throw new EOFException();
      }
      value |= (input.get() & 0xFF) << (Byte.SIZE * i);
    }
    return value;
  }

  private void drop(int bytes) throws IOException {
    for (int i = 0; i < bytes; i++) {
      take(1);
    }
  }

  /** Waits for no more than one byte, so that a live stream's records are not held back. */
  private boolean hasInput() throws IOException {
    for (int count = 0; !input.hasRemaining() && count >= 0; ) {
      count = in.read(buffer);
      input.position(0).limit(Math.max(0, count));
    }
    return input.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    in.close();
  }
}
