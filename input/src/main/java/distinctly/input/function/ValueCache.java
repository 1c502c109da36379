package distinctly.input.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import distinctly.input.bytes.Values;
import distinctly.input.record.Column;
import distinctly.input.record.RowBatch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Works something out once for each distinct value, for all threads and files of a read. When it is
 * full it starts afresh, and the frequent values are soon back.
 */
public final class ValueCache {
  private static final int SLOTS = 1 << 18;
  private static final int MOST_BYTES = 24 << 20;

  /** What an entry takes besides its text. It also keeps the table at most two thirds full. */
  private static final int ENTRY_BYTES = 3 * MOST_BYTES / (2 * SLOTS);

  /** Bounds a search, even if the values were chosen to collide. */
  private static final int MOST_PROBES = 16;

  /** Its fields are final, so a thread may read one that another has stored without a lock. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(int hash, byte[] value, byte[] result) {}

  private final LongSupplier memory;
  private final UnaryOperator<String> work;
  private final @Nullable Entry[] entries = new Entry[SLOTS];

  /** Most functions have few results, which stay in the processor's cache if they are shared. */
  private final Map<String, byte[]> results = new HashMap<>();

  private long size;

  /** Takes the bytes that it may have, and what to work out. Any thread may call both. */
  public ValueCache(LongSupplier memory, UnaryOperator<String> work) {
    this.memory = memory;
    this.work = work;
  }

  /** Returns one thread's way into this cache. */
  public Lookup lookup() {
    return new Lookup();
  }

  /** Most of a lookup is waiting for memory. In a loop that only fetches, the waits overlap. */
  public final class Lookup {
    private final CRC32C checksum = new CRC32C();
    private final int[] hashes = new int[RowBatch.MAX_ROWS];

    /** Keeps the compiler from leaving the fetches out. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    private Lookup() {}

    /** Fetches the entries of a column's chosen rows. */
    public void prepare(RowBatch batch, Column column) {
      for (int i = 0; i < batch.chosen; i++) {
        int row = batch.rows[i];
        hashes[row] = hash(column.bytes, column.starts[row], column.ends[row]);
      }
      int sum = 0;
      for (int i = 0; i < batch.chosen; i++) {
        Entry entry = entries[hashes[batch.rows[i]] & (SLOTS - 1)];
        sum += entry == null ? 0 : entry.value.length + entry.result.length;
      }
      fetched = sum;
    }

    private int hash(byte[] bytes, int start, int end) {
      checksum.reset();
      checksum.update(bytes, start, end - start);
      return (int) checksum.getValue();
    }

    /** Returns the UTF-8 text of a value's result, which must not be changed. */
    public byte[] get(byte[] bytes, int start, int end) {
      return find(hash(bytes, start, end), bytes, start, end);
    }

    /** Does the same for the value of a row that has been prepared. */
    public byte[] get(int row, byte[] bytes, int start, int end) {
      return find(hashes[row], bytes, start, end);
    }
  }

  private byte[] find(int hash, byte[] bytes, int start, int end) {
    int slot = hash & (SLOTS - 1);
    for (int probe = 0; probe < MOST_PROBES; probe++, slot = (slot + 1) & (SLOTS - 1)) {
      Entry entry = entries[slot];
      if (entry == null) {
        break;
      } else if (entry.hash == hash
          && Arrays.equals(entry.value, 0, entry.value.length, bytes, start, end)) {
        return entry.result;
      }
    }
    return add(slot, hash, Arrays.copyOfRange(bytes, start, end));
  }

  private byte[] add(int slot, int hash, byte[] value) {
    String text = work.apply(Values.decode(value, 0, value.length));
    long bytes = ENTRY_BYTES + value.length + 3L * text.length();
    long most = Math.min(MOST_BYTES, memory.getAsLong());
    if (bytes > most) {
      return text.getBytes(UTF_8);
    }
    synchronized (this) {
      size += bytes;
      if (size > most) {
        Arrays.fill(entries, null);
        results.clear();
        size = bytes;
      }
      byte[] result = results.computeIfAbsent(text, unused -> text.getBytes(UTF_8));
      entries[slot] = new Entry(hash, value, result);
      return result;
    }
  }
}
