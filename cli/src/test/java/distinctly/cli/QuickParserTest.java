package distinctly.cli;

import static org.assertj.core.api.Assertions.assertThat;

import distinctly.cli.console.Console;
import distinctly.cli.console.Subcommand;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Whatever the quick reading of arguments accepts, picocli reads in the same way. */
class QuickParserTest {
  private static final Map<String, CommandLine> COMMANDS =
      Commands.commandLine(Console.system()).getSubcommands();

  /** Returns whether the quick reading took the arguments. */
  private static boolean agrees(List<String> words) throws IllegalAccessException {
    String[] args = words.toArray(String[]::new);
    Subcommand quick = QuickParser.parse(args);
    if (quick != null) {
      var full = Commands.commandLine(Console.system(), args).parseArgs(args).subcommand();
      assertThat(quick)
          .as("%s", words)
          .usingRecursiveComparison()
          .withEqualsForType(Path::equals, Path.class)
          .isEqualTo(full.commandSpec().userObject());
    }
    return quick != null;
  }

  private static List<String> given(OptionSpec option) {
    Class<?> type = option.type();
    Object value =
        type.isEnum() ? type.getEnumConstants()[1] : type == Integer.class ? 3 : "x,,y=1,";
    return type == boolean.class
        ? List.of(option.longestName())
        : List.of(option.longestName(), value.toString());
  }

  static Stream<String> commands() {
    return COMMANDS.keySet().stream().filter(name -> !name.equals("store"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void takesEachOptionAndNoOtherField(String name) throws IllegalAccessException {
    CommandSpec spec = COMMANDS.get(name).getCommandSpec();
    for (OptionSpec option : spec.options()) {
      List<String> words = new ArrayList<>(List.of(name, "a"));
      words.addAll(given(option));
      boolean unusual = option.usageHelp() || List.of("-o", "--as").contains(option.longestName());
      assertThat(agrees(words)).as("%s", words).isEqualTo(!unusual);
    }
    List<CommandSpec> parts = new ArrayList<>(spec.mixins().values());
    parts.add(spec);
    for (CommandSpec part : parts) {
      for (Class<?> type = part.userObject().getClass();
          type != null;
          type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          String flag = "--" + QuickParser.optionName(field.getName());
          agrees(List.of(name, "a", flag));
          agrees(List.of(name, "a", flag, "1"));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("commands")
  void agreesOnMixturesWithMistakes(String name) throws IllegalAccessException {
    List<OptionSpec> options = COMMANDS.get(name).getCommandSpec().options();
    List<String> odd =
        List.of("a", "b", "@c", "true", "-", "--", "", "-1", "\"q\"", "--by", "Json");
    var random = new Random(1);
    int taken = 0;
    for (int round = 0; round < 200; round++) {
      List<String> words = new ArrayList<>(List.of(name));
      for (int left = random.nextInt(5); left > 0; left--) {
        words.addAll(
            random.nextBoolean()
                ? given(options.get(random.nextInt(options.size())))
                : List.of(odd.get(random.nextInt(1 + random.nextInt(odd.size())))));
      }
      taken += agrees(words) ? 1 : 0;
    }
    assertThat(taken).isBetween(10, 190);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count --top x",
        "count --time a --time b",
        "count --humans --humans",
        "count --id --by",
        "count --id",
        "count --output xml",
        "count -h",
        "report",
        "report a b",
        "inspect",
        "cuont"
      })
  void leavesMistakesToPicocli(String words) throws IllegalAccessException {
    assertThat(QuickParser.parse(words.split(" "))).isNull();
  }
}
