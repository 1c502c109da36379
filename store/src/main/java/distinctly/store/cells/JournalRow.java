package distinctly.store.cells;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** One commit's cells of one day, packed as docs/store.md specifies. */
final class JournalRow {
  /** The checksum, and the number of cells. */
  private static final int HEADER = 2 * Integer.BYTES;

  /** A cell's key, and where its sketch ends. */
  private static final int ENTRY = 2 * Integer.BYTES;

  final long id;
  final int size;
  private final Period day;
  private final ByteBuffer bytes;

  /** Reads a row, and throws {@link Cell.Damaged} unless it is sound. */
  JournalRow(long id, Period day, byte[] row) {
    this.id = id;
    this.day = day;
    bytes = ByteBuffer.wrap(row);
    if (row.length < HEADER || bytes.getInt(0) != checksum(day, row)) {
      throw new Cell.Damaged(day, Cell.Damaged.UNKNOWN_KEY, "its checksum does not match");
    }
    size = bytes.getInt(Integer.BYTES);
  }

  /** Sorts some cells of one day, and returns their row. */
  static byte[] pack(List<Cell> cells) {
    Cell.sortByKey(cells);
    int end = HEADER + ENTRY * cells.size();
    byte[] row = new byte[end + cells.stream().mapToInt(cell -> cell.blob().length).sum()];
    ByteBuffer out = ByteBuffer.wrap(row).putInt(0).putInt(cells.size());
    for (Cell cell : cells) {
      System.arraycopy(cell.blob(), 0, row, end, cell.blob().length);
      end += cell.blob().length;
      out.putInt(cell.key()).putInt(end);
    }
    out.putInt(0, checksum(cells.get(0).period(), row));
    return row;
  }

  private static int checksum(Period day, byte[] row) {
    var crc = new CRC32();
    crc.update(row, Integer.BYTES, row.length - Integer.BYTES);
    return (int) (crc.getValue() ^ day.first().toEpochDay());
  }

  int key(int place) {
    return bytes.getInt(HEADER + ENTRY * place);
  }

  Cell cell(int place) {
    int start = place == 0 ? HEADER + ENTRY * size : end(place - 1);
    return new Cell(day, key(place), Arrays.copyOfRange(bytes.array(), start, end(place)));
  }

  private int end(int place) {
    return bytes.getInt(HEADER + ENTRY * place + Integer.BYTES);
  }
}
