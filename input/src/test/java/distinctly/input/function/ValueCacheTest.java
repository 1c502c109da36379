package distinctly.input.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValueCacheTest {
  private final AtomicInteger calls = new AtomicInteger();
  private final ValueCache cache = new ValueCache(() -> Long.MAX_VALUE, this::work);

  private String work(String text) {
    calls.incrementAndGet();
    return text + "!";
  }

  private static boolean isRight(ValueCache.Lookup lookup, int number) {
    byte[] value = ("/page/" + number).getBytes(UTF_8);
    return new String(lookup.get(value, 0, value.length), UTF_8).equals("/page/" + number + "!");
  }

  @Test
  void eachValueIsWorkedOutOnceForAllLookups() {
    for (int round = 0; round < 3; round++) {
      ValueCache.Lookup lookup = cache.lookup();
      assertThat(IntStream.range(0, 10_000).allMatch(i -> isRight(lookup, i))).isTrue();
    }
    assertThat(calls).hasValue(10_000);
  }

  @Test
  void theCachesOfAReadShareItsLimit() {
    var functions = new Functions();
    functions.limit(1 << 20);
    ValueCache.Lookup lookup = functions.cache("a", this::work).lookup();
    assertThat(IntStream.range(0, 10_000).allMatch(i -> isRight(lookup, i % 5000))).isTrue();
    assertThat(calls).hasValue(5000);

    functions.cache("b", this::work);
    calls.set(0);
    assertThat(IntStream.range(0, 10_000).allMatch(i -> isRight(lookup, 5000 + i % 5000))).isTrue();
    assertThat(calls).hasValue(10_000);
  }

  @Test
  void itForgetsWhenItIsFullAndStaysRightForManyThreads() {
    ThreadLocal<ValueCache.Lookup> lookups = ThreadLocal.withInitial(cache::lookup);

    assertThat(
            IntStream.range(0, 800_000)
                .parallel()
                .allMatch(i -> isRight(lookups.get(), i % 400_000)))
        .isTrue();
    calls.set(0);
    assertThat(IntStream.range(0, 400_000).allMatch(i -> isRight(lookups.get(), i))).isTrue();
    assertThat(calls).hasValueGreaterThan(200_000);
  }
}
