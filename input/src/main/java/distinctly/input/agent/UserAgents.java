package distinctly.input.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Gives the answers of the library uap-java, from that library's rules. The library's own parser
 * compiles all 1,200 rules as it starts, and tries them one after another on each agent, which
 * takes longer than reading a large log. Here a rule is compiled and tried only for an agent that
 * has the text which the rule needs. A test compares the two.
 */
public final class UserAgents {
  private static final String UNKNOWN = "Other";
  private static final String BOT = "Spider";

  /** No real agent is longer, and the rules may backtrack. */
  private static final int LONGEST = 1000;

  private static final Map<String, List<AgentRule>> RULES = read();
  private static final List<AgentRule> BROWSERS = section("user_agent_parsers");
  private static final List<AgentRule> SYSTEMS = section("os_parsers");
  private static final List<AgentRule> DEVICES = section("device_parsers");
  private static final List<AgentRule> BOTS =
      DEVICES.stream().filter(rule -> BOT.equals(rule.name)).toList();

  private UserAgents() {}

  /** Returns a name such as {@code Mobile Safari}, or {@code Other}. */
  public static String browser(String agent) {
    return firstMatch(BROWSERS, agent);
  }

  /** Returns a name such as {@code Android}, or {@code Other}. */
  public static String os(String agent) {
    return firstMatch(SYSTEMS, agent);
  }

  /** Returns whether an agent is a crawler's. */
  public static boolean isBot(String agent) {
    // A phone's rule may come before a bot's, as for the make Cubot. Few agents get that far.
    return firstMatch(BOTS, agent).equals(BOT) && firstMatch(DEVICES, agent).equals(BOT);
  }

  private static String firstMatch(List<AgentRule> rules, String whole) {
    String agent = whole.substring(0, Math.min(whole.length(), LONGEST));
    String lowerCase = agent.toLowerCase(Locale.ROOT);
    for (AgentRule rule : rules) {
      String name = rule.apply(agent, lowerCase);
      if (name != null) {
        return name;
      }
    }
    return UNKNOWN;
  }

  private static List<AgentRule> section(String name) {
    return Objects.requireNonNull(RULES.get(name), name);
  }

  /** The file is YAML, but so regular that it needs no parser: a key and a quoted value a line. */
  private static Map<String, List<AgentRule>> read() {
    String text;
    // Unlike a class of the library, the loader finds it whether or not that jar is a module.
    ClassLoader loader = UserAgents.class.getClassLoader();
    try (InputStream in = loader.getResourceAsStream("ua_parser/regexes.yaml")) {
      text = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, List<AgentRule>> sections = new HashMap<>();
    List<AgentRule> rules = new ArrayList<>();
    for (int at = 0, end; at < text.length(); at = end + 1) {
      end = text.indexOf('\n', at);
      end = end < 0 ? text.length() : end;
      String line = text.substring(at, end).strip();
      int colon = line.indexOf(':');
      if (colon < 0 || line.startsWith("#")) {
        continue;
      }
      String key = line.substring(0, colon);
      String value =
          line.substring(Math.min(colon + ": '".length(), line.length() - 1), line.length() - 1);
      switch (key) {
        case "- regex" -> rules.add(new AgentRule(value));
        case "regex_flag" -> rules.get(rules.size() - 1).ignoresCase = value.equals("i");
        case "family_replacement", "os_replacement", "device_replacement" ->
            rules.get(rules.size() - 1).name = value;
        default -> {
          if (key.endsWith("_parsers")) {
            rules = new ArrayList<>();
            sections.put(key, rules);
          }
        }
      }
    }
    return sections;
  }
}
