package distinctly.core.coding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import distinctly.core.registers.Registers;
import distinctly.core.registers.Tokens;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodersTest {
  @Test
  void everyCodeOfEveryModelIsCompleteAndDecodes() {
    Set<PrefixCode> codes = new HashSet<>();
    for (int load = 0; load < 256; load++) {
      codes.add(RegisterModel.of(load).head);
      IntStream.range(0, RegisterModel.TOPS)
          .mapToObj(RegisterModel.of(load)::body)
          .forEach(codes::add);
    }
    for (PrefixCode code : codes) {
      double kraftSum = 0;
      for (int symbol = 0; symbol < PrefixCode.SYMBOLS; symbol++) {
        int entry = code.encode(symbol);
        int length = PrefixCode.length(entry);
        if (length > 0) {
          kraftSum += Math.scalb(1.0, -length);
          long window = (long) PrefixCode.value(entry) << -length;
          assertEquals(symbol, PrefixCode.value(code.decode(window)));
          assertEquals(length, PrefixCode.length(code.decode(window | -1L >>> length)));
        }
      }
      assertThat(kraftSum).isIn(0.0, 1.0);
    }
  }

  @Test
  void anyValidRegistersSurviveCodingAtAnyLoad() {
    var random = new SplittableRandom(1);
    for (int centre = 0; centre <= Registers.maxValue(6); centre++) {
      int[] registers = new int[64];
      for (int i = 0; i < 300; i++) {
        int spread = i % 10 == 0 ? 70 : 20;
        int value = centre + random.nextInt(-spread, spread);
        int index = random.nextInt(registers.length);
        value = Math.max(0, Math.min(value, Registers.maxValue(6)));
        registers[index] = Registers.join(registers[index], value << Registers.FLAG_BITS);
      }
      assertArrayEquals(registers, RegisterCoder.read(readerOf(RegisterCoder.write(registers)), 6));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 63, 64, 1000})
  void tokensWithTheLongestCodesSurviveCoding(int count) {
    int last = (1 << Tokens.ADDRESS_BITS) - 1;
    int[] tokens =
        IntStream.rangeClosed(last - count + 1, last)
            .map(address -> address << Tokens.LEVEL_BITS | Tokens.MAX_LEVEL)
            .toArray();

    assertArrayEquals(tokens, TokenCoder.read(readerOf(TokenCoder.write(tokens))));
  }

  private static BitReader readerOf(BitWriter written) {
    ByteBuffer bytes = ByteBuffer.allocate(written.size());
    written.copyTo(bytes);
    return new BitReader(bytes.flip());
  }
}
