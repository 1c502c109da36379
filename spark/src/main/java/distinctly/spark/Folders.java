package distinctly.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The columns that folders such as {@code shop=007} give to their files. Spark's own discovery
 * would pass over files at other depths, and let a folder hide a file's column of the same name.
 */
final class Folders implements Serializable {
  private static final long serialVersionUID = 1;

  private transient @Nullable UTF8String file;
  private transient @Nullable Map<String, String> columns;

  /** Returns the columns of a file that is given as a URI. Letter case is ignored in names. */
  static Map<String, String> of(String file) {
    Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String path = URI.create(file).getPath();
    for (String folder : path.substring(0, path.lastIndexOf('/')).split("/", -1)) {
      String[] sides = folder.split("=", 2);
      if (sides.length == 2) {
        boolean isNull = sides[1].equals("__HIVE_DEFAULT_PARTITION__");
        columns.put(unescape(sides[0]), isNull ? "" : unescape(sides[1]));
      }
    }
    return columns;
  }

  private static String unescape(String name) {
    return URLDecoder.decode(
        name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  /** Returns a column of the file that this task is reading, or null if it has no such folder. */
  @Nullable String value(String name) {
    UTF8String current = InputFileBlockHolder.getInputFilePath();
    if (columns == null || !current.equals(file)) {
      file = current;
      columns = of(current.toString());
    }
    return columns.get(name);
  }
}
