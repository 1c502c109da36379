package distinctly.cli.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import distinctly.cli.Commands;
import distinctly.cli.console.Console;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassArchiveTrainingTest {
  @Test
  void runsEveryCommandCleanly() throws IOException {
    List<String> commands =
        ShellFiles.withDescendants(Commands.commandLine(Console.system()).getCommandSpec())
            .filter(command -> command.subcommands().isEmpty())
            .map(command -> command.qualifiedName().replace("distinctly ", ""))
            // Its start hardly counts, and its classes would only make the others' archive larger.
            .filter(command -> !command.equals("serve"))
            .toList();

    assertThat(commands).contains("count", "store import");
    for (String command : commands) {
      assertThat(ClassArchiveTraining.COMMANDS)
          .as(command)
          .anyMatch(line -> line.startsWith(command + " @"));
    }
    ClassArchiveTraining.main(new String[0]);
  }
}
