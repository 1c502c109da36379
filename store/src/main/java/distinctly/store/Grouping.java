package distinctly.store;

import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;

/**
 * The columns that a family of keys shares, such as {@code release,signature}.
 *
 * @param days the days on which any of those keys has a sketch
 */
record Grouping(int id, List<String> columns, NavigableSet<LocalDate> days) {}
