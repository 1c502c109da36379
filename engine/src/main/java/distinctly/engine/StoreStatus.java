package distinctly.engine;

import distinctly.core.Sketch;
import distinctly.grammar.ColumnNames;
import distinctly.grammar.Wording;
import distinctly.interop.Dialect;
import distinctly.store.Settings;
import distinctly.store.Snapshot;
import distinctly.store.Snapshot.Holding;
import distinctly.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;

/** Describes a store's settings, keys and days. */
final class StoreStatus {
  static final String PUBLIC_HASH =
      "this store's hash is public, so whoever holds it can recover ids such as numbers and addresses";

  private StoreStatus() {}

  static Answer<Holding> of(Store store) throws IOException {
    try (Snapshot snapshot = store.read()) {
      Settings settings = snapshot.settings();
      Sketch sketch = settings.sketch();
      String id = ColumnNames.text(settings.id());
      String dialect = Dialect.of(sketch).name();
      String error = Wording.percent(sketch.standardError());
      long bytes = Files.size(store.file());
      String secret = secret(store, settings);
      String remembered = RememberedOptions.describe(settings);
      var answer =
          new Answer<>(snapshot.holdings())
              .field("key", key -> ColumnNames.text(key.columns()))
              .remark(
                  "key",
                  key -> key.columns().isEmpty() ? "(everybody)" : ColumnNames.text(key.columns()))
              .integer("values", Holding::values)
              .days(Holding::days)
              .field("id", key -> id)
              .field("zone", key -> settings.zone().getId())
              .field("dialect", key -> dialect)
              .field("precision", key -> (long) sketch.precision())
              .field("hash", key -> sketch.hasher().toString())
              .field("secret", key -> secret)
              .field("where", key -> String.join(" and ", settings.filter().shown()))
              .field("reading", key -> remembered)
              .detail("id", settings.id())
              .detail(
                  "as_of", snapshot.believableDays().isEmpty() ? null : "" + snapshot.newestDay())
              .detail("where", settings.filter().shown())
              .detail("bytes", bytes)
              .footnote("")
              .footnote("Ids:       " + id)
              .footnote("Zone:      " + settings.zone())
              .footnote(
                  "Sketches:  %s, precision %s (standard error %s), %s"
                      .formatted(dialect, sketch.precision(), error, sketch.hasher()))
              .footnote("Secret:    " + secret)
              .footnote("Size:      " + Wording.integer(bytes) + " bytes")
              .notes(snapshot.wrongDates());
      snapshot.otherFilters(LocalDate.MIN, LocalDate.MAX).forEach(answer::note);
      answer.notesInJson();
      return remembered.isEmpty() ? answer : answer.footnote("Reading:   " + remembered);
    }
  }

  /** Says where a store's secret is, or that it has none. */
  private static String secret(Store store, Settings settings) {
    if (!settings.isKeyed()) {
      return "none: " + PUBLIC_HASH;
    }
    return store.hasSecret()
        ? store.secretFile().toString()
        : "not in " + store.secretFile() + ", so an ingest needs --secret-file";
  }
}
