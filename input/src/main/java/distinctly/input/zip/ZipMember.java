package distinctly.input.zip;

import distinctly.input.source.Source;
import distinctly.input.stream.BulkStream;
import distinctly.input.stream.Compression;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * A file or folder in a zip archive. Each opens the archive for itself, so that threads unpack
 * several side by side, and nothing stays open between reads.
 */
public final class ZipMember {
  private static final String DAMAGED = "the zip archive or workbook is truncated or damaged";
  private static final int HEADER_BYTES = 30;
  private static final int BUFFER_BYTES = 1 << 16;

  private final Source archive;
  private final ZipArchiveEntry entry;

  private ZipMember(Source archive, ZipArchiveEntry entry) {
    this.archive = archive;
    this.entry = entry;
  }

  /** Reads the directory of an archive that has a size, and returns it in the order of names. */
  public static List<ZipMember> list(Source archive) throws IOException {
    List<ZipArchiveEntry> entries;
    try (var channel = new SourceChannel(archive)) {
      try (ZipFile zip =
          ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get()) {
        entries = Collections.list(zip.getEntries());
      } catch (IOException | RuntimeException e) {
        throw new IOException(DAMAGED + "; is it still being written or copied?", e);
      }
    }
    entries.sort(Comparator.comparingLong(ZipArchiveEntry::getLocalHeaderOffset));
    List<ZipMember> members = new ArrayList<>();
    long end = 0;
    for (ZipArchiveEntry entry : entries) {
      // Files that overlap can unpack to any size. And the directory that is found in a truncated
      // archive may be that of an archive inside it, which does not begin at 0.
      long start = entry.getLocalHeaderOffset();
      if (start < end
          || (end == 0 && start > 0)
          || entry.getCompressedSize() > archive.size() - start) {
        throw new IOException(DAMAGED);
      }
      end = start + HEADER_BYTES + entry.getCompressedSize();
      members.add(new ZipMember(archive, entry));
    }
    members.sort(Comparator.comparing(ZipMember::path));
    return members;
  }

  /** Returns the names of its folders and its own, joined by slashes. */
  public String path() {
    return entry.getName().replace('\\', '/');
  }

  boolean isFile() {
    return !path().endsWith("/") && !entry.isUnixSymlink();
  }

  /** Returns its unpacked bytes, which are checked when their end is reached. */
  public Source source() throws IOException {
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw new IOException("'" + path() + "' is encrypted; unzip it with its password first");
    }
    return Source.of(archive.name() + "/" + path(), entry.getSize(), this::open);
  }

  private InputStream open(long offset) throws IOException {
    InputStream stored = archive.opener().open(entry.getLocalHeaderOffset());
    try {
      byte[] header = stored.readNBytes(HEADER_BYTES);
      if (header.length < HEADER_BYTES || !Archives.isZip(header)) {
        throw new ZipException();
      }
      // The header ends with the lengths of the name and the extra fields that follow it.
      ByteBuffer lengths =
          ByteBuffer.wrap(header, HEADER_BYTES - 4, 4).order(ByteOrder.LITTLE_ENDIAN);
      stored.skipNBytes((long) lengths.getChar() + lengths.getChar());
      InputStream packed =
          BoundedInputStream.builder()
              .setInputStream(stored)
              .setMaxCount(entry.getCompressedSize())
              .get();
      InputStream in = new Checked(unpack(packed));
      in.skipNBytes(offset);
      return in;
    } catch (IOException e) {
      stored.close();
      throw explained(e);
    }
  }

  private InputStream unpack(InputStream packed) throws IOException {
    ZipMethod method = ZipMethod.getMethodByCode(entry.getMethod());
    return switch (method == null ? ZipMethod.UNKNOWN : method) {
      case STORED -> packed;
      case DEFLATED ->
          new InflaterInputStream(packed, new Inflater(true), BUFFER_BYTES) {
            @Override
            public void close() throws IOException {
              inf.end();
              super.close();
            }
          };
      // Windows uses this for files above 2 GB.
      case ENHANCED_DEFLATED ->
          new Deflate64CompressorInputStream(new BufferedInputStream(packed, BUFFER_BYTES));
      case BZIP2 -> Compression.BZIP2.decompress(packed);
      case ZSTD -> Compression.ZSTD.decompress(packed);
      case XZ -> Compression.XZ.decompress(packed);
      default -> throw new IOException("its kind of compression is not read; unzip it first");
    };
  }

  private static IOException explained(IOException cause) {
    boolean damage = cause instanceof ZipException || cause instanceof EOFException;
    return damage ? new IOException(DAMAGED, cause) : cause;
  }

  /** Compares the unpacked bytes with the size and checksum in the directory. */
  private final class Checked extends BulkStream {
    private final InputStream in;
    private final CRC32 checksum = new CRC32();
    private long size;

    Checked(InputStream in) {
      this.in = in;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      try {
        int count = in.read(bytes, offset, length);
        checksum.update(bytes, offset, Math.max(0, count));
        size += Math.max(0, count);
        if (size > entry.getSize()
            || (count < 0 && (size < entry.getSize() || checksum.getValue() != entry.getCrc()))) {
          throw new ZipException();
        }
        return count;
      } catch (IOException e) {
        throw explained(e);
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
