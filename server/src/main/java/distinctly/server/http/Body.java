package distinctly.server.http;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import java.util.concurrent.Semaphore;

/** A request's body as it comes. Its memory counts towards that of all bodies. */
final class Body {
  private final int most;
  private final Semaphore room;
  private byte[] bytes = {};
  private int length;

  Body(int most, Semaphore room) {
    this.most = most;
    this.room = room;
  }

  /** Makes room for so many bytes in all, or refuses the request. */
  void expect(long total) {
    if (total > most) {
      throw new Refusal(
          413,
          "the body has more than the limit of " + (most >> 20) + " MiB; send it in smaller parts");
    } else if (total > bytes.length) {
      resize((int) Math.min(most, Math.max(total, 2L * bytes.length)));
    }
  }

  void append(ByteBuf part) {
    int count = part.readableBytes();
    expect((long) length + count);
    part.readBytes(bytes, length, count);
    length += count;
  }

  /** Returns all that has come. */
  byte[] finish() {
    if (length < bytes.length) {
      resize(length);
    }
    return bytes;
  }

  void release() {
    room.release(bytes.length);
    bytes = new byte[0];
  }

  private void resize(int size) {
    if (size < bytes.length) {
      room.release(bytes.length - size);
    } else if (!room.tryAcquire(size - bytes.length)) {
      throw new Refusal(Reply.unavailable("too many events are waiting to be stored"));
    }
    bytes = Arrays.copyOf(bytes, size);
  }
}
