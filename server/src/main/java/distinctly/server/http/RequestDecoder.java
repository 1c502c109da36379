package distinctly.server.http;

import static io.netty.handler.codec.http.HttpHeaderNames.HOST;
import static io.netty.handler.codec.http.HttpHeaderNames.TRANSFER_ENCODING;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Netty's decoder, held to one request at a time, and the rules of RFC 9112 that it leaves to a
 * server. Requests that are sent ahead stay bytes, since decoded they take many times the memory.
 */
final class RequestDecoder extends HttpRequestDecoder {
  /** The most bytes in a request's line, and in all its headers. */
  private static final int HEAD_BYTES = 16 << 10;

  private static final int MOST_HEADERS = 100;
  private static final Pattern ABSOLUTE =
      Pattern.compile("(?is)https?://([^/?#@]+)(?:/|(?=\\?|$))(.*)");

  private static final HttpDecoderConfig CONFIG =
      new HttpDecoderConfig()
          .setMaxInitialLineLength(HEAD_BYTES)
          .setMaxHeaderSize(HEAD_BYTES)
          .setMaxChunkSize(Integer.MAX_VALUE)
          .setHeadersFactory(new FewHeaders())
          .setTrailersFactory(new FewHeaders());

  private final Predicate<ByteBuf> isWanted;

  /** Decodes only bytes that are wanted. The others are offered again with the next that come. */
  RequestDecoder(Predicate<ByteBuf> isWanted) {
    super(CONFIG);
    this.isWanted = isWanted;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws Exception {
    if (isWanted.test(in)) {
      super.decode(context, in, out);
    }
  }

  /** Netty's own would read on while nothing is decoded, and so undo a pause. */
  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    discardSomeReadBytes();
  }

  /**
   * Refuses what is malformed. Netty's messages are not passed on, since they may quote a token.
   */
  static void requireSound(HttpObject message) {
    Throwable fault = message.decoderResult().cause();
    if (fault instanceof TooLongHttpLineException && message instanceof HttpRequest) {
      throw new Refusal(
          414, "the address is longer than the limit of " + (HEAD_BYTES >> 10) + " KiB");
    } else if (fault instanceof TooLongHttpHeaderException) {
      throw new Refusal(
          431,
          "the headers are beyond the limit of %s lines or %s KiB"
              .formatted(MOST_HEADERS, HEAD_BYTES >> 10));
    } else if (fault != null) {
      throw new Refusal(400, "the request is not well-formed HTTP/1.1, or was cut short");
    } else if (message instanceof HttpRequest head) {
      requireKnown(head);
    }
  }

  private static void requireKnown(HttpRequest head) {
    int hosts = head.headers().getAll(HOST).size();
    List<String> codings = head.headers().getAll(TRANSFER_ENCODING);
    if (head.protocolVersion().majorVersion() != 1) {
      throw new Refusal(505, "this server speaks HTTP/1.1");
    } else if (hosts > 1 || (hosts == 0 && head.protocolVersion().minorVersion() > 0)) {
      throw new Refusal(400, "a request needs one Host header");
    } else if (!codings.isEmpty() && !String.join(",", codings).equalsIgnoreCase("chunked")) {
      throw new Refusal(501, "the only Transfer-Encoding that is taken is chunked");
    }
  }

  /** Splits a whole URL, such as a proxy may send, into the usual path and {@code Host}. */
  static void makeRelative(HttpRequest head) {
    if (!head.uri().startsWith("/")) {
      Matcher url = ABSOLUTE.matcher(head.uri());
      if (url.matches()) {
        head.setUri("/" + url.group(2)).headers().set(HOST, url.group(1));
      }
    }
  }

  /** Netty limits only the bytes, and a header of four takes over a hundred in memory. */
  private static final class FewHeaders implements HttpHeadersFactory {
    @Override
    public HttpHeaders newHeaders() {
      return new DefaultHttpHeaders() {
        @Override
        public HttpHeaders add(CharSequence name, Object value) {
          if (size() == MOST_HEADERS) {
            throw new TooLongHttpHeaderException();
          }
          return super.add(name, value);
        }
      };
    }

    @Override
    public HttpHeaders newEmptyHeaders() {
      return newHeaders();
    }
  }
}
