package distinctly.input.format;

import distinctly.input.diagnostics.PartSequencer;
import distinctly.input.record.FilePart;
import distinctly.input.record.RowBatch;
import distinctly.input.record.ValueRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open file whose selected columns any number of threads can read together. */
public interface Table extends Closeable {
  /** What a file says of the values in one of its parts. */
  interface Ranges {
    /** Returns the range of the wanted column at some place, or null if that is not known. */
    @Nullable ValueRange of(int place) throws IOException;
  }

  /** Decides which parts of a file are not read. Any thread may ask. */
  interface Skipping {
    boolean skips(Ranges part) throws IOException;
  }

  /**
   * Lets a table that knows the ranges of its parts' values pass over some. It still counts their
   * records. This comes before any scan, and the table asks for the rule only if it has a use.
   */
  default void skip(Supplier<Skipping> rule) {}

  /** Returns the sequencer that this file's parts are to be posted to. */
  PartSequencer newSequencer();

  /**
   * Reads parts that no other thread has taken until none is left. Passes on each one's batches,
   * and then the part, also if it was {@linkplain FilePart.Abandoned abandoned}.
   */
  void scan(Consumer<RowBatch> batches, Consumer<FilePart> parts) throws IOException;

  /** Opens the file again from its start, or as much of its start as a stream has kept. */
  Table reopen() throws IOException;

  /** Lets every scan return after its current part. */
  void stop();
}
