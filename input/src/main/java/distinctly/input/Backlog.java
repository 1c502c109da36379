package distinctly.input;

import java.util.Arrays;

/**
 * Each group's latest hashes, up to {@link #LIMIT}. Adding one at a time to one of many sketches
 * would wait for main memory every time. Here it is only written down, a sketch takes many at once,
 * and a group with few records has no sketch until it is reported.
 *
 * <p>A group has a chain of chunks, a short one and then longer ones, whose last words link them.
 */
final class Backlog {
  private static final int FIRST = 3;
  private static final int LATER = 31;
  private static final int PAGE_BITS = 15;
  private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

  static final int LIMIT = FIRST + 4 * LATER;

  private long[][] pages = new long[4][];
  private int free;
  private int[] firsts = new int[0];

  /** For each group: where its next hash goes, the room in that chunk, and how many it has. */
  private long[] states = new long[0];

  private int size;

  /** Adds empty groups until there are {@code groups}. */
  void extendTo(int groups) {
    if (groups > states.length) {
      states = Arrays.copyOf(states, 2 * groups);
      firsts = Arrays.copyOf(firsts, 2 * groups);
    }
    for (; size < groups; size++) {
      firsts[size] = allocate(FIRST + 1);
      rewind(size);
    }
  }

  private void rewind(int group) {
    states[group] = (long) firsts[group] << 16 | FIRST << 8;
  }

  private int allocate(int words) {
    if ((free & PAGE_MASK) + words > PAGE_MASK + 1) {
      free = Math.addExact(free | PAGE_MASK, 1);
    }
    if ((free & PAGE_MASK) == 0) {
      int page = free >>> PAGE_BITS;
      pages = page < pages.length ? pages : Arrays.copyOf(pages, 2 * page);
      pages[page] = new long[PAGE_MASK + 1];
    }
    free += words;
    return free - words;
  }

  /**
   * Adds a hash, and returns whether the group is now full and must be {@linkplain #take taken}.
   */
  boolean add(int group, long hash) {
    long state = states[group];
    if ((state & 0xFF00) == 0) {
      state = (long) nextChunk((int) (state >>> 16)) << 16 | LATER << 8 | (state & 0xFF);
    }
    int at = (int) (state >>> 16);
    pages[at >>> PAGE_BITS][at & PAGE_MASK] = hash;
    states[group] = state + (1 << 16) - (1 << 8) + 1;
    return (state & 0xFF) == LIMIT - 1;
  }

  /** Loads the places that the next hashes go to, which takes less time than waiting to store. */
  long prefetch(int group) {
    int at = (int) (states[group] >>> 16);
    return pages[at >>> PAGE_BITS][at & PAGE_MASK];
  }

  private int nextChunk(int link) {
    long[] page = pages[link >>> PAGE_BITS];
    if (page[link & PAGE_MASK] == 0) {
      page[link & PAGE_MASK] = allocate(LATER + 1);
    }
    return (int) page[link & PAGE_MASK];
  }

  /** Moves a group's hashes to an array, and returns their number. Its chunks are used again. */
  int take(int group, long[] into, int offset) {
    int count = (int) states[group] & 0xFF;
    int at = firsts[group];
    for (int done = 0, room = FIRST; done < count; done += room, room = LATER) {
      long[] page = pages[at >>> PAGE_BITS];
      System.arraycopy(page, at & PAGE_MASK, into, offset + done, Math.min(room, count - done));
      at = (int) page[(at & PAGE_MASK) + room];
    }
    rewind(group);
    return count;
  }

  long sizeInBytes() {
    return (long) Long.BYTES * free + (long) (Long.BYTES + Integer.BYTES) * states.length;
  }
}
