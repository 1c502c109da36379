package distinctly.input;

import java.util.List;

/** The columns to read: those named and then, if {@code all}, every column that the file has. */
record Selection(List<String> names, boolean all) {
  /** Stands for a record's whole text. No header can have this name, since names are stripped. */
  static final String RECORD = "\n";

  /** Returns whether the file has to be split into fields. */
  boolean needsFields() {
    return all || !names.stream().allMatch(RECORD::equals);
  }
}
