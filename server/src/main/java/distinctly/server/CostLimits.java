package distinctly.server;

import distinctly.server.http.Refusal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses the questions whose few words would take much memory. The store sees only to the rows and
 * keys of an answer, since on the command line nobody else shares the heap.
 */
final class CostLimits {
  /** Each window holds sketches of its own while a key is counted. */
  private static final int MOST_WINDOWS = 32;

  /**
   * For all regular expressions together: as they are typed, and with their repeats written out.
   */
  private static final int MOST_TYPED = 2000;

  private static final int MOST_WRITTEN_OUT = 10_000;

  private static final Pattern EQUALITY = Pattern.compile("\\w+!?=");

  /** A count, and before it the end of a group or quotation, which may hold other counts. */
  private static final Pattern COUNT = Pattern.compile("([)E])?\\{(?:\\d+,)?(\\d+),?}");

  private CostLimits() {}

  static void check(Map<String, List<String>> parameters) {
    if (String.join(",", parameters.getOrDefault("window", List.of())).split(",", -1).length
        > MOST_WINDOWS) {
      throw new Refusal(
          413, "the question has more than the limit of " + MOST_WINDOWS + " windows");
    }
    int typed = 0;
    double writtenOut = 0;
    for (Map.Entry<String, List<String>> parameter : parameters.entrySet()) {
      for (String value : parameter.getValue()) {
        String regex = regexIn(parameter.getKey(), value);
        typed += regex.length();
        writtenOut += regex.isEmpty() ? 0 : regex.length() * mostRepeats(regex);
      }
    }
    if (typed > MOST_TYPED || writtenOut > MOST_WRITTEN_OUT) {
      throw new Refusal(
          413,
          "the regular expressions are longer than the limit of %s characters, or %s times their repeats"
              .formatted(MOST_TYPED, MOST_WRITTEN_OUT));
    }
  }

  /** Returns all that may be a regular expression. Parsing the condition would compile it. */
  private static String regexIn(String name, String value) {
    int sign = value.indexOf('~');
    return sign < 0 || (name.startsWith("where") && EQUALITY.matcher(value).lookingAt())
        ? ""
        : value.substring(sign + 1);
  }

  /** Returns a bound on how often any part is repeated, as if all groups lay within each other. */
  private static double mostRepeats(String regex) {
    double single = 1;
    double groups = 1;
    for (Matcher count = COUNT.matcher(regex); count.find(); ) {
      double times = Math.max(1, Double.parseDouble(count.group(2)));
      if (count.group(1) == null) {
        single = Math.max(single, times);
      } else {
        groups *= times;
      }
    }
    return single * groups;
  }
}
