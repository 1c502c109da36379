package distinctly.server;

import distinctly.server.http.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Reads a request's parameters as the flags of a command. Only the flags of one class can be set,
 * and none of those that the server uses names a file.
 */
final class Parameters<T> {
  /** Describing a class takes a hundred times as long as parsing does. */
  private final ThreadLocal<CommandLine> parsers;

  Parameters(Supplier<T> flags) {
    parsers =
        ThreadLocal.withInitial(
            () ->
                new CommandLine(flags.get())
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setAllowOptionsAsOptionParameters(true));
  }

  /** Returns the flags, which are this thread's until it reads others. */
  T read(Map<String, List<String>> parameters) {
    CommandLine parser = parsers.get();
    CommandSpec spec = parser.getCommandSpec();
    List<String> arguments = new ArrayList<>();
    parameters.forEach(
        (name, values) -> {
          OptionSpec option = spec.optionsMap().get("--" + name);
          if (option != null) {
            values.forEach(value -> arguments.add(argument(name, value, option)));
          } else if (!name.equals("output") || !values.equals(List.of("json"))) {
            throw unknown(name, spec);
          }
        });
    CostLimits.check(parameters);
    try {
      parser.parseArgs(arguments.toArray(new String[0]));
    } catch (ParameterException e) {
      throw new Refusal(400, String.valueOf(e.getMessage()));
    }
    return parser.getCommand();
  }

  private static String argument(String name, String value, OptionSpec option) {
    if (value.isEmpty() && option.arity().min() > 0) {
      throw new Refusal(400, "the parameter " + name + " needs a value");
    }
    return "--" + name + (value.isEmpty() ? "" : "=" + value);
  }

  private static Refusal unknown(String name, CommandSpec spec) {
    var known = new StringJoiner(", ", "it takes ", "").setEmptyValue("it takes none");
    spec.options().forEach(option -> known.add(option.longestName().substring("--".length())));
    return new Refusal(400, "this request has no parameter '" + name + "'; " + known);
  }
}
