package distinctly.input.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import distinctly.input.bytes.Words;
import distinctly.input.diagnostics.ReadDiagnostics;
import distinctly.input.options.ReadOptions;
import distinctly.input.source.Source;
import distinctly.input.stream.Decoding;
import distinctly.input.stream.FileStream;
import distinctly.input.stream.LiveStream;
import distinctly.input.stream.Text;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A source whose first bytes have been read, with all else that a format needs to read it.
 *
 * @param plainStart the offset in the source at which the text starts, or -1 if the source holds
 *     the text compressed or in another encoding
 */
public record OpenFile(
    Source source,
    ReadOptions options,
    ReadDiagnostics diagnostics,
    InputStream stream,
    Text text,
    int plainStart)
    implements Closeable {

  /**
   * Opens a source, and reads the start of its text. {@code formats} are those that it may have.
   */
  public static OpenFile open(
      Source source, ReadOptions options, ReadDiagnostics diagnostics, List<FileFormat> formats)
      throws IOException {
    Duration interval = options.live();
    boolean live = interval != null && !source.canReopen();
    InputStream in =
        live
            ? LiveStream.open(
                () -> stored(source, diagnostics),
                options.encoding(),
                Objects.requireNonNull(interval),
                () -> diagnostics.stopped)
            : stored(source, diagnostics);
    try {
      if (!(in instanceof PushbackInputStream stored)) {
        Text text = Text.of(in, head -> isEnough(head, options.header(), formats));
        return new OpenFile(source, options, diagnostics, in, text, -1);
      }
      byte[] first = Decoding.peek(stored);
      boolean binary = false;
      for (FileFormat format : formats) {
        binary |= !format.isText() && format.recognises(first);
      }
      in = Decoding.decode(stored, binary ? null : options.encoding());
      int plainStart = in.equals(stored) ? Decoding.markLength(first) : -1;
      // A binary format opens the file in its own way, and needs no more than its first bytes.
      Text text = binary && options.format() == null ? Text.glance(in) : Text.of(in);
      return new OpenFile(source, options, diagnostics, in, text, plainStart);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  private static PushbackInputStream stored(Source source, ReadDiagnostics diagnostics)
      throws IOException {
    LongConsumer progress = diagnostics.progress::addAndGet;
    Path file = source.file();
    if (file != null) {
      return new FileStream(file, source.size(), progress);
    }
    return Decoding.peekable(
        new FilterInputStream(source.opener().open(0)) {
          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = in.read(bytes, offset, length);
            progress.accept(Math.max(0, count));
            return count;
          }
        });
  }

  /** Returns whether the start of a live stream shows how to read it, or holds a record back. */
  private static boolean isEnough(byte[] head, boolean hasHeader, List<FileFormat> formats) {
    String whole = new String(head, 0, Words.lastLineEnd(head, 0, head.length) + 1, ISO_8859_1);
    long lines = whole.lines().filter(line -> !line.isBlank()).limit(2).count();
    return lines > (hasHeader ? 1 : 0)
        || formats.stream().anyMatch(format -> format.canStart(head));
  }

  /** Opens the whole source once more, for a look that the user need not hear of. */
  public OpenFile again(FileFormat format) throws IOException {
    return open(source.whole(), options, new ReadDiagnostics(options), List.of(format));
  }

  /** Returns the stream if its records must be passed on as they arrive, and otherwise null. */
  public @Nullable LiveStream live() {
    return stream instanceof LiveStream live ? live : null;
  }

  /** Reads the start of a stream that rewrites this file's text. */
  public Text rewritten(InputStream in) throws IOException {
    return text.rewritten(in, live() == null ? null : Text::hasLine);
  }

  /** Tells the user if the text is empty, or may be in an encoding that they have not named. */
  public void noteOddText() {
    if (text.head.length == 0) {
      note("is empty");
    } else if (!text.isUtf8()) {
      note("is not UTF-8 text; unless --encoding names what it is, its ids may match no others");
    }
  }

  /** Tells the user something about this file. */
  public void note(String note) {
    diagnostics.note(source.name(), note);
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
