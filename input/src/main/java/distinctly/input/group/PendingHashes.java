package distinctly.input.group;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;

/**
 * Hashes that wait for their groups' sketches. Adding one at a time to one of many sketches would
 * wait for main memory every time. Here it is only written down, in a bin that consecutive groups
 * share. A full bin is sorted by group, so that each sketch takes many hashes at once, and a group
 * with few records may have no sketch until it is reported.
 */
final class PendingHashes {
  /** Takes the hashes of one group. */
  interface Sink {
    void accept(int group, long[] hashes, int offset, int count);
  }

  /** How many groups share a bin. With 256, one byte tells them apart. */
  static final int BIN = 256;

  /** A bin consists of chunks, each with room for so many hashes and their groups. */
  private static final int CHUNK = 256;

  /** Chunks are cut from large pages, so that the garbage collector has few objects to track. */
  private static final int PAGE_BITS = 14;

  private static final int PAGE = 1 << PAGE_BITS;

  private long[][] hashes = {{}};
  private byte[][] groups = {{}};

  /** How many places the chunks have. A place is a page's number and then an offset in it. */
  private int places;

  // For each bin: its chunks' first places, how many it uses, and the place for its next hash.
  private int[][] chunks = {};
  private int[] used = {};
  private int[] next = {};

  /** For each group, once the bins are sealed, where its hashes end in its bin. */
  private int[] ends = {};

  private final Queue<Integer> full = new ArrayDeque<>();
  private long[] sorted = {};
  private int mostChunks;

  /** Makes room for so many groups. A bin is full when they have {@code perGroup} on average. */
  void extendTo(int groupCount, int perGroup) {
    mostChunks = perGroup * Math.min(groupCount, BIN) / CHUNK;
    int known = next.length;
    if (groupCount > known * BIN) {
      next = Arrays.copyOf(next, groupCount / BIN + groupCount / BIN / 4 + 1);
      used = Arrays.copyOf(used, next.length);
      chunks = Arrays.copyOf(chunks, next.length);
      Arrays.fill(chunks, known, next.length, new int[0]);
    }
  }

  void add(int group, long hash) {
    int bin = group >>> Byte.SIZE;
    int at = next[bin];
    if ((at & (CHUNK - 1)) == 0) {
      at = nextChunk(bin);
    }
    hashes[at >>> PAGE_BITS][at & (PAGE - 1)] = hash;
    groups[at >>> PAGE_BITS][at & (PAGE - 1)] = (byte) group;
    next[bin] = at + 1;
  }

  private int nextChunk(int bin) {
    if (used[bin] >= mostChunks && !full.contains(bin)) {
      full.add(bin);
    }
    if (used[bin] == chunks[bin].length) {
      makeRoom();
      chunks[bin] = Arrays.copyOf(chunks[bin], used[bin] + 1);
      chunks[bin][used[bin]] = places;
      places = Math.addExact(places, CHUNK);
    }
    return chunks[bin][used[bin]++];
  }

  /** Sees to it that the next chunk has a page. The first page starts small, as it may stay so. */
  private void makeRoom() {
    int page = places >>> PAGE_BITS;
    if (page == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * page);
      groups = Arrays.copyOf(groups, hashes.length);
    }
    if (places == hashes[0].length && places < PAGE) {
      hashes[0] = Arrays.copyOf(hashes[0], Math.max(CHUNK, 2 * places));
      groups[0] = Arrays.copyOf(groups[0], hashes[0].length);
    } else if (places % PAGE == 0) {
      hashes[page] = new long[PAGE];
      groups[page] = new byte[PAGE];
    }
  }

  /** Hands out and forgets the hashes of the bins that are full. */
  void flush(Sink sink) {
    for (Integer bin; (bin = full.poll()) != null; ) {
      int[] endOfGroup = sort(bin);
      for (int i = 0, start = 0; i < BIN; start = endOfGroup[i++]) {
        if (start < endOfGroup[i]) {
          sink.accept(bin * BIN + i, sorted, start, endOfGroup[i] - start);
        }
      }
      used[bin] = next[bin] = 0;
    }
  }

  /** Sorts each bin where it lies. Any thread may then take hashes, but none may add any. */
  void seal() {
    ends = new int[BIN * next.length];
    for (int bin = 0; bin < next.length; bin++) {
      System.arraycopy(sort(bin), 0, ends, BIN * bin, BIN);
      for (int chunk = 0; chunk < used[bin]; chunk++) {
        int at = chunks[bin][chunk];
        System.arraycopy(
            sorted, chunk * CHUNK, hashes[at >>> PAGE_BITS], at % PAGE, size(bin, chunk));
      }
    }
    sorted = new long[0];
  }

  /** Returns how many hashes a group has in its sealed bin. */
  int count(int group) {
    return ends[group] - (group % BIN == 0 ? 0 : ends[group - 1]);
  }

  /** Copies them to an array. */
  void copy(int group, long[] into, int offset) {
    for (int left = count(group), count; left > 0; left -= count, offset += count) {
      int index = ends[group] - left;
      int at = chunks[group / BIN][index / CHUNK] + index % CHUNK;
      count = Math.min(left, CHUNK - index % CHUNK);
      System.arraycopy(hashes[at >>> PAGE_BITS], at % PAGE, into, offset, count);
    }
  }

  private int size(int bin, int chunk) {
    return chunk + 1 < used[bin] ? CHUNK : next[bin] - chunks[bin][chunk];
  }

  /** Writes a bin's hashes to {@link #sorted} by group, and returns where each group's end. */
  private int[] sort(int bin) {
    if (sorted.length < used[bin] * CHUNK) {
      sorted = new long[(used[bin] + used[bin] / 4) * CHUNK];
    }
    int[] targets = new int[BIN];
    for (int chunk = 0; chunk < used[bin]; chunk++) {
      tally(chunks[bin][chunk], size(bin, chunk), targets);
    }
    for (int i = 0, start = 0; i < BIN; i++) {
      int count = targets[i];
      targets[i] = start;
      start += count;
    }
    for (int chunk = 0; chunk < used[bin]; chunk++) {
      deal(chunks[bin][chunk], size(bin, chunk), targets);
    }
    return targets;
  }

  private void tally(int chunk, int size, int[] counts) {
    byte[] page = groups[chunk >>> PAGE_BITS];
    for (int at = chunk % PAGE, end = at + size; at < end; at++) {
      counts[page[at] & 0xFF]++;
    }
  }

  private void deal(int chunk, int size, int[] targets) {
    byte[] page = groups[chunk >>> PAGE_BITS];
    long[] from = hashes[chunk >>> PAGE_BITS];
    long[] into = sorted;
    for (int at = chunk % PAGE, end = at + size; at < end; at++) {
      into[targets[page[at] & 0xFF]++] = from[at];
    }
  }

  long sizeInBytes() {
    long room = Math.max(hashes[0].length, places <= PAGE ? 0 : (places + PAGE - 1L) & -PAGE);
    return (Long.BYTES + 1) * room + (long) Long.BYTES * sorted.length + 4L * BIN * next.length;
  }
}
