package distinctly.benchmarks.server;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Clients on one thread, each of which waits for a reply before it sends again. */
final class Load {
  static final int BUFFER_BYTES = 1 << 20;

  private final Contender server;
  private final List<Clients> kinds = new ArrayList<>();

  /** Some clients that send alike, and what they measured. */
  static final class Clients {
    private final int connections;
    private final long pauseNanos;
    private final Contender.Requests requests;
    private long[] latencies = new long[1024];
    private int answered;
    private double seconds;

    private Clients(int connections, long pauseNanos, Contender.Requests requests) {
      this.connections = connections;
      this.pauseNanos = pauseNanos;
      this.requests = requests;
    }

    private void note(long nanos) {
      latencies = answered < latencies.length ? latencies : Arrays.copyOf(latencies, 2 * answered);
      latencies[answered++] = nanos;
    }

    double perSecond() {
      return answered / seconds;
    }

    /** Returns the latency that a fraction of the requests did not exceed. */
    double millis(double fraction) {
      Arrays.sort(latencies, 0, answered);
      return latencies[(int) (fraction * (answered - 1))] / 1e6;
    }
  }

  private final class Client {
    final Clients kind;
    final SelectionKey key;
    final SocketChannel socket = SocketChannel.open(server.address);
    final ByteBuffer out;
    final ByteBuffer in = ByteBuffer.allocate(BUFFER_BYTES);
    long due = System.nanoTime();
    long sent;
    int replies;

    Client(Clients kind, Selector selector) throws IOException {
      this.kind = kind;
      out = ByteBuffer.allocateDirect(BUFFER_BYTES);
      socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
      key = socket.register(selector, SelectionKey.OP_READ, this);
    }

    void send() throws IOException {
      replies = kind.requests.write(out.clear());
      out.flip();
      in.clear();
      sent = System.nanoTime();
      due += kind.pauseNanos;
      flush();
    }

    void flush() throws IOException {
      socket.write(out);
      key.interestOps(SelectionKey.OP_READ | (out.hasRemaining() ? SelectionKey.OP_WRITE : 0));
    }

    void proceed() throws IOException {
      if (out.hasRemaining()) {
        flush();
      }
      // Java passes a heap buffer through a direct one of its size.
      if (socket.read(in.limit(Math.min(in.capacity(), in.position() + (1 << 16)))) < 0) {
        throw new IOException("the server closed a connection");
      } else if (replies > 0 && server.isAnswered(in.array(), in.position(), replies)) {
        replies = 0;
        kind.note(System.nanoTime() - sent);
      }
    }
  }

  Load(Contender server) {
    this.server = server;
  }

  /** Adds clients that send as fast as they are answered. */
  Clients add(int connections, Contender.Requests requests) {
    return add(connections, 0, requests);
  }

  /** Adds clients that each start a request every so many milliseconds, if they can. */
  Clients add(int connections, int millis, Contender.Requests requests) {
    kinds.add(new Clients(connections, millis * 1_000_000L, requests));
    return kinds.get(kinds.size() - 1);
  }

  /** Sends for so long or until there are so many requests, and waits for their replies. */
  void run(double seconds, long most) throws IOException {
    List<Client> clients = new ArrayList<>();
    try (Selector selector = Selector.open()) {
      for (Clients kind : kinds) {
        for (int i = 0; i < kind.connections; i++) {
          clients.add(new Client(kind, selector));
        }
      }
      long start = System.nanoTime();
      for (boolean busy = true; busy; ) {
        long now = System.nanoTime();
        boolean sending = now - start < seconds * 1e9;
        busy = sending && most > 0;
        for (Client client : clients) {
          if (sending && client.replies == 0 && now - client.due >= 0 && most-- > 0) {
            client.send();
          }
          busy |= client.replies > 0;
        }
        selector.select(1);
        for (SelectionKey ready : selector.selectedKeys()) {
          ((Client) ready.attachment()).proceed();
        }
        selector.selectedKeys().clear();
      }
      kinds.forEach(kind -> kind.seconds = (System.nanoTime() - start) / 1e9);
    } finally {
      for (Client client : clients) {
        client.socket.close();
      }
    }
  }

  void run(double seconds) throws IOException {
    run(seconds, Long.MAX_VALUE);
  }
}
