package osprey.wire.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.handler.ssl.SslHandler;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// One client's socket, as the connection's own thread sees it.
///
/// That thread turns the channel's event loop whenever it needs bytes or room to send. So a
/// statement is read, run and answered with no hand-off between threads, a slow client holds up no
/// other, and a client that stops reading stops its query.
public final class Transport implements AutoCloseable {
  /// Reading pauses when this many buffers wait for the session.
  private static final int MAX_WAITING_BUFFERS = 16;

  private static final Duration PROBE_INTERVAL = Duration.ofMillis(250);

  private final ManualIoEventLoop loop;
  private final Channel channel;
  private final Queue<ByteBuf> received = new ArrayDeque<>();
  private final InputStream input = new Input();
  private volatile @Nullable OspreyException endReason;
  private volatile boolean draining;
  private boolean idle = true;
  private long lastProbe = System.nanoTime();

  @SuppressWarnings("deprecation") // Netty 4.2 has no other way to register a Channel.
  Transport(Channel channel) {
    this.channel = channel;
    loop = new ManualIoEventLoop(Thread.currentThread(), NioIoHandler.newFactory());
    // A peer that dies unheard would otherwise keep its transaction for ever.
    channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
    channel.pipeline().addLast(new Receiver());
    ChannelFuture registered = loop.register(channel);
    while (!registered.isDone()) {
      loop.runNow();
    }
  }

  public InetSocketAddress remoteAddress() {
    return (InetSocketAddress) channel.remoteAddress();
  }

  /// Sends one byte in the clear, then encrypts all that follows.
  public SSLSession startTls(Tls tls, byte acceptance) {
    // Bytes that came ahead of the handshake would pass for encrypted ones.
    if (received.stream().anyMatch(ByteBuf::isReadable)) {
      throw new OspreyException(
          SqlState.PROTOCOL_VIOLATION, "received unencrypted data after SSL request");
    }
    SslHandler handler = tls.newHandler(channel.alloc());
    channel.pipeline().addFirst(handler);
    send(new byte[] {acceptance}, 1);
    while (!handler.handshakeFuture().isDone()) {
      awaitEvent();
    }
    if (!handler.handshakeFuture().isSuccess()) {
      throw new ConnectionEnded(null);
    }
    return handler.engine().getSession();
  }

  /// Says that no work is lost if the connection ends before the client's next byte.
  public void markIdle() {
    idle = true;
  }

  /// Ends the connection when it is next idle. Safe on any thread.
  void drain() {
    draining = true;
    loop.wakeup();
  }

  /// What the client sends. It has no end: a read fails with [ConnectionEnded] instead.
  public InputStream input() {
    return input;
  }

  /// Returns when the socket has taken all the bytes, so the caller may then reuse the array.
  public void send(byte[] data, int length) {
    ChannelFuture sent = channel.writeAndFlush(Unpooled.wrappedBuffer(data, 0, length));
    while (!sent.isDone()) {
      awaitEvent();
    }
    if (!sent.isSuccess()) {
      throw new ConnectionEnded(null);
    }
  }

  /// Fails once the connection is over. Safe on any thread, but only the connection's own looks at
  /// the socket, and only now and then.
  public void checkConnected() {
    if (loop.inEventLoop() && System.nanoTime() - lastProbe > PROBE_INTERVAL.toNanos()) {
      lastProbe = System.nanoTime();
      loop.runNow();
    }
    failIfEnded();
  }

  /// Makes every wait on the client fail from now on. Safe on any thread.
  public void end(OspreyException reason) {
    endReason = reason;
    loop.wakeup();
  }

  /// Ends the connection after a delay, unless the result is cancelled first.
  public Future<?> endAfter(Duration delay, OspreyException reason) {
    return loop.schedule(() -> end(reason), delay.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Turning the loop to its end completes both.
  public void close() {
    channel.close();
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    while (!loop.isTerminated()) {
      loop.runNow();
    }
    received.forEach(ByteBuf::release);
  }

  private void awaitEvent() {
    failIfEnded();
    loop.run(0);
  }

  private void failIfEnded() {
    if (endReason != null || !channel.isOpen()) {
      throw new ConnectionEnded(endReason);
    }
  }

  private final class Receiver extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      received.add((ByteBuf) message);
      if (received.size() >= MAX_WAITING_BUFFERS) {
        channel.config().setAutoRead(false);
      }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The next wait finds the channel closed.
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close();
    }
  }

  private final class Input extends InputStream {
    @Override
    public int read() {
      return nextBuffer().readUnsignedByte();
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      if (length == 0) {
        return 0;
      }
      ByteBuf buffer = nextBuffer();
      int count = Math.min(length, buffer.readableBytes());
      buffer.readBytes(target, offset, count);
      return count;
    }

    private ByteBuf nextBuffer() {
      while (true) {
        ByteBuf buffer = received.peek();
        if (buffer == null) {
          if (idle && draining) {
            throw new ConnectionEnded(ConnectionEnded.byAdministrator());
          }
          channel.config().setAutoRead(true);
          awaitEvent();
        } else if (buffer.isReadable()) {
          idle = false;
          return buffer;
        } else {
          received.remove().release();
        }
      }
    }
  }
}
