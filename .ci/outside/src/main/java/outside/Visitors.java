package outside;

import distinctly.core.Sketch;

/** Prints 3. */
public final class Visitors {
  private Visitors() {}

  public static void main(String[] args) {
    Sketch monday = Sketch.create();
    monday.add("203.0.113.7");
    monday.add(42);
    Sketch tuesday = Sketch.create();
    tuesday.add("42");
    tuesday.add("an id that is long enough for hash4j to be asked for its hash ".repeat(9));
    Sketch both = Sketch.union(Sketch.fromBytes(monday.toBytes()), tuesday);
    System.out.println(Math.round(both.estimate().value()));
  }
}
