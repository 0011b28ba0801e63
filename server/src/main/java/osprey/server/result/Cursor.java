package osprey.server.result;

import java.util.function.ToLongBiFunction;
import osprey.planner.ast.SessionCommand.Direction;
import osprey.wire.session.Client.RowSink;

/// A position in a result: before its first row (0), on a row, or after the last.
public sealed interface Cursor extends Rows permits ForwardCursor, ScrollCursor {
  long position();

  /// Sends up to `count` earlier rows, nearest first, and returns how many there were.
  long sendBackward(long count, RowSink sink);

  /// Moves to just beside the rows that FETCH asks for, which the result then gives.
  default Rows fetch(Direction direction, long count) {
    return switch (direction) {
      case FORWARD -> count == 0 ? rowAt(0) : step(count);
      case BACKWARD -> count == 0 ? rowAt(0) : step(-count);
      case RELATIVE -> rowAt(count);
      case ABSOLUTE -> {
        if (count >= 0) {
          yield rowAt(count - position());
        }
        send(ALL, NOWHERE);
        yield rowAt(count);
      }
    };
  }

  private Rows step(long distance) {
    return distance > 0 ? limited(distance, this::send) : limited(-distance, this::sendBackward);
  }

  /// The one row at a distance from the current one.
  private Rows rowAt(long distance) {
    if (distance > 0) {
      send(distance - 1, NOWHERE);
      return step(1);
    }
    if (distance < 0) {
      sendBackward(-distance - 1, NOWHERE);
      return step(-1);
    }
    if (position() == 0) {
      return (_, _) -> 0;
    }
    sendBackward(1, NOWHERE);
    return step(1);
  }

  private static Rows limited(long limit, ToLongBiFunction<Long, RowSink> source) {
    return new Rows() {
      private long remaining = limit;

      @Override
      public long send(long count, RowSink sink) {
        long sent = source.applyAsLong(Math.min(count, remaining), sink);
        remaining -= sent;
        return sent;
      }
    };
  }
}
