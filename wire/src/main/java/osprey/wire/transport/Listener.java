package osprey.wire.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// Accepts sockets, and gives each a thread of its own.
public final class Listener implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

  /// Parsing and planning recurse as deep as a statement nests.
  private static final long STACK_BYTES = 16L << 20;

  private static final Duration IDLE_THREAD_LIFE = Duration.ofSeconds(30);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

  private final EventLoopGroup acceptor =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final NioServerSocketChannel socket = new NioServerSocketChannel();
  private final Set<Transport> open = ConcurrentHashMap.newKeySet();
  private final Consumer<Transport> conversation;
  private final ExecutorService threads;
  private volatile boolean draining;

  /// Listens at once.
  ///
  /// @param maxSockets sockets beyond this many are closed unanswered
  /// @param conversation runs on the connection's thread, and the socket closes when it returns
  public Listener(InetSocketAddress address, int maxSockets, Consumer<Transport> conversation) {
    this.conversation = conversation;
    threads =
        new ThreadPoolExecutor(
            0,
            maxSockets,
            IDLE_THREAD_LIFE.toSeconds(),
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Thread.ofPlatform().name("connection-", 1).stackSize(STACK_BYTES).daemon().factory());
    socket.config().setOption(ChannelOption.SO_REUSEADDR, true);
    socket.pipeline().addLast(new Dispatcher());
    acceptor.register(socket).syncUninterruptibly();
    Throwable failure = socket.bind(address).awaitUninterruptibly().cause();
    if (failure != null) {
      close();
      throw new OspreyException(
              SqlState.SYSTEM_ERROR,
              "could not listen on %s port %d: %s"
                  .formatted(address.getHostString(), address.getPort(), failure.getMessage()),
              failure)
          .withHint("If another server has that port, choose a different one with --port.");
    }
  }

  public int port() {
    return socket.localAddress().getPort();
  }

  /// Stops listening, and waits for each connection to finish its statement or transaction and end.
  public void drain(Duration timeout) {
    stopListening();
    draining = true;
    open.forEach(Transport::drain);
    awaitConnections(timeout);
  }

  /// Stops listening, ends every connection, and gives their threads a moment to clean up.
  @Override
  public void close() {
    stopListening();
    open.forEach(transport -> transport.end(ConnectionEnded.byAdministrator()));
    awaitConnections(CLOSE_TIMEOUT);
  }

  private void stopListening() {
    acceptor.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
    threads.shutdown();
  }

  private void awaitConnections(Duration timeout) {
    try {
      if (!threads.awaitTermination(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
        LOG.warn("{} connections did not end in time", open.size());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void serve(Channel channel) {
    try (Transport transport = new Transport(channel)) {
      open.add(transport);
      if (draining) {
        transport.drain();
      }
      try {
        conversation.accept(transport);
      } finally {
        open.remove(transport);
      }
    } catch (ChannelException failure) {
      LOG.warn("Could not set up a connection", failure);
      channel.unsafe().closeForcibly();
    }
  }

  private final class Dispatcher extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      Channel channel = (Channel) message;
      try {
        threads.execute(() -> serve(channel));
      } catch (RejectedExecutionException _) {
        channel.unsafe().closeForcibly();
      }
    }
  }
}
