package distinctly.input.parquet;

import distinctly.core.Hasher;
import distinctly.input.record.Column;
import distinctly.input.record.Hashes;
import distinctly.input.record.RowBatch;
import org.jspecify.annotations.Nullable;

/** The dictionary of one column chunk, and what is worked out only once for each of its entries. */
final class ParquetDictionary {
  /** The entries, and after them one that stands for null. */
  final ParquetColumn entries;

  final int nullCode;

  private final ParquetType type;
  private long[] hashes = {};

  /** For each entry, 1 if it is a value and 0 if it is missing. */
  private byte[] counts = {};

  private boolean hashed;
  private @Nullable Boolean rounded;

  /**
   * Makes room for entries that the caller then locates, back to back from the start of their page.
   * It takes over the arrays of the dictionary before it, if they are large enough.
   */
  ParquetDictionary(String name, ParquetType type, int size, @Nullable ParquetDictionary before) {
    this.type = type;
    this.nullCode = size;
    if (before != null && size < before.entries.starts.length) {
      entries = before.entries;
      hashes = before.hashes;
      counts = before.counts;
    } else {
      entries = new ParquetColumn(name, size + size / 16 + 1, type, false);
    }
    entries.plain.set(nullCode, 0, 0);
    entries.begin(size + 1, null);
  }

  /** Returns whether an entry is a whole number that has lost digits. */
  boolean hasRounded() {
    if (rounded == null) {
      boolean found = false;
      entries.loadText();
      for (int code = 0; code < nullCode; code++) {
        found |= entries.isRounded(code);
      }
      rounded = found;
    }
    return rounded;
  }

  /** Does what {@link Column#hash} does, for rows with these codes. One read has one hasher. */
  void hash(RowBatch batch, int[] codes, Hasher hasher, Hashes out) {
    if (!hashed) {
      hashed = true;
      hashEntries(hasher);
    }
    int count = 0;
    for (int i = 0; i < batch.chosen; i++) {
      int row = batch.rows[i];
      out.values[count] = hashes[codes[row]];
      out.rows[count] = row;
      count += counts[codes[row]];
    }
    out.count = count;
  }

  private void hashEntries(Hasher hasher) {
    if (hashes.length == 0) {
      hashes = new long[entries.starts.length];
      counts = new byte[hashes.length];
    }
    countValues(entries.plain);
    if (type.isInteger()) {
      type.integers(entries.plain.bytes, 0, hashes, nullCode);
      ParquetColumn.hashInPlace(hasher, hashes, nullCode);
    } else {
      entries.loadText();
      hashTexts(hasher);
    }
  }

  private void countValues(Column plain) {
    for (int code = 0; code <= nullCode; code++) {
      counts[code] = (byte) (plain.starts[code] < plain.ends[code] ? 1 : 0);
    }
  }

  private void hashTexts(Hasher hasher) {
    for (int code = 0; code < nullCode; code++) {
      int start = entries.starts[code];
      if (counts[code] > 0) {
        hashes[code] = hasher.hash(entries.bytes, start, entries.ends[code] - start);
      }
    }
  }
}
