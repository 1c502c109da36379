package distinctly.engine.page;

import distinctly.core.Estimate;
import distinctly.core.Share;
import distinctly.core.Venn.Change;
import distinctly.store.Count;
import distinctly.store.Retention;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Figures as the page shows them. They are rounded here, once, and printed as they are. */
final class Figures {
  private static final int SHARE_DIGITS = 3;

  /** What may be said of a count beside the one before it. */
  enum Verdict {
    ROSE,
    FELL,
    UNCLEAR,
    FROM_NOBODY,
    NONE
  }

  private Figures() {}

  /** The order of a {@link Map#of} differs from run to run, and so would the page's bytes. */
  static Map<String, ?> inOrder(Map<String, ?> members) {
    return new TreeMap<>(members);
  }

  /** Returns a count and its bounds, which are rounded outwards. */
  static List<Number> ids(Estimate ids) {
    return List.of(
        Math.round(ids.value()), (long) Math.floor(ids.lower()), (long) Math.ceil(ids.upper()));
  }

  /** Returns a share and its bounds. */
  private static List<Number> share(Share share) {
    return List.of(fraction(share.value()), fraction(share.lower()), fraction(share.upper()));
  }

  /** Does the same to a tenth of a percent, with the bounds of a rough one to a whole percent. */
  static List<BigDecimal> share(Retention row) {
    Share share = row.share();
    int decimals = row.isRough() ? 2 : 3;
    return List.of(
        rounded(share.value(), 3),
        rounded(share.lower(), decimals),
        rounded(share.upper(), decimals));
  }

  /** Takes more digits where three would turn most into all. */
  private static Number fraction(double value) {
    for (int digits = SHARE_DIGITS; ; digits++) {
      var rounded = new BigDecimal(value, new MathContext(digits));
      if (rounded.compareTo(BigDecimal.ONE) < 0 || 1 - value < 1e-7) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  /** Returns a point: the {@link #ids}, the {@link #share} and the number of days with data. */
  static List<Number> point(Count count) {
    return Stream.of(ids(count.ids()), share(count.share()), List.<Number>of(count.daysWithData()))
        .flatMap(List::stream)
        .toList();
  }

  static List<?> points(List<Count> counts) {
    return counts.stream().map(Figures::point).toList();
  }

  /** Returns a line through windows of one length, which end every so many days. */
  static Map<String, ?> line(List<Count> counts, int step) {
    Count last = counts.get(counts.size() - 1);
    return inOrder(
        Map.of(
            "length", last.window(),
            "step", step,
            "last", last.date().toEpochDay(),
            "points", points(counts)));
  }

  static Count.Previous previous(Count count) {
    return Objects.requireNonNull(count.previous());
  }

  static Verdict verdict(Count count) {
    Change change = previous(count).change();
    if (change == null) {
      boolean alike = previous(count).ids() != null;
      return alike && count.ids().value() > 0 ? Verdict.FROM_NOBODY : Verdict.NONE;
    }
    return change.lower() > 0 ? Verdict.ROSE : change.upper() < 0 ? Verdict.FELL : Verdict.UNCLEAR;
  }

  /** Returns the change since the window before, or the reason why there is none. */
  static Map<String, ?> change(Count count) {
    Count.Previous previous = previous(count);
    Estimate before = previous.ids();
    Change change = previous.change();
    if (before == null || verdict(count) == Verdict.NONE) {
      return Map.of("reason", String.valueOf(previous.omitted()));
    }
    return inOrder(
        Map.of(
            "verdict", verdict(count),
            "before", Math.round(before.value()),
            "now", Math.round(count.ids().value()),
            "percents",
                change == null
                    ? List.of()
                    : Arrays.asList(
                        growth(change.value()), growth(change.lower()), growth(change.upper()))));
  }

  /** Rounds to a tenth of a percent, or to a whole one from 10% unless that would read as all. */
  private static @Nullable Number growth(double value) {
    int decimals = Math.abs(value) < 0.1 || value < -0.99 ? 3 : 2;
    return Double.isFinite(value) ? rounded(value, decimals) : null;
  }

  private static BigDecimal rounded(double value, int decimals) {
    return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_UP);
  }
}
