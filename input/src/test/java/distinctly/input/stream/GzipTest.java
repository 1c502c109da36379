package distinctly.input.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GzipTest {
  @TempDir Path folder;

  private final Random random = new Random(3);

  private byte[] text(int length) {
    byte[] text = new byte[length];
    for (int i = 0; i < length; i++) {
      text[i] = (byte) (i < 50 || random.nextInt(20) == 0 ? random.nextInt(99) : text[i - 50]);
    }
    return text;
  }

  private static byte[] gzip(byte[] text) throws IOException {
    var stored = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(stored)) {
      out.write(text);
    }
    return stored.toByteArray();
  }

  private static byte[] join(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }

  private InputStream open(byte[] stored, AtomicLong progress) throws IOException {
    Path file = Files.write(Files.createTempFile(folder, "", ""), stored);
    return Compression.GZIP.decompress(new FileStream(file, stored.length, progress::addAndGet));
  }

  private byte[] read(byte[] stored) throws IOException {
    var progress = new AtomicLong();
    try (InputStream in = open(stored, progress)) {
      byte[] text = in.readAllBytes();
      assertThat(progress).hasValue(stored.length);
      return text;
    }
  }

  @Test
  void aHeaderMayHaveEveryFieldAndComeAByteAtATime() throws IOException {
    byte[] text = text(3000);
    byte[] plain = gzip(text);
    byte[] header = {
      0x1F, -0x75, 8, 31, 1, 2, 3, 4, 0, 3, 3, 0, 0, 7, 0, 'a', 0, 'b', 'c', 0, 9, 9
    };
    byte[] member = join(header, Arrays.copyOfRange(plain, 10, plain.length));
    var slow =
        new FilterInputStream(new ByteArrayInputStream(join(member, member))) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            return in.read(bytes, offset, 1);
          }
        };
    assertThat(Compression.GZIP.decompress(slow).readAllBytes()).isEqualTo(join(text, text));
  }

  @Test
  void aFileThatFitsInMemoryReadsAsItsStreamDoes() throws IOException {
    byte[] large = text(2_000_000);
    byte[] other = text(1_500_000);
    assertThat(read(gzip(large))).isEqualTo(large);
    assertThat(read(gzip(other))).isEqualTo(other);
    assertThat(read(join(gzip(large), new byte[9]))).isEqualTo(large);
    assertThat(read(join(gzip(large), gzip(large)))).isEqualTo(join(large, large));
    assertThat(read(join(gzip(large), gzip(other)))).isEqualTo(join(large, other));
    assertThat(read(join(gzip(other), gzip(large)))).isEqualTo(join(other, large));
  }

  @Test
  void filesThatAreOpenTogetherShareNoBuffer() throws IOException {
    byte[] first = text(1_500_000);
    byte[] second = text(1_500_000);
    byte[] stored = gzip(first);
    var progress = new AtomicLong();
    try (InputStream in = open(stored, progress)) {
      byte[] start = in.readNBytes(300_000);
      // All of it has been read if, and only if, libdeflate has code for this platform.
      assertThat(progress.get() == stored.length).isEqualTo(Libdeflate.AVAILABLE);
      assertThat(read(gzip(second))).isEqualTo(second);
      assertThat(join(start, in.readAllBytes())).isEqualTo(first);
    }
  }

  @Test
  void damageAnywhereInSuchAFileIsAnError() throws IOException {
    byte[] sound = gzip(text(1_500_000));
    for (int back : new int[] {1, 2, 4, 5, 8, 20, 1000, sound.length / 2}) {
      byte[] damaged = sound.clone();
      damaged[sound.length - back] ^= 0x10;
      assertThatThrownBy(() -> read(damaged)).hasMessageContaining("gzip data is truncated");
      assertThatThrownBy(() -> read(Arrays.copyOf(sound, sound.length - back)))
          .hasMessageContaining("gzip data is truncated; is the file still being written");
    }
  }
}
