package distinctly.input.stream;

import distinctly.input.bytes.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads a file from some place on. It never seeks, so threads can share the file. */
public class FileCursor extends BulkStream {
  private final FileChannel file;
  long position;

  public FileCursor(FileChannel file, long position) {
    this.file = file;
    this.position = position;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    // The JDK copies through a native buffer as large as the read, and keeps it.
    int count =
        file.read(ByteBuffer.wrap(bytes, offset, Math.min(length, Limits.BLOCK_BYTES)), position);
    position += Math.max(0, count);
    return count;
  }

  @Override
  public long skip(long count) throws IOException {
    long skipped = Math.max(0, Math.min(count, file.size() - position));
    position += skipped;
    return skipped;
  }
}
