package distinctly.engine.live;

import distinctly.grammar.Wording;
import distinctly.input.result.TooLargeException;
import java.time.Duration;

/**
 * Allows so many things an hour. They may all come at once, and then come back little by little.
 */
final class HourlyLimit {
  private static final double HOUR_MILLIS = 3_600_000;

  private final String thing;
  private final long most;
  private double left;
  private long lastMillis;

  HourlyLimit(String thing, long most) {
    this.thing = thing;
    this.most = most;
    left = (double) most;
  }

  /** Throws unless so many are allowed at this time. */
  void check(long wanted, long millis) {
    left = Math.min((double) most, left + Math.max(0, millis - lastMillis) / HOUR_MILLIS * most);
    lastMillis = millis;
    if (wanted > most) {
      throw new TooLargeException(Wording.count(most, thing));
    } else if (wanted > left) {
      throw new Feed.TooSoonException(
          "the body has %s, and the limit of %s an hour is used up"
              .formatted(Wording.count(wanted, thing), Wording.integer(most)),
          Duration.ofMillis((long) Math.ceil((wanted - left) * HOUR_MILLIS / most)));
    }
  }

  void take(long count) {
    left -= (double) count;
  }
}
