package osprey.server.copy;

import org.jspecify.annotations.Nullable;
import osprey.connector.file.format.BadRows;
import osprey.spi.error.Notice;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;

/// `ON_ERROR ignore`: skips each row with a value that its column's type does not take.
final class SkippedRows implements BadRows {
  private long count;

  @Override
  public boolean tolerated() {
    return true;
  }

  @Override
  public void reject(long goodRowsBefore, long line, OspreyException error, @Nullable Bytes raw) {
    if (error.state() == SqlState.BAD_COPY_FILE_FORMAT
        || error.state() == SqlState.CHARACTER_NOT_IN_REPERTOIRE) {
      throw error;
    }
    count++;
  }

  void report(SessionContext session) {
    if (count > 0) {
      String rows = count == 1 ? "1 row was" : count + " rows were";
      session.notice(Notice.of(rows + " skipped due to data type incompatibility"));
    }
  }
}
