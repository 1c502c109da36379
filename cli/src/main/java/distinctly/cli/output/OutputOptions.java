package distinctly.cli.output;

import distinctly.cli.console.Console;
import distinctly.cli.console.Failures;
import distinctly.engine.Answer;
import distinctly.grammar.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The form in which results are printed. */
public final class OutputOptions {
  /** The forms. */
  enum Form {
    TABLE,
    TSV,
    CSV,
    JSON
  }

  @Option(
      names = "--output",
      paramLabel = "FORM",
      description = "table, tsv, csv or json. Default: a table on a terminal, TSV in a pipe.")
  private @Nullable Form form;

  /** Returns whether the output goes to a program and no form was asked for. */
  public boolean isPlainPipe(Console console) {
    return form == null && !console.outIsTerminal;
  }

  /**
   * Prints an answer's notes on standard error, and then the answer.
   *
   * @throws Failures.Alarm if it has alerts, even where nobody reads it to the end
   */
  public void print(Answer<?> answer, Console console) throws IOException {
    if (answer.alerts().isEmpty()) {
      write(answer, console);
      return;
    }
    var alarm = new Failures.Alarm(answer.alerts());
    try {
      write(answer, console);
      console.out.flush();
    } catch (Console.ClosedPipe e) {
      alarm.addSuppressed(e);
    }
    throw alarm;
  }

  private void write(Answer<?> answer, Console console) throws IOException {
    answer.notes().forEach(console::note);
    Form chosen = form != null ? form : console.outIsTerminal ? Form.TABLE : Form.TSV;
    if (chosen == Form.TSV || chosen == Form.CSV) {
      answer.scope().forEach(console::say);
    }
    switch (chosen) {
      case TABLE -> AlignedTable.print(answer, console.out);
      case TSV -> printSeparated(answer, console.out, '\t', Escapes::forTsv);
      case CSV -> printSeparated(answer, console.out, ',', Escapes::forCsv);
      case JSON -> answer.writeJson(console.out);
    }
  }

  private static <R> void printSeparated(
      Answer<R> answer, Writer out, char separator, UnaryOperator<String> escape)
      throws IOException {
    List<Answer.Field<R>> fields = answer.fields();
    StringBuilder lines = new StringBuilder();
    for (Answer.Field<R> field : fields) {
      lines.append(escape.apply(field.name())).append(separator);
    }
    lines.setCharAt(lines.length() - 1, '\n');
    for (R row : answer.rows()) {
      appendRow(lines, fields, row, separator, escape);
      if (lines.length() > 1 << 15) {
        out.append(lines);
        lines.setLength(0);
      }
    }
    out.append(lines);
  }

  private static <R> void appendRow(
      StringBuilder line,
      List<Answer.Field<R>> fields,
      R row,
      char separator,
      UnaryOperator<String> escape) {
    for (int i = 0; i < fields.size(); i++) {
      Object value = fields.get(i).value().apply(row);
      if (value instanceof Long integer) {
        line.append(integer.longValue());
      } else if (value instanceof Double fraction) {
        Fractions.append(line, fraction);
      } else if (value != null) {
        line.append(escape.apply(value.toString()));
      }
      line.append(i < fields.size() - 1 ? separator : '\n');
    }
  }
}
