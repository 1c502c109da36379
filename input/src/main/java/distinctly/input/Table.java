package distinctly.input;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;

/** An open file whose selected columns any number of threads can read together. */
interface Table extends Closeable {
  /** Returns an empty ledger for the parts of this file. */
  Ledger newLedger(Tally tally);

  /**
   * Reads parts that no other thread has taken until none is left. Passes on each one's batches,
   * and then the part, also if it was {@linkplain Part.Abandoned abandoned}.
   */
  void scan(Consumer<Batch> batches, Consumer<Part> parts) throws IOException;

  /** Opens the file again from its start, or as much of its start as a stream has kept. */
  Table reopen() throws IOException;

  /** Lets every scan return after its current part. */
  void stop();
}
