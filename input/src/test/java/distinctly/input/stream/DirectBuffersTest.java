package distinctly.input.stream;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectBuffersTest {
  @Test
  void buffersThatWereOutgrownStillCountAndStillServe() {
    var buffers = new DirectBuffers(2000);
    List<ByteBuffer> all = new ArrayList<>();
    for (int size : new int[] {200, 512, 513}) {
      all.add(requireNonNull(buffers.take(size)));
      buffers.give(all.get(all.size() - 1).position(1).limit(2));
    }
    assertThat(all).extracting(ByteBuffer::capacity).containsExactly(256, 512, 1024);

    for (ByteBuffer expected : all) {
      assertThat(buffers.take(200)).isSameAs(expected);
      assertThat(expected.remaining()).isEqualTo(expected.capacity());
    }
    assertThat(buffers.take(200)).isNull();
    assertThat(buffers.take(100)).isNotNull();
  }
}
