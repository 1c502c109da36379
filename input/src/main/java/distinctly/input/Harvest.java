package distinctly.input;

import distinctly.core.Sketch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tables that are no longer written to, whose groups are put together and handed out one by one.
 * Groups fall into shards by their hashes, and different threads may take different shards.
 */
final class Harvest {
  static final int SHARDS = 16;

  private static final int ANY = -1;

  /** A table, and which of its groups have been joined to the same group of an earlier table. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Piece(GroupTable table, boolean[] joined) {
    Piece(GroupTable table) {
      this(table, new boolean[table.keys.size]);
    }
  }

  private final @Nullable GroupTable[] shards;
  private final List<Piece> mixed = new ArrayList<>();
  private final Supplier<Sketch> newSketch;

  /** Takes a table or null for each shard, and any number that have groups of all shards. */
  Harvest(@Nullable GroupTable[] shards, List<GroupTable> tables, Supplier<Sketch> newSketch) {
    this.shards = shards;
    this.newSketch = newSketch;
    for (GroupTable table : tables) {
      mixed.add(new Piece(table));
    }
  }

  static int shard(int hash) {
    return hash >>> 28;
  }

  /** Returns the number of groups, counting one as often as there are tables that have it. */
  long size() {
    long size = 0;
    for (GroupTable shard : shards) {
      size += shard == null ? 0 : shard.keys.size;
    }
    for (Piece piece : mixed) {
      size += piece.joined.length;
    }
    return size;
  }

  /** Hands out all groups; those of the mixed tables in the order in which they first came. */
  void drain(Consumer<Group> sink) {
    for (int shard = 0; shard < SHARDS; shard++) {
      drainOwn(shard, sink);
    }
    for (int first = 0; first < mixed.size(); first++) {
      drain(mixed, first, ANY, sink);
    }
  }

  void drain(int shard, Consumer<Group> sink) {
    drainOwn(shard, sink);
    for (int first = 0; first < mixed.size(); first++) {
      drain(mixed, first, shard, sink);
    }
  }

  private void drainOwn(int shard, Consumer<Group> sink) {
    GroupTable own = shards[shard];
    if (own != null) {
      shards[shard] = null;
      List<Piece> pieces = new ArrayList<>(mixed);
      pieces.add(0, new Piece(own));
      drain(pieces, 0, ANY, sink);
    }
  }

  /** Hands out the groups of one piece, each joined with what later pieces have of it. */
  private void drain(List<Piece> pieces, int first, int shard, Consumer<Group> sink) {
    long[] hashes = new long[pieces.size() * Backlog.LIMIT];
    for (int index = -1; (index = next(pieces.get(first), shard, index + 1)) >= 0; ) {
      sink.accept(join(pieces, first, index, hashes));
    }
  }

  private static int next(Piece piece, int shard, int from) {
    for (int index = from; index < piece.joined.length; index++) {
      if ((shard == ANY || shard(piece.table.keys.hash(index)) == shard) && !piece.joined[index]) {
        return index;
      }
    }
    return -1;
  }

  private Group join(List<Piece> pieces, int first, int index, long[] hashes) {
    KeyTable keys = pieces.get(first).table.keys;
    int start = keys.start(index);
    int end = keys.end(index);
    Sketch sketch = null;
    long sketched = 0;
    int count = 0;
    for (int i = first; i < pieces.size(); i++) {
      GroupTable table = pieces.get(i).table;
      int found = i == first ? index : table.keys.find(keys.words, start, end, keys.hash(index));
      if (found != KeyTable.ABSENT) {
        pieces.get(i).joined[found] = true;
        Sketch part = table.takeSketch(found);
        sketch = part == null ? sketch : sketch == null ? part : sketch.merge(part);
        sketched += table.sketched(found);
        count += table.takeBacklog(found, hashes, count);
      }
    }
    sketch = sketch == null ? newSketch.get() : sketch;
    sketch.addHashes(hashes, 0, count);
    return new Group(keys.words, start, end, sketch, sketched + count);
  }
}
