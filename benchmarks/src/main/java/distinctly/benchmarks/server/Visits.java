package distinctly.benchmarks.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Made-up visits: pages of Zipf popularity, by five million users with UUIDs. Quick to make. */
final class Visits {
  static final int PAGES = 2000;
  static final int ID_BYTES = 36;

  private static final int USERS = 5_000_000;
  private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);
  private static final byte[][] NAMES = new byte[PAGES][];

  /** Each page as often as it is popular. */
  private static final short[] DRAWS = new short[1 << 18];

  static {
    double[] popularity = new double[PAGES];
    Arrays.setAll(popularity, rank -> 1.0 / (rank + 1));
    Arrays.parallelPrefix(popularity, Double::sum);
    Arrays.setAll(NAMES, rank -> ("/page/" + rank).getBytes(US_ASCII));
    for (int i = 0; i < DRAWS.length; i++) {
      int place = Arrays.binarySearch(popularity, popularity[PAGES - 1] * i / DRAWS.length);
      DRAWS[i] = (short) (place < 0 ? ~place : place);
    }
  }

  private final SplittableRandom random;
  private final byte[] id = new byte[ID_BYTES];

  Visits(long seed) {
    random = new SplittableRandom(seed);
  }

  static byte[] name(int page) {
    return NAMES[page];
  }

  int page() {
    return DRAWS[random.nextInt(DRAWS.length)];
  }

  int user() {
    double activity = random.nextDouble();
    return (int) (activity * activity * USERS);
  }

  ByteBuffer putId(ByteBuffer out, int user) {
    long bits = (user + 1) * 0x9E3779B97F4A7C15L;
    for (int i = 0; i < ID_BYTES; i++) {
      id[i] = HEX[(int) (bits >>> (4 * i + i / 16)) & 15];
    }
    id[8] = id[13] = id[18] = id[23] = '-';
    return out.put(id);
  }
}
