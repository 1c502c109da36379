package distinctly.cli;

import distinctly.store.Snapshot;
import distinctly.store.Store;
import java.time.LocalDate;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Removes days at either end of a store, but never all: that is likely a mistyped year. */
@Command(
    name = "prune",
    description = "Remove old or wrongly dated days, and give their space back.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  distinctly store prune hangs.db --keep 400d",
      "  distinctly store prune hangs.db --after 2026-01-31"
    })
final class PruneCommand extends StoreCommand.OnStore {
  @Option(
      names = "--keep",
      paramLabel = "DAYS",
      description = "How many days to keep, up to the newest day with data: 400d.")
  private @Nullable String keep;

  @Option(
      names = "--as-of",
      paramLabel = "DATE",
      description = "Count back from this day instead. Later days stay.")
  private @Nullable String asOf;

  @Option(
      names = "--after",
      paramLabel = "DATE",
      description = "Instead, remove the days after this one, such as those of a wrong clock.")
  private @Nullable String after;

  @Override
  public void run(Console console) {
    if (keep != null && after == null) {
      removeOld(StoreQuery.days(keep), console);
    } else if (after != null && keep == null && asOf == null) {
      removeAfter(StoreQuery.date(after), console);
    } else {
      throw new UsageException("give either --keep DAYS, with or without --as-of, or --after DATE");
    }
  }

  private void removeOld(int kept, Console console) {
    Store store = Stores.at(file);
    LocalDate first;
    try (Snapshot snapshot = store.read()) {
      first = (asOf == null ? snapshot.newestDay() : StoreQuery.date(asOf)).minusDays(kept - 1);
      if (asOf == null) {
        StoreCommand.noteDoubts(snapshot, console);
      }
      NavigableSet<LocalDate> good = snapshot.believableDays();
      if (!good.isEmpty() && good.last().isBefore(first)) {
        throw new UsageException(
            "--as-of %s would leave nothing: the data ends on %s".formatted(asOf, good.last()));
      }
    }
    int removed = store.keepOnly(first, LocalDate.MAX).size();
    console.note("removed " + StoreCommand.days(removed) + " before " + first);
  }

  private void removeAfter(LocalDate last, Console console) {
    Store store = Stores.at(file);
    try (Snapshot snapshot = store.read()) {
      NavigableSet<LocalDate> good = snapshot.believableDays();
      if (!good.isEmpty() && good.first().isAfter(last)) {
        throw new UsageException(
            "--after %s would leave nothing: the data begins on %s".formatted(last, good.first()));
      }
    }
    console.note("removed " + StoreCommand.days(store.keepOnly(LocalDate.MIN, last)));
  }
}
