package distinctly.input.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TEndpointTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Decodes Parquet's metadata. The library's own way starts a logger, whose search of the class path
 * takes longer than reading a small file.
 */
final class ThriftInput extends TEndpointTransport {
  private final InputStream in;

  private ThriftInput(InputStream in, int mostBytes) throws TTransportException {
    super(new TConfiguration(mostBytes, mostBytes, TConfiguration.DEFAULT_RECURSION_DEPTH));
    this.in = in;
  }

  static <T extends TBase<?, ?>> T decode(T struct, byte[] bytes) throws IOException {
    return decode(struct, new ByteArrayInputStream(bytes), bytes.length);
  }

  /** Fills a struct, and allocates for no part that claims to be longer than {@code mostBytes}. */
  static <T extends TBase<?, ?>> T decode(T struct, InputStream in, int mostBytes)
      throws IOException {
    try {
      struct.read(new TCompactProtocol(new ThriftInput(in, mostBytes)));
      return struct;
    } catch (TException e) {
      throw e.getCause() instanceof IOException cause
          ? cause
          : new IOException("its metadata is truncated or damaged", e);
    }
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws TTransportException {
    try {
      return in.read(bytes, offset, length);
    } catch (IOException e) {
      throw new TTransportException(e);
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void open() {}

  @Override
  public void close() {}
}
