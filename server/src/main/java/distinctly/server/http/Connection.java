package distinctly.server.http;

import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.CONNECTION;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_TYPE;
import static io.netty.handler.codec.http.HttpVersion.HTTP_1_1;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.util.AsciiString;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Takes one client's requests in turn, and gives each step a deadline. Netty's own aggregator would
 * hold a body before its sender is known, and has no limit on all bodies together.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write or close that fails ends the connection.
final class Connection extends ChannelInboundHandlerAdapter {
  /** The most heads and pieces of bodies that may come before their turn. */
  private static final int MOST_WAITING = 256;

  /** Smaller replies are always sent, so that a stored event is always acknowledged. */
  private static final int SMALL_REPLY = 8 << 10;

  private static final AsciiString NO_STORE = AsciiString.cached("no-store");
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
  private final Queue<Object> waiting = new ArrayDeque<>();
  private Step step = Step.HEAD;
  private long deadline;
  private boolean keepAlive;
  private boolean decodedAny;
  private Service.@Nullable Action action;
  private @Nullable Body body;
  private @Nullable CompletableFuture<Reply> answer;

  Connection(Listener listener, SocketChannel channel) {
    this.listener = listener;
    this.limits = listener.limits;
    this.channel = channel;
    enter(Step.HEAD, limits.head());
  }

  private void enter(Step next, Duration allowed) {
    step = next;
    deadline = System.nanoTime() + allowed.toNanos();
  }

  /** Ends a step that is overdue and, once the server stops, a connection without a request. */
  void checkTime() {
    boolean late = System.nanoTime() - deadline > 0;
    if (listener.stopping && (step == Step.IDLE || step == Step.HEAD || step == Step.LINGER)) {
      channel.close();
    } else if (late && (step == Step.HEAD || step == Step.BODY)) {
      refuse(Reply.error(408, "the request did not come in time"));
    } else if (late && step == Step.ANSWER) {
      Objects.requireNonNull(answer).cancel(false);
    } else if (late) {
      channel.close();
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    decodedAny = true;
    offer(message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    if (step == Step.IDLE && !decodedAny) {
      enter(Step.HEAD, limits.head());
    }
    decodedAny = false;
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      offer(event);
    }
  }

  private void offer(Object message) {
    if (step != Step.ANSWER && step != Step.REPLY) {
      take(message);
      return;
    }
    // Only a client that sends ahead gets here. Pausing for every request would cost system calls.
    waiting.add(message);
    channel.config().setAutoRead(false);
    if (waiting.size() > MOST_WAITING) {
      channel.close();
    }
  }

  private void take(Object message) {
    try {
      if (message instanceof ChannelInputShutdownEvent) {
        endOfInput();
      } else if (step != Step.LINGER && channel.isActive()) {
        requireSound((HttpObject) message);
        if (message instanceof HttpRequest head) {
          begin(head);
        }
        if (message instanceof HttpContent part) {
          Objects.requireNonNull(body).append(part.content());
        }
        if (message instanceof LastHttpContent) {
          startAnswer();
        }
      }
    } catch (RuntimeException e) {
      refuse(explain(e));
    } finally {
      ReferenceCountUtil.release(message);
    }
  }

  private void endOfInput() {
    if (step == Step.BODY) {
      throw new Refusal(400, "the body was cut short, so none of it was stored");
    }
    channel.close();
  }

  /** Netty's messages are not passed on, since they quote the request, and so perhaps a token. */
  private static void requireSound(HttpObject message) {
    Throwable fault = message.decoderResult().cause();
    String limit = " the limit of " + (HttpLimits.HEAD_BYTES >> 10) + " KiB";
    if (fault instanceof TooLongHttpLineException && message instanceof HttpRequest) {
      throw new Refusal(414, "the address is longer than" + limit);
    } else if (fault instanceof TooLongHttpHeaderException) {
      throw new Refusal(431, "the headers are longer than" + limit);
    } else if (fault != null) {
      throw new Refusal(400, "the request is not well-formed HTTP/1.1, or was cut short");
    }
  }

  private void begin(HttpRequest head) {
    if (listener.stopping) {
      throw new Refusal(Reply.unavailable("the server is stopping"));
    }
    keepAlive = HttpUtil.isKeepAlive(head);
    action = listener.service.admit(head);
    body = new Body(limits.bodyBytes(), listener.bodyRoom);
    body.expect(HttpUtil.getContentLength(head, 0L));
    enter(Step.BODY, limits.transfer());
    if (HttpUtil.is100ContinueExpected(head)) {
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
        (reply, failure) -> send(failure == null ? reply : explain(failure)), channel.eventLoop());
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
    answer = null;
    keepAlive &= !listener.stopping;
    listener.service.replied(reply.status());
    enter(Step.REPLY, limits.transfer());
    channel
        .writeAndFlush(encode(reply))
        .addListener(
            written -> {
              listener.replyRoom.release(held);
              if (written.isSuccess()) {
                resume();
              } else {
                channel.close();
              }
            });
  }

  private FullHttpResponse encode(Reply reply) {
    var response =
        new DefaultFullHttpResponse(
            HTTP_1_1,
            HttpResponseStatus.valueOf(reply.status()),
            Unpooled.wrappedBuffer(reply.body()));
    response
        .headers()
        .add(CONTENT_TYPE, reply.type())
        .addInt(CONTENT_LENGTH, reply.body().length)
        .add(CONNECTION, keepAlive ? "keep-alive" : "close")
        .add(CACHE_CONTROL, NO_STORE)
        .add(TYPE_OPTIONS, NO_SNIFFING);
    reply.headers().forEach(response.headers()::add);
    return response;
  }

  /** Goes on after a reply, with what has come meanwhile. */
  private void resume() {
    if (keepAlive) {
      enter(Step.IDLE, limits.idle());
    } else if (channel.isInputShutdown()) {
      channel.close();
    } else {
      enter(Step.LINGER, limits.head());
      channel.shutdownOutput();
    }
    while (!waiting.isEmpty() && step != Step.ANSWER && step != Step.REPLY) {
      take(waiting.remove());
    }
    if (waiting.isEmpty() && !channel.config().isAutoRead()) {
      channel.config().setAutoRead(true);
    }
  }

  private void dropBody() {
    if (body != null) {
      body.release();
      body = null;
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    dropBody();
    waiting.forEach(ReferenceCountUtil::release);
    waiting.clear();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (!(cause instanceof IOException)) {
      listener.service.explain(cause);
    }
    channel.close();
  }
}
