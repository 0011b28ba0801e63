package osprey.server.result;

import osprey.wire.session.Client.RowSink;

/// Moves both ways over a result that is held whole.
public final class ScrollCursor implements Cursor {
  private final HeldRows held;
  private int position;

  public ScrollCursor(HeldRows held) {
    this.held = held;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public long send(long count, RowSink sink) {
    int sent = Math.clamp(count, 0, Math.max(held.rowCount() - position, 0));
    for (int i = 0; i < sent; i++) {
      held.send(position++, sink);
    }
    if (sent < count) {
      position = held.rowCount() + 1;
    }
    return sent;
  }

  @Override
  public long sendBackward(long count, RowSink sink) {
    int sent = Math.clamp(count, 0, Math.max(position - 1, 0));
    for (int i = 0; i < sent; i++) {
      position--;
      held.send(position - 1, sink);
    }
    if (sent < count) {
      position = 0;
    }
    return sent;
  }

  @Override
  public void close() {
    held.close();
  }
}
