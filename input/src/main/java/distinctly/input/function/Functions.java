package distinctly.input.function;

import distinctly.grammar.FunctionCall;
import distinctly.grammar.Regex;
import distinctly.input.agent.UserAgents;
import distinctly.input.bytes.Addresses;
import distinctly.input.record.Column;
import distinctly.input.record.CopiedColumn;
import distinctly.input.record.RowBatch;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The functions of one read, with a cache for each costly one. */
public final class Functions {
  /** Makes one value of another. */
  public interface Transform {
    /** Adds the result for a value that is not empty to a row's value, which starts empty. */
    void apply(byte[] bytes, int start, int end, CopiedColumn out, int row);

    /** Is told which values are about to come. */
    default void prepare(RowBatch batch, Column argument) {}
  }

  private final Map<String, ValueCache> caches = new HashMap<>();
  private long memory = Long.MAX_VALUE;
  private volatile long memoryOfEach;

  /** Has the caches share so many bytes. It must be called before any is made. */
  public synchronized void limit(long bytes) {
    memory = bytes;
  }

  /** Returns the cache of this name, which is made for {@code work} if there is none yet. */
  public synchronized ValueCache cache(String name, UnaryOperator<String> work) {
    ValueCache cache =
        caches.computeIfAbsent(name, unused -> new ValueCache(() -> memoryOfEach, work));
    memoryOfEach = memory / caches.size();
    return cache;
  }

  /**
   * Returns, for one thread, what a call does. {@code each} makes rows, so it leaves values alone.
   */
  public Transform of(FunctionCall call) {
    return switch (call.kind()) {
      case LOWER -> lower(cache("lower", text -> text.toLowerCase(Locale.ROOT)).lookup());
      case ADDRESS -> Functions::address;
      case HOST -> Urls::host;
      case ROUTE -> Urls::route;
      case BROWSER -> cached(call, UserAgents::browser);
      case OS -> cached(call, UserAgents::os);
      case BOT -> cached(call, agent -> String.valueOf(UserAgents.isBot(agent)));
      case EXTRACT -> cached(call, firstGroup(call.compile()));
      case EACH -> Functions::copy;
    };
  }

  /** The transform that changes nothing. */
  public static void copy(byte[] bytes, int start, int end, CopiedColumn out, int row) {
    out.extend(row, bytes, start, end - start);
  }

  private Transform cached(FunctionCall call, UnaryOperator<String> work) {
    ValueCache.Lookup cache = cache(call.kind() + " " + call.regex(), work).lookup();
    return new Transform() {
      @Override
      public void prepare(RowBatch batch, Column argument) {
        cache.prepare(batch, argument);
      }

      @Override
      public void apply(byte[] bytes, int start, int end, CopiedColumn out, int row) {
        byte[] result = cache.get(row, bytes, start, end);
        out.extend(row, result, 0, result.length);
      }
    };
  }

  private static Transform lower(ValueCache.Lookup beyondAscii) {
    return (bytes, start, end, out, row) -> {
      int bits = 0;
      for (int at = start; at < end; at++) {
        bits |= bytes[at];
      }
      if (bits < 0) {
        byte[] result = beyondAscii.get(bytes, start, end);
        out.extend(row, result, 0, result.length);
      } else {
        copyInLowerCase(bytes, start, end, out, row);
      }
    };
  }

  /** Changes only the letters of ASCII. */
  static void copyInLowerCase(byte[] bytes, int start, int end, CopiedColumn out, int row) {
    copy(bytes, start, end, out, row);
    byte[] text = out.bytes;
    for (int at = out.starts[row]; at < out.ends[row]; at++) {
      text[at] = (byte) (text[at] >= 'A' && text[at] <= 'Z' ? text[at] | ' ' : text[at]);
    }
  }

  private static void address(byte[] bytes, int start, int end, CopiedColumn out, int row) {
    long visitor = Addresses.visitor(bytes, start, end);
    copy(bytes, Addresses.start(visitor), Addresses.end(visitor), out, row);
  }

  private static UnaryOperator<String> firstGroup(Regex regex) {
    return text -> {
      int[] groups = regex.groups(text);
      return groups == null || groups[2] < 0 ? "" : text.substring(groups[2], groups[3]);
    };
  }
}
