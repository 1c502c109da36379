package distinctly.spark;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import scala.Tuple3;
import scala.runtime.BoxedUnit;

/**
 * Adds Distinctly's functions to Spark SQL: {@code --conf
 * spark.sql.extensions=distinctly.spark.DistinctlyExtensions}.
 */
public final class DistinctlyExtensions implements SparkSessionExtensionsProvider {
  /** Creates the extension. Spark calls this. */
  public DistinctlyExtensions() {}

  /**
   * Adds the functions to a session that was started without the extension. Counts of many groups
   * are slower there.
   */
  public static void register(SparkSession session) {
    for (SqlFunction function : SqlFunction.values()) {
      session
          .sessionState()
          .functionRegistry()
          .createOrReplaceTempFunction(function.sqlName(), function::build, "java_udf");
    }
  }

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    for (SqlFunction function : SqlFunction.values()) {
      var name = new FunctionIdentifier(function.sqlName());
      extensions.injectFunction(new Tuple3<>(name, function.info(), function::build));
    }
    extensions.injectColumnar(session -> new SketchByHashExec.Insertion());
    return BoxedUnit.UNIT;
  }
}
