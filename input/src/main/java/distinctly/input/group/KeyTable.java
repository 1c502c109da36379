package distinctly.input.group;

import java.util.Arrays;

/**
 * Numbers keys from 0 in the order in which they come. They lie side by side in large pages, so
 * that a lookup touches little memory, and the garbage collector has nothing to trace or move.
 */
final class KeyTable {
  static final int ABSENT = -1;

  /** From this many keys on they no longer fit in a core's cache. */
  private static final int MANY = 4096;

  private static final int PAGE_BITS = 14;
  private static final int PAGE = 1 << PAGE_BITS;

  int size;

  /** The keys, each after a word with its length and number. Pages grow to {@link #PAGE}. */
  private long[][] pages = {new long[64]};

  private int lastPage;
  private int usedInPage = 1;
  private long pageWords;

  /** By number, each key's hash and then its place: a page's number and an offset in it. */
  private long[] entries = new long[8];

  /** The same by hash, or 0. With the hash at hand, other keys are passed over unread. */
  private long[] slots = new long[16];

  @SuppressWarnings("UnusedVariable") // Keeps the JIT from removing the loads in prefetch.
  private long touched;

  /** Returns the array in which a key lies from its {@link #start} to its {@link #end}. */
  long[] words(int index) {
    return pages[(int) entries[index] >>> PAGE_BITS];
  }

  int start(int index) {
    return ((int) entries[index] & (PAGE - 1)) + 1;
  }

  int end(int index) {
    return start(index) + (int) (words(index)[start(index) - 1] >>> 32);
  }

  int hash(int index) {
    return (int) (entries[index] >>> 32);
  }

  long sizeInBytes() {
    return Long.BYTES * (pageWords + entries.length + slots.length);
  }

  /** Notes the number of each listed row's key, and adds the keys that are new. */
  void addAll(KeyList keys, int[] indexOfRow) {
    if (size > MANY) {
      prefetch(keys);
    }
    locate(keys);
    for (int i = compare(keys, 0, indexOfRow);
        i < keys.count;
        i = compare(keys, i + 1, indexOfRow)) {
      indexOfRow[keys.rows[i]] = add(keys.words, keys.starts[i], keys.ends[i], keys.hashes[i]);
    }
  }

  /** Loads the keys' slots into the cache. No branch depends on these loads, so they overlap. */
  private void prefetch(KeyList keys) {
    long sum = 0;
    for (int i = 0, count = keys.count; i < count; i++) {
      sum += slots[keys.hashes[i] & (slots.length - 1)];
    }
    touched = sum;
  }

  /** Notes the place of a key with each one's hash, or else 0, and loads both ends of that key. */
  private void locate(KeyList keys) {
    long sum = 0;
    int mask = slots.length - 1;
    for (int i = 0, count = keys.count; i < count; i++) {
      int hash = keys.hashes[i];
      int slot = hash & mask;
      long entry = slots[slot];
      while ((int) (entry >>> 32) != hash && entry != 0) {
        entry = slots[++slot & mask];
      }
      long[] page = pages[(int) entry >>> PAGE_BITS];
      int at = (int) entry & (PAGE - 1);
      sum += page[at] + page[Math.min(at + keys.ends[i] - keys.starts[i], page.length - 1)];
      keys.places[i] = (int) entry;
    }
    touched = sum;
  }

  /** Numbers the keys from the i-th on, and stops at one that is not at its noted place. */
  private int compare(KeyList keys, int i, int[] indexOfRow) {
    for (int count = keys.count; i < count; i++) {
      int index = numberAt(keys.places[i], keys.words, keys.starts[i], keys.ends[i]);
      if (index == ABSENT) {
        break;
      }
      indexOfRow[keys.rows[i]] = index;
    }
    return i;
  }

  /** Returns the number of {@code key[from, to)}, which is added if it is new. */
  int add(long[] key, int from, int to, int hash) {
    int index = find(key, from, to, hash);
    return index != ABSENT ? index : append(key, from, to, hash);
  }

  /** Returns the number that another table's key has here, or {@link #ABSENT}. */
  int find(KeyTable other, int index) {
    return find(other.words(index), other.start(index), other.end(index), other.hash(index));
  }

  private int find(long[] key, int from, int to, int hash) {
    int mask = slots.length - 1;
    long entry;
    for (int slot = hash & mask; (entry = slots[slot]) != 0; slot = (slot + 1) & mask) {
      int index = (int) (entry >>> 32) == hash ? numberAt((int) entry, key, from, to) : ABSENT;
      if (index != ABSENT) {
        return index;
      }
    }
    return ABSENT;
  }

  /** Returns the number of the key at a place if it is this key, and else {@link #ABSENT}. */
  private int numberAt(int place, long[] key, int from, int to) {
    long[] page = pages[place >>> PAGE_BITS];
    int at = place & (PAGE - 1);
    long header = page[at];
    if (place == 0 || (int) (header >>> 32) != to - from) {
      return ABSENT;
    }
    long difference = 0;
    // Unlike a counted loop, this is not unrolled, which would cost more than its few rounds.
    for (; from != to; from += 2, at += 2) {
      difference |= (page[at + 1] ^ key[from]) | (page[at + 2] ^ key[from + 1]);
    }
    return difference == 0 ? (int) header : ABSENT;
  }

  private int append(long[] key, int from, int to, int hash) {
    int length = to - from;
    if (usedInPage + 1 + length > pages[lastPage].length) {
      addPage(1 + length);
    }
    if (size == entries.length) {
      grow();
    }
    pages[lastPage][usedInPage] = (long) length << 32 | size;
    System.arraycopy(key, from, pages[lastPage], usedInPage + 1, length);
    entries[size] = (long) hash << 32 | (Math.multiplyExact(lastPage, PAGE) + usedInPage);
    usedInPage += 1 + length;
    place(entries[size]);
    return size++;
  }

  /** A key that is longer than a page gets one of its own. */
  private void addPage(int least) {
    int length = Math.max(least, Math.min(PAGE, 4 * pages[lastPage].length));
    pages = ++lastPage < pages.length ? pages : Arrays.copyOf(pages, 2 * lastPage);
    pages[lastPage] = new long[length];
    pageWords += length;
    usedInPage = 0;
  }

  private void grow() {
    long[] old = slots;
    entries = Arrays.copyOf(entries, 2 * size);
    slots = new long[4 * size];
    for (long entry : old) {
      if (entry != 0) {
        place(entry);
      }
    }
  }

  /** The newest key is the likeliest to come again, so it gets its own slot and the others move. */
  private void place(long entry) {
    int mask = slots.length - 1;
    for (int slot = (int) (entry >>> 32) & mask; entry != 0; slot = (slot + 1) & mask) {
      long older = slots[slot];
      slots[slot] = entry;
      entry = older;
    }
  }
}
