package distinctly.server.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.DateFormatter;
import io.netty.util.AsciiString;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.Semaphore;

/** Listens on a port, and hands the requests to a service. One thread serves all connections. */
@SuppressWarnings(
    "FutureReturnValueIgnored") // Closing cannot fail, and the sweep is never awaited.
public final class Listener implements AutoCloseable {
  private static final int SWEEP_MILLIS = 100;

  final Service service;
  final HttpLimits limits;
  final Semaphore bodyRoom;
  final Semaphore replyRoom;
  volatile boolean stopping;

  /** The header of that name, as of the last sweep. */
  AsciiString date = date();

  private final EventLoopGroup thread =
      new MultiThreadIoEventLoopGroup(
          1, new DefaultThreadFactory("http"), NioIoHandler.newFactory());
  private final ChannelGroup open = new DefaultChannelGroup(thread.next());
  private final Channel port;

  /** Starts listening. */
  public Listener(InetSocketAddress address, HttpLimits limits, Service service)
      throws IOException {
    this.service = service;
    this.limits = limits;
    bodyRoom = new Semaphore(limits.heldBytes());
    replyRoom = new Semaphore(limits.heldBytes());
    ChannelFuture bound =
        new ServerBootstrap()
            .group(thread)
            .channel(NioServerSocketChannel.class)
            // A client may close its side and still wait for the reply.
            .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel channel) {
                    accept(channel);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      thread.shutdownGracefully(0, 0, SECONDS);
      throw new IOException(
          "cannot listen on %s:%s: %s"
              .formatted(address.getHostString(), address.getPort(), bound.cause().getMessage()),
          bound.cause());
    }
    port = bound.channel();
    thread.scheduleWithFixedDelay(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, MILLISECONDS);
  }

  private void accept(SocketChannel channel) {
    // Those that are being told of the limit take a socket too.
    if (open.size() >= limits.connections() + limits.connections() / 4 + 1) {
      channel.close();
      return;
    }
    var connection = new Connection(this, channel);
    open.add(channel);
    if (open.size() > limits.connections()) {
      connection.refuse(
          Reply.unavailable(
              "the server has its limit of " + limits.connections() + " connections"));
    }
  }

  private static AsciiString date() {
    return AsciiString.of(DateFormatter.format(Date.from(Instant.now())));
  }

  private void sweep() {
    date = date();
    long now = limits.nanos().getAsLong();
    for (Channel channel : open) {
      Connection connection = channel.pipeline().get(Connection.class);
      if (connection != null) {
        connection.checkTime(now);
      }
    }
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) port.localAddress();
  }

  public int connections() {
    return open.size();
  }

  /** Returns the bytes of the bodies that are coming or are not done with. */
  public int heldBytes() {
    return limits.heldBytes() - bodyRoom.availablePermits();
  }

  /** Takes no more requests, and waits a limited time for the replies to those that have begun. */
  @Override
  public void close() {
    stopping = true;
    port.close().awaitUninterruptibly();
    open.newCloseFuture().awaitUninterruptibly(limits.answer().toMillis());
    thread.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly();
  }
}
