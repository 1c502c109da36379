package distinctly.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A regular file as it is stored, which threads can also read at several places at once. */
final class FileStream extends PushbackInputStream {
  private final Source source;
  private final FileChannel file;
  private final Cursor cursor;

  FileStream(Source source) throws IOException {
    super(InputStream.nullInputStream(), Text.MAGIC_BYTES);
    this.source = source;
    this.file = FileChannel.open(source.path);
    this.cursor = new Cursor(0);
    this.in = cursor;
  }

  /** Returns a stream of its own that starts this many bytes after this one's next byte. */
  InputStream ahead(long bytes) {
    return new Cursor(cursor.position - (buf.length - pos) + bytes);
  }

  private final class Cursor extends InputStream {
    private long position;

    Cursor(long position) {
      this.position = position;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = file.read(ByteBuffer.wrap(bytes, offset, length), position);
      position += Math.max(0, count);
      source.advance(Math.max(0, count));
      return count;
    }

    @Override
    public int available() throws IOException {
      return (int) Math.max(0, Math.min(Integer.MAX_VALUE, file.size() - position));
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
