package osprey.wire.session;

import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import osprey.functions.text.ByteSink;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.vector.Batch;

/// What a session can send. But for `notice`, `terminate` and `checkConnected`, only the
/// connection's thread may call. A call waits while the client is not reading.
public interface Client {
  /// Takes the rows of one result.
  interface RowSink {
    /// Sends the rows from `from` up to `to`.
    void send(Batch batch, int from, int to);
  }

  /// The data of one COPY TO STDOUT.
  interface CopyOut {
    /// Starts a message, whose bytes the caller appends to the result.
    ByteSink beginRow();

    void endRow();

    void finish();
  }

  void describeParameters(List<Type> types);

  void describeRows(List<Field> fields, Formats formats);

  void describeNoRows();

  RowSink rows(List<Field> fields, Formats formats, SessionContext session);

  void complete(String tag);

  /// Says that a portal has stopped at its row limit.
  void suspend();

  void completeEmptyQuery();

  /// Asks for the data of COPY FROM STDIN, which comes in the client's encoding.
  InputStream copyIn(boolean binary, int columnCount);

  CopyOut copyOut(boolean binary, int columnCount);

  void notice(Notice notice);

  /// Ends the connection with that error.
  void terminate(OspreyException reason);

  /// Ends the connection after a delay, unless the result is cancelled first.
  Future<?> terminateAfter(Duration delay, OspreyException reason);

  /// Fails once the connection is terminated or the client is found to have gone. Cheap.
  void checkConnected();
}
