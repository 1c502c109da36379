package distinctly.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** Dependencies point one way. A module compiles against only what its POM leads to. */
class ModulesTest {
  private static final Map<String, List<String>> MAY_USE =
      Map.of(
          "core",
          List.of(),
          "grammar",
          List.of(),
          "interop",
          List.of("core"),
          "input",
          List.of("core", "grammar"),
          "store",
          List.of("core", "grammar", "interop"),
          "spark",
          List.of("core", "grammar", "interop", "input"),
          "engine",
          List.of("interop", "input", "store"),
          "server",
          List.of("engine"),
          "cli",
          List.of("engine", "server"),
          "benchmarks",
          List.of("core", "interop", "input", "store", "engine", "spark", "cli"));

  @Test
  void everyModuleUsesOnlyThoseBelowIt() throws Exception {
    List<String> modules = select(".", "//modules/module");
    assertThat(modules).containsExactlyInAnyOrderElementsOf(MAY_USE.keySet());

    for (String module : modules) {
      assertThat(select(module, "//dependency[groupId='io.github.distinctly']/artifactId"))
          .as(module)
          .map(artifact -> artifact.replace("distinctly-", ""))
          .allMatch(MAY_USE.get(module)::contains);
    }
  }

  @Test
  void theSketchLibrariesBringOnlyHash4jAlong() throws Exception {
    String inherited =
        "/project/dependencies/dependency[not(scope='test' or scope='provided')]/artifactId";

    assertThat(select(".", inherited)).isEmpty();
    assertThat(select("core", inherited)).containsExactly("hash4j");
    assertThat(select("interop", inherited)).containsOnly("distinctly-core", "hash4j");
  }

  private static List<String> select(String module, String path) throws Exception {
    Path file = Path.of(System.getProperty("distinctly.root"), module, "pom.xml");
    Document pom = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
    var nodes =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(path, pom, XPathConstants.NODESET);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getTextContent())
        .toList();
  }
}
