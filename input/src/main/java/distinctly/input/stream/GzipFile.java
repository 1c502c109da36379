package distinctly.input.stream;

import distinctly.input.bytes.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A gzip file's text. It starts as a stream, since many readers only want a look at it. If it is
 * read on and fits in memory, as most rotated logs do, {@link Libdeflate} inflates it in one go.
 */
final class GzipFile extends BulkStream {
  private static final int LEAST_BYTES = 4 * Limits.BLOCK_BYTES;
  private static final int MOST_BYTES = 64 << 20;

  /** Native code that works on the heap would hold up every thread that needs a collection. */
  private static final DirectBuffers BUFFERS =
      new DirectBuffers((int) Math.min(Runtime.getRuntime().maxMemory() / 4, 4L * MOST_BYTES));

  private final FileStream file;
  private final GzipStream stream;
  private long streamed;
  private boolean tried;
  private @Nullable ByteBuffer whole;

  GzipFile(FileStream file) {
    this.file = file;
    this.stream = new GzipStream(file);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (!tried && streamed >= Limits.BLOCK_BYTES) {
      tried = true;
      whole = inflateRest();
    }
    if (whole == null) {
      int count = stream.read(bytes, offset, length);
      streamed += Math.max(0, count);
      return count;
    }
    int count = Math.min(length, whole.remaining());
    whole.get(bytes, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  /** Returns the text that has not been read yet, or null if it must be streamed. */
  private @Nullable ByteBuffer inflateRest() throws IOException {
    long stored = file.size();
    ByteBuffer trailer = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    // This is the size of the text only if there is one member, as inflating will show.
    int size = file.fill(trailer, Math.max(0, stored - Integer.BYTES)) ? trailer.getInt(0) : 0;
    boolean fits = size >= Math.max(LEAST_BYTES, streamed) && stored + size <= MOST_BYTES;
    ByteBuffer buffer = fits && Libdeflate.AVAILABLE ? BUFFERS.take((int) stored + size) : null;
    if (buffer == null) {
      return null;
    }
    ByteBuffer member = buffer.slice(size, (int) stored);
    if (file.fill(member, 0) && Libdeflate.inflate(member.flip(), buffer.limit(size))) {
      file.skipTo(stored);
      return buffer.position((int) streamed);
    }
    BUFFERS.give(buffer);
    return null;
  }

  @Override
  public void close() throws IOException {
    if (whole != null) {
      BUFFERS.give(whole);
      whole = null;
    }
    stream.close();
  }
}
