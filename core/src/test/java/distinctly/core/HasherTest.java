package distinctly.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.dynatrace.hash4j.hashing.Hashing;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HasherTest {
  private static final Hasher STANDARD = Hasher.standard();
  private static final byte[] SECRET = "0123456789abcdef".getBytes(UTF_8);

  /** The rule as docs/format.md gives it, on another implementation of XXH3. */
  private static long byTheRule(String id) {
    if (id.matches("0|-?[1-9][0-9]*") && new BigInteger(id).bitLength() < 64) {
      return Hashing.xxh3_64(1).hashLongToLong(Long.parseLong(id));
    }
    return Hashing.xxh3_64().hashBytesToLong(id.getBytes(UTF_8));
  }

  private static void assertFollowsTheRule(String id) {
    long expected = byTheRule(id);
    byte[] bytes = id.getBytes(UTF_8);
    byte[] amongDigits = ("123" + id + "456789012").getBytes(UTF_8);

    assertEquals(expected, STANDARD.hash(id), id);
    assertEquals(expected, STANDARD.hash(new StringBuilder(id)), id);
    assertEquals(expected, STANDARD.hash(bytes, 0, bytes.length), id);
    assertEquals(expected, STANDARD.hash(amongDigits, 3, bytes.length), id);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0",
        "-0",
        "00",
        "042",
        "0042",
        "-",
        "--1",
        "+1",
        "-01",
        "1.0",
        " 1",
        "1 ",
        "1e3",
        "٤٢",
        "9223372036854775807",
        "9223372036854775808",
        "-9223372036854775808",
        "-9223372036854775809",
        "9999999999999999999",
        "-9999999999999999999",
        "18446744073709551617",
        "00000000000000001",
        "1234\0",
        "😀😀😀"
      })
  void onlyCanonicalDecimalsAreIntegers(String id) {
    assertFollowsTheRule(id);
  }

  @Test
  void textOfEveryLengthWithAnOddCharacterAnywhereFollowsTheRule() {
    var random = new SplittableRandom(1);
    for (int length = 1; length <= 70; length++) {
      for (int at = 0; at < length; at++) {
        for (char odd : "05-/:a\0\u007f\u0080°ıĵ\u3031".toCharArray()) {
          var id = new StringBuilder();
          random.ints(length, '0', '9' + 1).forEach(id::appendCodePoint);
          id.setCharAt(at, odd);
          assertFollowsTheRule(id.toString());
        }
      }
    }
  }

  @Test
  void anIntegerIsItsDecimalText() {
    Hasher keyed = Hasher.keyed(SECRET);
    for (long magnitude : TestHashes.extreme(1, 5000)) {
      for (long id : new long[] {magnitude, -magnitude}) {
        assertFollowsTheRule(Long.toString(id));
        assertEquals(STANDARD.hash(Long.toString(id)), STANDARD.hash(id));
        assertEquals(keyed.hash(Long.toString(id)), keyed.hash(id));
      }
    }
  }

  @Test
  void aKeyedIntegerIsItsDecimalTextWithAnyDigitsInAnyPlace() {
    Hasher keyed = Hasher.keyed(SECRET);
    for (long scale :
        new long[] {1, -10_000, 100_000_000, 1_000_000_000_000L, -922_337_203_685_477L}) {
      for (long digits = 0; digits <= 10_000; digits++) {
        assertEquals(keyed.hash(Long.toString(digits * scale)), keyed.hash(digits * scale));
      }
    }
    for (long id : new long[] {Long.MIN_VALUE, Long.MAX_VALUE, 99_999_999, (long) 1e16 - 1}) {
      assertEquals(keyed.hash(Long.toString(id)), keyed.hash(id));
    }
  }

  @Test
  void bytesThatAreNotUtf8AreHashedAsTheyAre() {
    var random = new SplittableRandom(1);
    Hasher keyed = Hasher.keyed(SECRET);
    for (int length = 1; length < 300; length++) {
      byte[] id = new byte[length];
      random.nextBytes(id);
      id[length / 2] = (byte) 0xFF;
      byte[] amongOthers = new byte[length + 20];
      random.nextBytes(amongOthers);
      System.arraycopy(id, 0, amongOthers, 5, length);
      assertEquals(Hashing.xxh3_64().hashBytesToLong(id), STANDARD.hash(id, 0, length));
      assertEquals(STANDARD.hash(id, 0, length), STANDARD.hash(amongOthers, 5, length));
      assertEquals(keyed.hash(id, 0, length), keyed.hash(amongOthers, 5, length));
    }
  }

  @Test
  void hashingBytesAllocatesNothing() {
    byte[] text = "1234567890123456789.abcdef".repeat(12).getBytes(UTF_8);
    Hasher keyed = Hasher.keyed(SECRET);
    Runnable hashAll =
        () -> {
          for (int length = 0; length < text.length; length++) {
            STANDARD.hash(text, 0, length);
            keyed.hash(text, 0, length);
          }
        };
    assertThat(Allocations.of(hashAll)).isLessThan(text.length);
  }

  @Test
  void partsKeepTheirBoundaries() {
    var id = new CompositeId();
    String large = "x".repeat(1000);

    assertThat(id.append("ab").append("c").finish(STANDARD))
        .isEqualTo(STANDARD.hash("\2\0\0\0ab\1\0\0\0c"))
        .isNotEqualTo(id.append("a").append("bc").finish(STANDARD));
    assertThat(id.append("").append(large).finish(STANDARD))
        .isEqualTo(STANDARD.hash(("\0\0\0\0\350\3\0\0" + large).getBytes(ISO_8859_1), 0, 1008));
  }

  /** The vectors published with SipHash: key and message are the bytes 0, 1, 2 and so on. */
  @ParameterizedTest
  @CsvSource({
    "0, 726FDB47DD0E0E31",
    "1, 74F839C593DC67FD",
    "7, AB0200F58B01D137",
    "8, 93F5F5799A932462",
    "15, A129CA6149BE45E5",
    "16, 3F2ACC7F57C29BDB",
    "63, 958A324CEB064572"
  })
  void sipHashMatchesItsReference(int length, String expected) {
    var hasher = new KeyedHasher(0x0706050403020100L, 0x0F0E0D0C0B0A0908L, 0);
    byte[] message = new byte[80];
    for (int i = 0; i < message.length; i++) {
      message[i] = (byte) (i - 1);
    }

    assertThat(hasher.hash(message, 1, length))
        .isEqualTo(HexFormat.fromHexDigitsToLong(expected))
        .isEqualTo(hasher.hash(Arrays.copyOf(message, 1 + length), 1, length));
  }

  @Test
  void everyByteOfALongSecretCountsAndTheCallerMayWipeIt() {
    byte[] secret = new byte[100];
    Hasher hasher = Hasher.keyed(secret);
    long hash = hasher.hash("alice");
    secret[99] = 1;

    assertThat(hasher.hash("alice"))
        .isEqualTo(hash)
        .isNotEqualTo(Hasher.keyed(secret).hash("alice"));
    assertThat(hasher).isEqualTo(Hasher.keyed(new byte[100])).isNotEqualTo(Hasher.keyed(secret));
  }

  @Test
  void aGuessableSecretIsRefusedWithoutBeingShown() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Hasher.keyed("hunter2".getBytes(UTF_8)))
        .withMessageContaining("16")
        .withMessageNotContaining("hunter2");
  }

  private record Seeded(long seed) implements Hasher {
    @Override
    public long hash(byte[] id, int offset, int length) {
      return Hashing.komihash5_0(seed).hashBytesToLong(id, offset, length);
    }

    @Override
    public long hash(long id) {
      return hash(Long.toString(id));
    }
  }

  @Test
  void aStoredSketchRemembersACustomHasher() {
    Sketch sketch = Sketch.create(12, new Seeded(1));
    sketch.add("alice");
    Sketch stored = Sketch.fromBytes(sketch.toBytes());

    assertThat(Sketch.create(12, new Seeded(1)).merge(stored)).isEqualTo(sketch);
    assertThatIllegalStateException().isThrownBy(() -> stored.add(1));
    for (Hasher other : new Hasher[] {new Seeded(2), STANDARD, Hasher.keyed(SECRET)}) {
      assertThatThrownBy(() -> Sketch.create(12, other).merge(stored))
          .isInstanceOf(IncompatibleSketchException.class);
    }
  }
}
