package distinctly.server.http;

import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.CONNECTION;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;
import static io.netty.handler.codec.http.HttpHeaderNames.DATE;
import static io.netty.handler.codec.http.HttpVersion.HTTP_1_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.AsciiString;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes one client's requests in turn, and gives each step a deadline. Netty's own aggregator would
 * hold a body before its sender is known, and has no limit on all bodies together.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write or close that fails ends the connection.
final class Connection extends SimpleChannelInboundHandler<HttpObject> {
  /** Smaller replies are always sent, so that a stored event is always acknowledged. */
  private static final int SMALL_REPLY = 8 << 10;

  /** No header of a reply has a client's text. */
  private static final HttpHeadersFactory OWN_HEADERS =
      DefaultHttpHeadersFactory.headersFactory().withValidation(false);

  private static final AsciiString TYPE_OPTIONS = AsciiString.cached("x-content-type-options");
  private static final AsciiString NO_SNIFFING = AsciiString.cached("nosniff");

  private enum Step {
    IDLE,
    HEAD,
    BODY,
    ANSWER,
    REPLY,
    /**
     * The last reply is sent, and what still comes is dropped. Closing with bytes unread would
     * reset the connection, and the client might never see why.
     */
    LINGER
  }

  private final Listener listener;
  private final HttpLimits limits;
  private final SocketChannel channel;
  private Step step = Step.IDLE;
  private long deadline;
  private boolean keepAlive;
  private @Nullable HttpRequest head;
  private Service.@Nullable Action action;
  private @Nullable Body body;
  private @Nullable CompletableFuture<Reply> answer;

  Connection(Listener listener, SocketChannel channel) {
    super(HttpObject.class);
    this.listener = listener;
    this.limits = listener.limits;
    this.channel = channel;
    enter(Step.IDLE, limits.head());
    channel.pipeline().addLast(new HttpResponseEncoder(), new RequestDecoder(this::isWanted), this);
  }

  private void enter(Step next, Duration allowed) {
    step = next;
    deadline = limits.nanos().getAsLong() + allowed.toNanos();
  }

  /** Ends a step that is overdue and, once the server stops, a connection without a request. */
  void checkTime(long now) {
    boolean late = now - deadline > 0;
    if (listener.stopping && (step == Step.IDLE || step == Step.HEAD || step == Step.LINGER)) {
      channel.close();
    } else if (late && isReceiving()) {
      refuse(Reply.error(408, "the request did not come in time"));
    } else if (late && step == Step.ANSWER) {
      Objects.requireNonNull(answer).cancel(false);
    } else if (late) {
      channel.close();
    }
  }

  private boolean isReceiving() {
    return step == Step.HEAD || step == Step.BODY;
  }

  /** Returns whether to decode some bytes now. If not, they are dropped or wait for their turn. */
  private boolean isWanted(ByteBuf bytes) {
    if (step == Step.IDLE) {
      enter(Step.HEAD, limits.head());
    } else if (step == Step.LINGER) {
      bytes.skipBytes(bytes.readableBytes());
    } else if (!isReceiving()) {
      // Only a client that sends ahead gets here. Pausing for every request would cost system
      // calls.
      channel.config().setAutoRead(false);
    }
    return isReceiving();
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (isReceiving() && channel.isActive()) {
      try {
        take(message);
      } catch (RuntimeException e) {
        refuse(explain(e));
      }
    }
  }

  private void take(HttpObject message) {
    head = message instanceof HttpRequest first ? first : head;
    RequestDecoder.requireSound(message);
    if (message instanceof HttpRequest first) {
      begin(first);
    }
    if (message instanceof HttpContent part) {
      Objects.requireNonNull(body).append(part.content());
    }
    if (message instanceof LastHttpContent) {
      startAnswer();
    }
  }

  /** A client that has sent all of a request may close its side, and still gets the reply. */
  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      if (step == Step.BODY) {
        refuse(Reply.error(400, "the body was cut short, so none of it was stored"));
      } else if (step != Step.ANSWER && step != Step.REPLY) {
        channel.close();
      }
    }
  }

  private void begin(HttpRequest request) {
    RequestDecoder.makeRelative(request);
    if (listener.stopping) {
      throw new Refusal(Reply.unavailable("the server is stopping"));
    }
    keepAlive = HttpUtil.isKeepAlive(request);
    action = listener.service.admit(request);
    body = new Body(limits.bodyBytes(), listener.bodyRoom);
    body.expect(HttpUtil.getContentLength(request, 0L));
    enter(Step.BODY, limits.transfer());
    if (HttpUtil.is100ContinueExpected(request)) {
      channel.writeAndFlush(new DefaultFullHttpResponse(HTTP_1_1, HttpResponseStatus.CONTINUE));
    }
  }

  private void startAnswer() {
    Body whole = Objects.requireNonNull(body);
    CompletableFuture<Reply> started =
        Objects.requireNonNull(action).start(whole.finish(), whole::release);
    body = null;
    answer = started;
    enter(Step.ANSWER, limits.answer());
    started.whenCompleteAsync(
        (reply, failure) -> {
          if (channel.isActive()) {
            send(failure == null ? reply : explain(failure));
          }
        },
        channel.eventLoop());
  }

  private Reply explain(Throwable failure) {
    if (failure instanceof CancellationException) {
      return Reply.unavailable(
          "there was no answer within the limit of " + limits.answer().toSeconds() + " seconds");
    }
    return failure instanceof Refusal refusal ? refusal.reply : listener.service.explain(failure);
  }

  /** Replies before the request's end, after which the connection cannot be used. */
  void refuse(Reply reply) {
    dropBody();
    keepAlive = false;
    send(reply);
  }

  private void send(Reply reply) {
    int held = reply.body().length > SMALL_REPLY ? reply.body().length : 0;
    if (!listener.replyRoom.tryAcquire(held)) {
      send(Reply.unavailable("too many large answers are waiting to be taken"));
      return;
    }
    keepAlive &= !listener.stopping;
    listener.service.replied(head, reply.status());
    FullHttpResponse response = encode(reply);
    head = null;
    action = null;
    answer = null;
    enter(Step.REPLY, limits.transfer());
    channel
        .writeAndFlush(response)
        .addListener(
            written -> {
              listener.replyRoom.release(held);
              if (written.isSuccess() && !channel.isInputShutdown()) {
                resume();
              } else {
                channel.close();
              }
            });
  }

  private FullHttpResponse encode(Reply reply) {
    HttpHeaders headers =
        OWN_HEADERS
            .newHeaders()
            .add(CONTENT_TYPE, reply.type())
            .addInt(CONTENT_LENGTH, reply.body().length)
            .add(CONNECTION, keepAlive ? HttpHeaderValues.KEEP_ALIVE : HttpHeaderValues.CLOSE)
            .add(DATE, listener.date)
            .add(CACHE_CONTROL, HttpHeaderValues.NO_STORE)
            .add(TYPE_OPTIONS, NO_SNIFFING);
    reply.headers().forEach(headers::add);
    boolean bare = head != null && head.method().equals(HttpMethod.HEAD);
    return new DefaultFullHttpResponse(
        HTTP_1_1,
        HttpResponseStatus.valueOf(reply.status()),
        bare ? Unpooled.EMPTY_BUFFER : Unpooled.wrappedBuffer(reply.body()),
        headers,
        EmptyHttpHeaders.INSTANCE);
  }

  /** Goes on after a reply, with what has come meanwhile. */
  private void resume() {
    if (keepAlive) {
      enter(Step.IDLE, limits.idle());
    } else {
      enter(Step.LINGER, limits.head());
      channel.shutdownOutput();
    }
    if (!channel.config().isAutoRead()) {
      channel.config().setAutoRead(true);
      channel.pipeline().fireChannelRead(Unpooled.EMPTY_BUFFER);
    }
  }

  private void dropBody() {
    if (body != null) {
      body.release();
      body = null;
    }
  }

  /** Nothing would end a question that has lost its connection, and so its deadline. */
  @Override
  public void channelInactive(ChannelHandlerContext context) {
    dropBody();
    if (answer != null) {
      answer.cancel(false);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (!(cause instanceof IOException)) {
      listener.service.explain(cause);
    }
    channel.close();
  }
}
