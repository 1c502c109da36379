package distinctly.store.cells;

import java.time.LocalDate;

/** The lengths of time for which a store keeps a sketch per key, each in a table of its own. */
public enum Span {
  DAY("daily"),
  MONTH("monthly"),
  YEAR("yearly");

  final String selectRange;
  final String selectIds;
  final String selectNext;
  final String deleteRange;
  final String put;

  Span(String table) {
    selectRange = "SELECT id, sketch FROM " + table + " WHERE id BETWEEN ? AND ?";
    selectIds = "SELECT id FROM " + table + " WHERE id BETWEEN ? AND ?";
    selectNext = "SELECT id FROM " + table + " WHERE id > ? ORDER BY id LIMIT 1";
    deleteRange = "DELETE FROM " + table + " WHERE id BETWEEN ? AND ?";
    put = "INSERT OR REPLACE INTO " + table + " VALUES (?, ?)";
  }

  /** Returns the period of this length that holds a day. */
  public Period around(LocalDate day) {
    return switch (this) {
      case DAY -> new Period(this, day, day);
      case MONTH ->
          new Period(this, day.withDayOfMonth(1), day.withDayOfMonth(day.lengthOfMonth()));
      case YEAR -> new Period(this, day.withDayOfYear(1), day.withDayOfYear(day.lengthOfYear()));
    };
  }

  /** Returns the span whose sketches this one's are the unions of. */
  public Span shorter() {
    return this == YEAR ? MONTH : DAY;
  }
}
