package distinctly.input.stream;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/**
 * A regular file as it is stored, which threads can also read at several places at once. It may
 * grow meanwhile, but reaching its end is an error if it has been cut.
 */
public final class FileStream extends PushbackInputStream {
  private static final int COMPARED_BYTES = 256;

  private final long size;
  private final LongConsumer progress;
  private final FileChannel file;
  private final Cursor cursor;
  private final byte[] first;

  /** The largest size that the file is known to have had. */
  private final AtomicLong reached;

  /** Opens a file that was listed with some size, and tells {@code progress} of each read. */
  public FileStream(Path path, long size, LongConsumer progress) throws IOException {
    super(InputStream.nullInputStream(), Decoding.MAGIC_BYTES);
    this.size = size;
    this.progress = progress;
    this.file = FileChannel.open(path);
    this.cursor = new Cursor(0);
    this.in = cursor;
    this.first = new FileCursor(file, 0).readNBytes(COMPARED_BYTES);
    this.reached = new AtomicLong(size);
  }

  /**
   * Throws if the file was cut. An emptied log may have grown back, so its first bytes are compared
   * too.
   */
  private void requireWhole() throws IOException {
    if (reached.get() > file.size()
        || !Arrays.equals(first, new FileCursor(file, 0).readNBytes(first.length))) {
      throw new IOException(
          "the file was cut short while it was read, as by logrotate's copytruncate; run again,"
              + " with the rotated file too");
    }
  }

  /** Returns a stream of its own that starts this many bytes after this one's next byte. */
  public InputStream ahead(long bytes) {
    return new Cursor(cursor.position - (buf.length - pos) + bytes);
  }

  /** Returns the size that the file has now. */
  long size() throws IOException {
    return file.size();
  }

  /** Fills a buffer from some place on, and returns false if the file ends before that. */
  boolean fill(ByteBuffer buffer, long position) throws IOException {
    for (int count = 0; buffer.hasRemaining() && count >= 0; position += count) {
      count = file.read(buffer, position);
    }
    requireWhole();
    return !buffer.hasRemaining();
  }

  /** Moves on to a later place, as if all before it had been read. */
  void skipTo(long position) {
    progress.accept(position - cursor.position);
    cursor.position = position;
  }

  private final class Cursor extends FileCursor {
    Cursor(long position) {
      super(file, position);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = super.read(bytes, offset, length);
      if (count > 0) {
        progress.accept(count);
        reached.accumulateAndGet(position, Math::max);
      } else if (count < 0 && size > 0) {
        // Files in /proc have the size 0 and differ at every read, so they are not checked.
        requireWhole();
      }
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
