package distinctly.input;

import distinctly.core.Sketch;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Groups by their keys, in an open-addressed table that a lookup allocates nothing for. */
final class GroupTable {
  private static final int INITIAL_SLOTS = 64;

  private @Nullable Group[] slots = new Group[INITIAL_SLOTS];
  private int count;

  /** The heap taken: measured by {@link #measure}, and kept up as groups come in. */
  long bytes;

  /** Returns the group with this key, which is created if need be. */
  Group get(GroupKey key, Supplier<Sketch> newSketch) {
    int slot = slot(key.words, key.length, key.hash);
    Group group = slots[slot];
    return group != null
        ? group
        : insert(slot, new Group(Arrays.copyOf(key.words, key.length), key.hash, newSketch.get()));
  }

  /** Takes over another table's group. */
  void absorb(Group other) {
    int slot = slot(other.key, other.key.length, other.hash);
    Group group = slots[slot];
    if (group == null) {
      insert(slot, other);
    } else {
      bytes -= group.sizeInBytes();
      group.sketch().merge(other.sketch());
      group.ids += other.ids;
      bytes += group.sizeInBytes();
    }
  }

  private int slot(long[] words, int length, int hash) {
    int mask = slots.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      Group group = slots[slot];
      if (group == null || (group.hash == hash && equal(group.key, words, length))) {
        return slot;
      }
    }
  }

  private static boolean equal(long[] key, long[] words, int length) {
    if (key.length != length) {
      return false;
    }
    long difference = 0;
    for (int i = 0; i < length; i++) {
      difference |= key[i] ^ words[i];
    }
    return difference == 0;
  }

  private Group insert(int slot, Group group) {
    slots[slot] = group;
    bytes += group.sizeInBytes();
    if (++count > slots.length / 2) {
      rehash(2 * slots.length);
    }
    return group;
  }

  private void rehash(int size) {
    @Nullable Group[] old = slots;
    slots = new Group[size];
    for (Group group : old) {
      if (group != null) {
        slots[slot(group.key, group.key.length, group.hash)] = group;
      }
    }
  }

  void measure() {
    bytes = 0;
    for (Group group : slots) {
      bytes += group == null ? 0 : group.sizeInBytes();
    }
  }

  /** Moves every group into {@code target}. */
  void moveTo(GroupTable target) {
    // Groups leave in the order of their hashes, which would pile them up in a smaller table.
    if (target.slots.length < slots.length) {
      target.rehash(slots.length);
    }
    drain(target::absorb);
  }

  /** Hands out every group and forgets it at once, so that its memory can be reused. */
  void drain(Consumer<Group> sink) {
    @Nullable Group[] old = slots;
    slots = new Group[INITIAL_SLOTS];
    count = 0;
    bytes = 0;
    for (int slot = 0; slot < old.length; slot++) {
      Group group = old[slot];
      old[slot] = null;
      if (group != null) {
        sink.accept(group);
      }
    }
  }
}
