package osprey.server.result;

import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.vector.Batch;
import osprey.wire.session.Client.RowSink;

/// Streams a result, so that its query runs only a little ahead of the client.
public final class ForwardCursor implements Cursor {
  private final Batches source;
  private @Nullable Batch batch;
  private int nextRow;
  private long position;
  private boolean atEnd;

  public ForwardCursor(Batches source) {
    this.source = source;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public long send(long count, RowSink sink) {
    long sent = 0;
    while (sent < count && !atEnd) {
      if (batch == null || nextRow == batch.rowCount()) {
        advance();
      } else {
        int taken = (int) Math.min(count - sent, batch.rowCount() - nextRow);
        sink.send(batch, nextRow, nextRow + taken);
        nextRow += taken;
        position += taken;
        sent += taken;
      }
    }
    return sent;
  }

  @Override
  public long sendBackward(long count, RowSink sink) {
    throw new OspreyException(
            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "cursor can only scan forward")
        .withHint("Declare it with SCROLL option to enable backward scan.");
  }

  @Override
  public void close() {
    source.close();
  }

  private void advance() {
    batch = source.next();
    nextRow = 0;
    if (batch == null) {
      atEnd = true;
      position++;
    }
  }
}
