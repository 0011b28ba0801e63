package osprey.connector.file.scan;

import osprey.spi.connector.BatchReader;
import osprey.spi.session.SessionContext;
import osprey.spi.vector.Batch;
import osprey.spi.vector.Selection;
import osprey.spi.vector.Vector;

/// A reader that leaves out some of another reader's rows.
public abstract class KeptRows implements BatchReader {
  protected final BatchReader input;
  private final int[] kept = new int[Batch.MAX_ROWS];
  private final int[] selected = new int[Batch.MAX_ROWS];
  private final SessionContext session;

  protected KeptRows(BatchReader input, SessionContext session) {
    this.input = input;
    this.session = session;
  }

  /// Writes the rows to keep of the input's present batch into `kept`, ascending, and counts them.
  protected abstract int choose(int rowCount, int[] kept);

  /// Reads a column in the input's own row numbers.
  protected Vector readInput(int column, Selection rows) {
    return input.read(column, rows);
  }

  @Override
  public final int advance() {
    for (int rowCount = input.advance(); rowCount > 0; rowCount = input.advance()) {
      int count = choose(rowCount, kept);
      if (count > 0) {
        return count;
      }
      session.checkCancelled();
    }
    return 0;
  }

  @Override
  public final Vector read(int column, Selection rows) {
    for (int i = 0; i < rows.count(); i++) {
      selected[i] = kept[rows.rows()[i]];
    }
    return readInput(column, new Selection(selected, rows.count()));
  }

  @Override
  public final void close() {
    input.close();
  }
}
