package distinctly.spark;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The first row of one table, and where it puts the columns that are asked for. */
final class CsvHeader {
  static final int IN_FOLDER = -1;

  private final String file;
  private final List<String> cells;
  private final Set<String> labels;
  private final int width;
  private final int[] places;

  /**
   * Throws {@link IllegalArgumentException} unless each name has one place.
   *
   * @param named whether the row holds names, and is not a record
   */
  CsvHeader(String file, List<String> cells, boolean named, List<String> names) {
    this.file = file;
    this.cells = cells;
    this.labels = named ? new HashSet<>(cells) : Set.of();
    int used = cells.size();
    while (cells.get(used - 1).isEmpty()) {
      used--;
    }
    this.width = used;
    List<String> columns =
        IntStream.range(0, cells.size())
            .mapToObj(i -> named ? ValueText.decode(cells.get(i)).strip() : String.valueOf(i + 1))
            .toList();
    this.places = names.stream().mapToInt(name -> find(name, columns)).toArray();
  }

  private int find(String name, List<String> columns) {
    int[] matches =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).equalsIgnoreCase(name))
            .toArray();
    if (matches.length > 1) {
      throw new IllegalArgumentException(
          file + ": two columns match '" + name + "'; choose one by its number");
    } else if (matches.length == 1) {
      return matches[0];
    } else if (name.matches("[1-9]\\d{0,5}") && Integer.parseInt(name) <= columns.size()) {
      return Integer.parseInt(name) - 1;
    } else if (Folders.of(file).containsKey(name)) {
      return IN_FOLDER;
    }
    String hint = columns.size() == 1 ? ". Name another separator with --option 'sep=;'" : "";
    throw new IllegalArgumentException(
        "%s has no column '%s'; the columns are %s%s"
            .formatted(file, name, String.join(", ", columns), hint));
  }

  int place(int name) {
    return places[name];
  }

  int size() {
    return cells.size();
  }

  /** Returns whether a row has a cell for each column, trailing separators aside. */
  boolean fits(List<String> row) {
    return row.size() == cells.size()
        || (row.size() >= width && row.stream().skip(cells.size()).allMatch(String::isEmpty));
  }

  /** Returns whether a row is this header, which joining files with {@code cat} repeats. */
  boolean isRepeatedIn(List<String> row) {
    boolean again = labels.containsAll(row) && row.containsAll(labels);
    if (again && !row.equals(cells)) {
      throw new MalformedRecordException(
          file
              + ": the header comes again in another order; name the files instead of joining them");
    }
    return again;
  }
}
