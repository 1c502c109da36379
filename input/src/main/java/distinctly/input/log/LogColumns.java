package distinctly.input.log;

import distinctly.grammar.ColumnNames;
import distinctly.grammar.LogRole;
import distinctly.input.bytes.Limits;
import distinctly.input.format.OpenFile;
import distinctly.input.layout.Field;
import distinctly.input.layout.LineLayout;
import distinctly.input.record.Header;
import distinctly.input.record.WantedColumns;
import distinctly.input.result.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.StringTokenizer;

/**
 * The columns of one file, and the places of those that are wanted.
 *
 * @param usual whether the header starts with {@link UsualColumns#NAMES}
 */
@SuppressWarnings("ArrayRecordComponent")
record LogColumns(Header header, int[] fields, boolean usual) {
  /** Returns the usual columns of an access log, and those of its own. */
  static LogColumns ofAccessLog(List<LineLayout> layouts, WantedColumns wanted, OpenFile file) {
    List<String> names = new ArrayList<>(UsualColumns.NAMES);
    addOwn(layouts, false, names);
    int listed = wanted.names().size() + names.size();
    // The server's name for a usual column can be asked for, but is not listed beside it.
    addOwn(layouts, true, names);
    var header = new Header(names);
    int[] fields = header.fields(wanted, file.source().name());
    return new LogColumns(header, Arrays.copyOf(fields, Math.min(fields.length, listed)), true);
  }

  private static void addOwn(List<LineLayout> layouts, boolean withRole, List<String> names) {
    for (LineLayout layout : layouts) {
      Collection<Integer> roles = layout.roles().values();
      for (int i = 0; i < layout.fields().size(); i++) {
        Field field = layout.fields().get(i);
        if (roles.contains(i) == withRole
            && !field.name().isEmpty()
            && ColumnNames.indexOf(names, field.name()) < 0) {
          names.add(field.name());
        }
      }
    }
  }

  /** Returns whether the visitor's address is wanted. */
  boolean wantAddress() {
    for (int field : fields) {
      if (field >= 0 && LogRole.isAddress(header.label(field))) {
        return true;
      }
    }
    return false;
  }

  /** Refuses a line of names that has too many words, before they take any memory. */
  static void checkWidth(String heading) {
    if (new StringTokenizer(heading, " \t\"").countTokens() > Limits.COLUMNS) {
      throw new InputException(Limits.TOO_WIDE);
    }
  }
}
