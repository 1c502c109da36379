package distinctly.core.registers;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 8, 63, 64, 65, 1000, 70_000})
  void sortingIsUnsignedWhicheverBitsVary(int count) {
    var random = new SplittableRandom(count);
    for (int varying : new int[] {-1, 0, 0xFF, 0xFFFFF, 0x800000FF, 0xFFF00000, 0xC00FFFFF}) {
      int[] tokens = random.ints(count).map(bits -> bits & varying).toArray();
      int[] expected =
          Arrays.stream(tokens).boxed().sorted(Integer::compareUnsigned).mapToInt(i -> i).toArray();

      Tokens.sort(tokens);

      assertArrayEquals(expected, tokens);
    }
  }
}
