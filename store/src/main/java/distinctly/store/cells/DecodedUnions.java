package distinctly.store.cells;

import distinctly.core.Sketch;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The unions of keys' sketches that were lately asked for, ready to use. Each is brought up to date
 * from the journal when it is asked for again, so they last as long as the journal's edition.
 */
final class DecodedUnions {
  /** What an entry takes besides its sketch, and what each of its periods does. */
  private static final int ENTRY_BYTES = 200;

  private static final int PERIOD_BYTES = 96;

  private record Name(Cover cover, int key) {}

  private static final class Union {
    final Sketch ids;

    /** The last row of the journal that it holds. */
    long upTo;

    Union(Sketch ids) {
      this.ids = ids;
    }
  }

  private final CellReader reader;
  private final long memory;

  /** The longest unused comes first. */
  private final Map<Name, Union> unions = new LinkedHashMap<>(16, 0.75f, true);

  /** The one instance of each cover that the entries share. */
  private final Map<Cover, Cover> covers = new LinkedHashMap<>();

  private long bytes;
  private long coverBytes;

  DecodedUnions(CellReader reader, long memory) {
    this.reader = reader;
    this.memory = memory;
  }

  /** Returns a group's stored sketches, which are read when they are needed. */
  Unions.Source of(int group, int[] keys, List<Period> periods, Sketch empty, long room) {
    return new Unions.Source(group, empty, room) {
      @Override
      public Sketch addTo(Sketch union, Cover cover) {
        for (int key : keys) {
          union.merge(find(cover, key, empty));
        }
        return union;
      }

      @Override
      public Sketch addTo(Sketch union, int place) {
        return addTo(union, new Cover(List.of(periods.get(place)), place));
      }

      @Override
      public Sketch union() {
        return addTo(newSketch(), new Cover(periods, IntStream.range(0, periods.size()).toArray()));
      }
    };
  }

  private Sketch find(Cover cover, int key, Sketch empty) {
    Union known = unions.get(new Name(cover, key));
    Union union = known == null ? read(cover, key, empty) : known;
    bytes -= union.ids.sizeInBytes();
    try {
      union.upTo =
          reader.journal.readAfter(union.upTo, cover.periods, key, cell -> cell.addTo(union.ids));
    } finally {
      bytes += union.ids.sizeInBytes();
    }
    makeRoom();
    return union.ids;
  }

  private Union read(Cover cover, int key, Sketch empty) {
    var union = new Union(empty.copy());
    for (Period period : cover.periods) {
      reader.readTable(period, new int[] {key}, (cell, place) -> cell.addTo(union.ids));
    }
    Cover shared = covers.putIfAbsent(cover, cover);
    coverBytes += shared == null ? ENTRY_BYTES + (long) PERIOD_BYTES * cover.periods.size() : 0;
    unions.put(new Name(shared == null ? cover : shared, key), union);
    bytes += ENTRY_BYTES + union.ids.sizeInBytes();
    return union;
  }

  private void makeRoom() {
    if (coverBytes > memory / 4) {
      covers.clear();
      unions.clear();
      bytes = coverBytes = 0;
    }
    while (bytes + coverBytes > memory) {
      Iterator<Union> oldest = unions.values().iterator();
      bytes -= ENTRY_BYTES + oldest.next().ids.sizeInBytes();
      oldest.remove();
    }
  }
}
