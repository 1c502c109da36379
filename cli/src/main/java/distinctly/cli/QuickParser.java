package distinctly.cli;

import distinctly.cli.console.Subcommand;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fills in a command from plain arguments without picocli, which takes longer to start than the JVM
 * does. Even reading annotations is slow, so this goes by the names of the command's fields: {@code
 * --as-of} is {@code asOf}, and an object of a class {@code …Options} is a mixin. Whatever is
 * unusual or wrong is left to picocli, and a test holds the two to the same results.
 */
final class QuickParser {
  // The fields for operands: a store that comes first, any number of files, or at least one.
  private static final String STORE = "file";
  private static final String FILES = "files";
  private static final String SKETCHES = "sketches";

  /** The fields that are not named as their options are. */
  private static final Map<String, String> NAMES =
      Map.of(
          "expressions", "count",
          "form", "output",
          "keys", "key",
          "novelty", "new",
          "nulls", "null",
          "paths", FILES,
          "sets", "set");

  private record Slot(Object owner, Field field) {}

  /** The slots that can still take a value, by the names of their options without the dashes. */
  private final Map<String, Slot> options = new HashMap<>();

  private final @Nullable Slot files;
  private @Nullable Slot store;
  private boolean lacksOperand;

  private QuickParser(Subcommand command) throws IllegalAccessException {
    addFieldsOf(command);
    lacksOperand = options.containsKey(STORE) || options.containsKey(SKETCHES);
    store = options.remove(STORE);
    files = options.remove(options.containsKey(SKETCHES) ? SKETCHES : FILES);
  }

  /** Returns the command that the arguments name, filled in, or null to leave them to picocli. */
  static @Nullable Subcommand parse(String... args) throws IllegalAccessException {
    return args.length > 0
            && Commands.named(args[0]) instanceof Subcommand command
            && new QuickParser(command).read(args)
        ? command
        : null;
  }

  private void addFieldsOf(Object owner) throws IllegalAccessException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          if (field.getType().getName().endsWith("Options")) {
            addFieldsOf(field.get(owner));
          } else {
            options.put(optionName(field.getName()), new Slot(owner, field));
          }
        }
      }
    }
  }

  static String optionName(String field) {
    var name = new StringBuilder();
    for (char letter : NAMES.getOrDefault(field, field).toCharArray()) {
      name.append(Character.isUpperCase(letter) ? "-" : "").append(Character.toLowerCase(letter));
    }
    return name.toString();
  }

  private boolean read(String[] args) throws IllegalAccessException {
    for (int i = 1; i < args.length; i++) {
      Slot slot;
      if (args[i].startsWith("--")) {
        String name = args[i].substring(2);
        slot = options.get(name);
        if (slot != null && slot.field.getType() != List.class) {
          options.remove(name);
        }
        if (slot != null && slot.field.getType() == boolean.class) {
          slot.field.setBoolean(slot.owner, true);
          continue;
        }
        i++;
      } else {
        slot = store == null ? files : store;
        store = null;
        lacksOperand = false;
      }
      if (slot == null || i == args.length || !set(slot, args[i])) {
        return false;
      }
    }
    return !lacksOperand;
  }

  @SuppressWarnings("unchecked") // The files are paths, and all other lists are of text.
  private boolean set(Slot slot, String text) throws IllegalAccessException {
    boolean isOption = text.startsWith("-") && text.length() > 1;
    if (text.isEmpty() || isOption || text.contains("\"") || text.contains("\\")) {
      return false;
    }
    Class<?> type = slot.field.getType();
    boolean listed = type == List.class;
    boolean ofFiles = files != null && slot.field.equals(files.field);
    Object value = convert(text, ofFiles ? Path.class : listed ? String.class : type);
    if (value != null && listed) {
      ((List<Object>) slot.field.get(slot.owner)).add(value);
    } else if (value != null) {
      slot.field.set(slot.owner, value);
    }
    return value != null;
  }

  private static @Nullable Object convert(String text, Class<?> type) {
    try {
      if (type == Integer.class) {
        return Integer.valueOf(text);
      } else if (type == Path.class) {
        return Path.of(text);
      }
    } catch (IllegalArgumentException mistake) {
      return null;
    }
    for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
      if (constant.toString().equalsIgnoreCase(text)) {
        return constant;
      }
    }
    return type == String.class ? text : null;
  }
}
