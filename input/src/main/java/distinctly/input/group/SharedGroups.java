package distinctly.input.group;

import distinctly.core.Sketch;
import distinctly.input.record.Hashes;
import distinctly.input.result.TooManyGroupsException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Groups that are too many for each thread to have a copy. They are split into shards by their
 * keys' hashes, and a thread locks a shard only when it has gathered many rows for it.
 */
final class SharedGroups {
  private static final int SHARD_BITS = 7;

  static final int SHARDS = 1 << SHARD_BITS;

  private final Shard[] shards = new Shard[SHARDS];
  private final Supplier<Sketch> newSketch;
  private final long memory;
  private final AtomicLong bytes;

  private final class Shard {
    private GroupTable table = new GroupTable(newSketch);
    private long counted;

    synchronized void add(KeyList keys, Hashes hashes, int[] groupOfRow) {
      table.keys.addAll(keys, groupOfRow);
      table.add(hashes, groupOfRow);
      recount();
    }

    synchronized void absorb(GroupTable other, int group) {
      table.absorb(other, group);
      recount();
    }

    synchronized GroupTable take() {
      GroupTable full = table;
      table = new GroupTable(newSketch);
      recount();
      return full;
    }

    private void recount() {
      long growth = table.sizeInBytes() - counted;
      counted += growth;
      long total = growth == 0 ? bytes.get() : bytes.addAndGet(growth);
      table.frugal = total > memory / 4;
      // Beyond this the garbage collector would struggle for minutes before giving up.
      if (growth > 0 && total > memory * 0.85) {
        throw new TooManyGroupsException(memory);
      }
    }
  }

  /** Creates shards that may take {@code memory} together with the others in {@code bytes}. */
  SharedGroups(Supplier<Sketch> newSketch, long memory, AtomicLong bytes) {
    this.newSketch = newSketch;
    this.memory = memory;
    this.bytes = bytes;
    for (int i = 0; i < shards.length; i++) {
      shards[i] = new Shard();
    }
  }

  /** Counts memory that is used for these groups elsewhere. */
  void reserve(long more) {
    bytes.addAndGet(more);
  }

  static int shard(int hash) {
    return hash >>> -SHARD_BITS;
  }

  /** Adds the keys of some rows of one shard, and their hashes. */
  void add(int shard, KeyList keys, Hashes hashes, int[] groupOfRow) {
    shards[shard].add(keys, hashes, groupOfRow);
  }

  /** Takes over all groups of a thread's table. */
  void absorb(GroupTable table) {
    table.pending.seal();
    for (int group = 0; group < table.keys.size; group++) {
      shards[shard(table.keys.hash(group))].absorb(table, group);
    }
  }

  /** Returns and forgets the groups, as tables that have no key in common. */
  List<GroupTable> take() {
    List<GroupTable> tables = new ArrayList<>();
    for (Shard shard : shards) {
      tables.add(shard.take());
    }
    return tables;
  }
}
