package distinctly.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import scala.collection.immutable.List$;
import scala.collection.immutable.Seq;

/**
 * A function and its arguments: what makes one of our expressions a node of Spark's trees.
 *
 * <p>Spark's {@code Seq} is {@code scala.collection.Seq} on Scala 2.12 and its immutable subtype on
 * 2.13. An override that is compiled against 2.12 but returns the subtype gets a bridge method from
 * javac, and so has both signatures. Where a {@code Seq} is a parameter, we write both overloads.
 */
record Call(SqlFunction function, List<Expression> arguments) implements Serializable {
  Call {
    arguments = List.copyOf(arguments);
  }

  static Call of(SqlFunction function, scala.collection.Seq<Expression> arguments) {
    List<Expression> list = new ArrayList<>();
    for (var each = arguments.iterator(); each.hasNext(); ) {
      list.add(each.next());
    }
    return new Call(function, list);
  }

  /** Returns this call with other arguments, given as a tree node's only element. */
  @SuppressWarnings("unchecked")
  Call withElements(Object[] elements) {
    return of(function, (scala.collection.Seq<Expression>) elements[0]);
  }

  Seq<Expression> children() {
    scala.collection.immutable.List<Expression> children = List$.MODULE$.empty();
    for (int i = arguments.size() - 1; i >= 0; i--) {
      children = children.$colon$colon(arguments.get(i));
    }
    return children;
  }
}
