package distinctly.input;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one read learns across all its files. */
final class Findings {
  final Tally tally;

  /** The selected JSON keys that at least one record has. */
  final Set<String> keysSeen = ConcurrentHashMap.newKeySet();

  private final Set<String> keysExpected = new LinkedHashSet<>();
  private @Nullable Function<String, ColumnException> unknownKey;

  Findings(ReadOptions options) {
    tally = new Tally(options.maxErrors);
  }

  void note(Source source, String note) {
    tally.note(source.name + ": " + note);
  }

  /** JSON has no header, so a mistyped key shows only once no record at all has had it. */
  synchronized void expectKeys(Selection selection, Supplier<Header> firstKeys, Source source) {
    keysExpected.addAll(selection.names());
    keysExpected.remove(Selection.RECORD);
    if (unknownKey == null) {
      unknownKey = key -> firstKeys.get().unknown(key, source.name);
    }
  }

  /** Throws if the read as a whole cannot be trusted. */
  synchronized void check() {
    tally.checkLimit();
    for (String key : keysExpected) {
      if (unknownKey != null && !keysSeen.contains(key)) {
        throw unknownKey.apply(key);
      }
    }
  }
}
