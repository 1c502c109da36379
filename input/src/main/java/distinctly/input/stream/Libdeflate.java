package distinctly.input.stream;

import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import java.nio.ByteBuffer;

/**
 * Inflates over twice as fast as the JDK, but only a whole gzip member at once, and not on every
 * platform. Whatever it declines is left to {@link GzipStream}, which also explains any damage.
 */
public final class Libdeflate {
  static final boolean AVAILABLE = load();

  private Libdeflate() {}

  private static boolean load() {
    try {
      // Its jar is no module.
      Module own = Libdeflate.class.getModule();
      own.addReads(Libdeflate.class.getClassLoader().getUnnamedModule());
      new LibdeflateDecompressor().close();
      return true;
    } catch (LinkageError e) {
      return false;
    }
  }

  /** Returns whether {@code member} was just one sound member, whose text has filled the other. */
  public static boolean inflate(ByteBuffer member, ByteBuffer text) {
    if (!AVAILABLE) {
      return false;
    }
    try (var inflater = new LibdeflateDecompressor()) {
      inflater.gzipDecompressEx(member, text);
      return !member.hasRemaining() && !text.hasRemaining();
    } catch (RuntimeException declined) {
      return false;
    }
  }
}
