package distinctly.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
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

  private final class Cursor extends FileCursor {
    Cursor(long position) {
      super(file, position);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = super.read(bytes, offset, length);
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
