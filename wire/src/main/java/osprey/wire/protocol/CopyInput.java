package osprey.wire.protocol;

import java.io.InputStream;
import java.nio.ByteBuffer;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.value.Bytes;
import osprey.wire.message.Message;
import osprey.wire.message.MessageStream;

/// The CopyData messages of COPY FROM STDIN, as one stream that ends at CopyDone.
final class CopyInput extends InputStream {
  private final MessageStream stream;
  private ByteBuffer data = ByteBuffer.allocate(0);
  private boolean done;

  CopyInput(MessageStream stream) {
    this.stream = stream;
  }

  @Override
  public int read() {
    return fill() ? Byte.toUnsignedInt(data.get()) : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    if (length == 0) {
      return 0;
    }
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, data.remaining());
    data.get(target, offset, count);
    return count;
  }

  private boolean fill() {
    while (!done && !data.hasRemaining()) {
      accept(stream.read(MessageStream.MAX_BYTES));
    }
    return !done;
  }

  private void accept(Message message) {
    switch (message.type()) {
      case CommandLoop.COPY_DATA -> {
        Bytes bytes = message.readRest();
        data = ByteBuffer.wrap(bytes.data(), bytes.start(), bytes.length());
      }
      case CommandLoop.COPY_DONE -> done = true;
      case CommandLoop.COPY_FAIL ->
          throw new OspreyException(
              SqlState.QUERY_CANCELED, "COPY from stdin failed: " + message.readString());
      case CommandLoop.SYNC, CommandLoop.FLUSH -> {
        // Drivers send these before they learn that their statement is a COPY.
      }
      default ->
          throw Message.violation(
              "unexpected message type 0x%02X during COPY from stdin"
                  .formatted((int) message.type()));
    }
  }
}
