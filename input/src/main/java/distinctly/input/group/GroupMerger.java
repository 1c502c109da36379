package distinctly.input.group;

import distinctly.core.Sketch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Tables that are no longer written to, whose groups are put together and handed out one by one. A
 * group belongs to the first table that has it, so threads can take a bin's worth each.
 */
final class GroupMerger {
  /** A run of groups in the table at some place in the list. */
  private record Lot(int place, int first) {}

  private final List<GroupTable> tables;
  private final boolean overlap;
  private final Supplier<Sketch> newSketch;
  private final List<Lot> lots = new ArrayList<>();
  private final AtomicInteger nextTable = new AtomicInteger();
  private final AtomicInteger nextLot = new AtomicInteger();

  /** Takes tables that have no key in common, unless they may {@code overlap}. */
  GroupMerger(List<GroupTable> tables, boolean overlap, Supplier<Sketch> newSketch) {
    this.tables = tables;
    this.overlap = overlap;
    this.newSketch = newSketch;
    for (int place = 0; place < tables.size(); place++) {
      for (int first = 0; first < tables.get(place).keys.size; first += PendingHashes.BIN) {
        lots.add(new Lot(place, first));
      }
    }
  }

  /** Returns the groups of a single table by their numbers. Each can be taken once. */
  static IntFunction<Group> groupsOf(GroupTable table, Supplier<Sketch> newSketch) {
    table.pending.seal();
    Joiner joiner = new GroupMerger(List.of(table), false, newSketch).new Joiner();
    return group -> {
      joiner.find(0, group);
      return joiner.join(0, group);
    };
  }

  /** Returns about how many groups there are, counting one as often as tables have it. */
  long size() {
    return (long) lots.size() * PendingHashes.BIN;
  }

  /** Gets the tables ready to be drained, and shows their keys. Threads may do this together. */
  void prepare(Consumer<KeyTable> visitor) {
    for (int next; (next = nextTable.getAndIncrement()) < tables.size(); ) {
      tables.get(next).pending.seal();
      visitor.accept(tables.get(next).keys);
    }
  }

  /**
   * Hands out groups until none is left, each table's in their order. Threads may do this together.
   *
   * @param fewestIds groups with fewer records that have an id are left out
   */
  void drain(LongSupplier fewestIds, Consumer<Group> sink) {
    Joiner joiner = new Joiner();
    for (int next; (next = nextLot.getAndIncrement()) < lots.size(); ) {
      Lot lot = lots.get(next);
      int end = Math.min(lot.first + PendingHashes.BIN, tables.get(lot.place).keys.size);
      long fewest = fewestIds.getAsLong();
      for (int group = lot.first; group < end; group++) {
        if (joiner.find(lot.place, group) && joiner.ids >= fewest) {
          sink.accept(joiner.join(lot.place, group));
        }
      }
    }
  }

  void stop() {
    nextTable.set(tables.size());
    nextLot.set(lots.size());
  }

  /** Puts together one group after another, for one thread. */
  private final class Joiner {
    private final GroupTable[] partTables = new GroupTable[tables.size()];
    private final int[] partGroups = new int[tables.size()];
    private int parts;
    private long ids;
    private long[] hashes = {};

    /** Finds the parts of a table's group, and returns false if an earlier table has it. */
    boolean find(int place, int group) {
      KeyTable keys = tables.get(place).keys;
      parts = 0;
      ids = 0;
      for (int other = overlap ? 0 : place;
          other < (overlap ? tables.size() : place + 1);
          other++) {
        GroupTable table = tables.get(other);
        int found = other == place ? group : table.keys.find(keys, group);
        if (found != KeyTable.ABSENT) {
          if (other < place) {
            return false;
          }
          partTables[parts] = table;
          partGroups[parts++] = found;
          ids += table.ids(found);
        }
      }
      return true;
    }

    /** Unites the parts that have just been found. */
    Group join(int place, int group) {
      int count = 0;
      for (int i = 0; i < parts; i++) {
        int end = count + partTables[i].pending.count(partGroups[i]);
        hashes = end <= hashes.length ? hashes : Arrays.copyOf(hashes, 2 * end);
        partTables[i].pending.copy(partGroups[i], hashes, count);
        count = end;
      }
      // An old sketch that grew would keep its new table alive until the next full collection.
      Sketch sketch = newSketch.get();
      sketch.addHashes(hashes, 0, count);
      for (int i = 0; i < parts; i++) {
        Sketch part = partTables[i].takeSketch(partGroups[i]);
        sketch = part == null ? sketch : parts == 1 && count == 0 ? part : sketch.merge(part);
      }
      KeyTable keys = tables.get(place).keys;
      return new Group(keys.words(group), keys.start(group), keys.end(group), sketch, ids);
    }
  }
}
